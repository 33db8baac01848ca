import { join } from 'node:path';
import { contentHash, folderReader } from '@open-autonomy/core';
import { KINDS } from '@open-autonomy/gates';
import { compile } from '@open-autonomy/install/compile/compile';
import { openRuntime, PACKAGE_ROOT, readParts } from '@open-autonomy/install/package-files';
import { type Report, type RunOptions, runScenario, type ScenarioFile } from '@open-autonomy/scenarios';
import { describeMachine } from './machine.ts';

const DECISION_KINDS = Object.entries(KINDS).flatMap(([stage, decisions]) => [
  stage,
  ...Object.keys(decisions).map((decision) => `${stage}/${decision}`),
]);

/** A simulation chooses its harness by a variable, so it adds the harnesses that the policy left out of this release's runtime. */
function addHarnesses(folder: string): Record<string, Uint8Array | string> {
  const built = openRuntime();
  const installed = folderReader(folder)('main.mjs');
  const isThisRelease = installed !== undefined && contentHash(installed) === contentHash(built.read('main.mjs'));
  return isThisRelease ? readParts(built, ['builtin', 'acp', 'tools']) : {};
}

/** Runs a scenario with this package's compiler and program. */
export async function simulate(file: ScenarioFile, options: Partial<RunOptions> = {}): Promise<Report> {
  const cli = [process.execPath, join(PACKAGE_ROOT, 'bin/open-autonomy.js')];
  return runScenario(file, {
    compile,
    cli,
    runtime: addHarnesses,
    decisionKinds: DECISION_KINDS,
    ...options,
    ...(await describeMachine(options.runnerEnv)),
  });
}
