/** Shows that the scenarios can fail: with each main gate taken out of the runtime, one of them must go red. */

import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { openRuntime, PACKAGE_ROOT, readParts } from '@open-autonomy/install/package-files';
import { ALL_PARTS } from '@open-autonomy/substrate-github/parts';
import { progress } from '../output/terminal.ts';
import { runScenarioFile, sideBySide } from '../scenarios.ts';
import { listScenarioFiles, readWorkload } from '../workload.ts';
import type { Mutant } from './mutants.ts';

export interface Mutation {
  gate: string;
  scenario: string;
  /** Whether the scenario is green with the gate and red without it, and not because the runtime crashed. */
  caught: boolean;
  detail: string;
}

async function tryMutant(
  { gate, scenario, invariant }: Mutant,
  runtime: Record<string, Uint8Array | string>,
): Promise<Mutation> {
  const path = listScenarioFiles(readWorkload('self-driving-conformance')).get(scenario) ?? scenario;
  const verdict = (caught: boolean, detail: string): Mutation => ({ gate, scenario, caught, detail });
  const intact = await runScenarioFile(scenario, path, {});
  if (intact.outcome !== 'passed') return verdict(false, `It fails with the gate in place: ${intact.failures[0]}`);

  let crash: string | undefined;
  const onLog = (_job: string, line: string): void => {
    if (/\b(?:Reference|Syntax|Type)Error\b/.test(line)) crash ??= line;
  };
  const { failures } = await runScenarioFile(scenario, path, { runtime: () => runtime, onLog });
  if (crash) return verdict(false, `The changed runtime crashed: ${crash}`);
  const telling = invariant
    ? failures.find((failure) => failure.startsWith(`invariant ${invariant}`))
    : (failures.find((failure) => failure.startsWith('invariant')) ?? failures[0]);
  return verdict(telling !== undefined, telling ?? 'It stays green.');
}

export async function mutate(mutants: Mutant[]): Promise<Mutation[]> {
  const folder = await mkdtemp(join(tmpdir(), 'open-autonomy-mutants-'));
  try {
    const args = ['--import', 'tsx', 'bench/src/mutation/build.ts', folder, ...mutants.map(({ gate }) => gate)];
    await promisify(execFile)(process.execPath, args, { cwd: PACKAGE_ROOT });
    return await sideBySide(mutants, async (mutant) => {
      const mutation = await tryMutant(mutant, readParts(openRuntime(join(folder, mutant.gate)), ALL_PARTS));
      progress(
        `${mutation.caught ? 'caught' : 'MISSED'}  ${mutant.gate}, by ${mutant.scenario}\n        ${mutation.detail.split('\n', 1)[0]?.slice(0, 200)}`,
      );
      return mutation;
    });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
