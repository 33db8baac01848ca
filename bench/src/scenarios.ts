import { availableParallelism } from 'node:os';
import { UserError } from '@open-autonomy/core';
import { type RunOptions, readScenario } from '@open-autonomy/scenarios';
import { simulate } from '@open-autonomy/simulation/simulate';
import pLimit from 'p-limit';
import type { ScenarioOutcome } from './result.ts';

export interface ScenarioRun extends Partial<RunOptions> {
  /** The profile for the scenarios that name none. */
  profile?: string;
  onOutcome?(outcome: ScenarioOutcome): void;
}

/** How many scenarios run at once. The simulators share this process, so more would gain nothing. */
const MOST_AT_ONCE = 8;

export async function runScenarioFile(
  id: string,
  path: string,
  { profile, onOutcome, ...options }: ScenarioRun,
): Promise<ScenarioOutcome> {
  const began = performance.now();
  let failures: string[];
  try {
    const file = readScenario(path);
    if (file.scenario.id !== id)
      throw new UserError(`${path} has the id ${file.scenario.id}. Name the file after its id.`);
    if (profile) file.scenario.profile ??= profile;
    const report = await simulate(file, {
      openApiFile: process.env.GITHUB_OPENAPI_FILE,
      briefTimeline: true,
      ...options,
    });
    failures = report.failures.map(({ kind, where, message }) => `${kind} ${where}: ${message}`);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    failures = [error.message];
  }
  const outcome: ScenarioOutcome = {
    id,
    outcome: failures.length === 0 ? 'passed' : 'failed',
    failures,
    seconds: (performance.now() - began) / 1000,
  };
  onOutcome?.(outcome);
  return outcome;
}

export function sideBySide<T, R>(items: Iterable<T>, run: (item: T) => Promise<R>): Promise<R[]> {
  return pLimit(Math.min(availableParallelism() + 1, MOST_AT_ONCE)).map(items, run);
}
