import { join } from 'node:path';
import { KINDS } from '@open-autonomy/gates';
import { compile } from '@open-autonomy/install/compile/compile';
import { PACKAGE_ROOT } from '@open-autonomy/install/package-files';
import { type Report, type RunOptions, runScenario, type ScenarioFile } from '@open-autonomy/scenarios';
import { describeMachine } from './machine.ts';

const DECISION_KINDS = Object.entries(KINDS).flatMap(([stage, decisions]) => [
  stage,
  ...Object.keys(decisions).map((decision) => `${stage}/${decision}`),
]);

/** Runs a scenario with this package's compiler and program. */
export async function simulate(file: ScenarioFile, options: Partial<RunOptions> = {}): Promise<Report> {
  const cli = [process.execPath, join(PACKAGE_ROOT, 'bin/open-autonomy.js')];
  return runScenario(file, {
    compile,
    cli,
    decisionKinds: DECISION_KINDS,
    ...options,
    ...(await describeMachine(options.runnerEnv)),
  });
}
