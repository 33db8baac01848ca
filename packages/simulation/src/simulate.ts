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

/** This package's compiler and program, and what this machine has. */
export async function completeOptions(options: Partial<RunOptions> = {}): Promise<RunOptions> {
  return {
    compile,
    cli: [process.execPath, join(PACKAGE_ROOT, 'bin/open-autonomy.js')],
    runtime: addHarnesses,
    decisionKinds: DECISION_KINDS,
    ...options,
    ...(await describeMachine(options.runnerEnv)),
  };
}

export async function simulate(file: ScenarioFile, options: Partial<RunOptions> = {}): Promise<Report> {
  return runScenario(file, await completeOptions(options));
}
