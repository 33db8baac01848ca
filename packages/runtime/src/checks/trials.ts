import type { Policy } from '@open-autonomy/core';
import { lacksProgram } from '@open-autonomy/gates';
import type { CommandRun } from '../ports/prover.ts';
import type { Workspace } from '../ports/repository.ts';
import { type CommandFailure, type CommandRunner, runCommands } from './run-commands.ts';

/** One run of the set-up and the checks on one commit. */
export type Trial =
  | { state: 'passed'; runs: CommandRun[] }
  | Failed
  /** It was cut short, or else a program is missing. */
  | ({ state: 'unrun' } & CommandFailure);

/** `unprepared`: the set-up failed. */
type Failed = { state: 'failed' | 'unprepared'; log: string };

export type Try = (commit: string, what: string) => Promise<Trial>;

/** Each trial gets `minutes`, as far as `jobMinutes` for all of them allow. The first finds its commit checked out if that is `present`. */
export function startTrials(
  runner: CommandRunner & { workspace: Pick<Workspace, 'reset'> },
  { ci }: Policy,
  minutes: number,
  { present, jobMinutes = Infinity }: { present?: string; jobMinutes?: number } = {},
): Try {
  const jobDeadline = performance.now() + jobMinutes * 60_000;
  let untouched = present;
  return async (commit, what) => {
    runner.say(`Checking ${what}.`);
    if (commit !== untouched) await runner.workspace.reset(commit);
    untouched = undefined;
    const deadline = Math.min(performance.now() + minutes * 60_000, jobDeadline);
    const unprepared = await runCommands(runner, ci.setup, minutes, deadline);
    const runs: CommandRun[] = [];
    const failure = unprepared ?? (await runCommands(runner, ci.commands, minutes, deadline, runs));
    if (!failure) return { state: 'passed', runs };
    if (failure.cutShort || (!unprepared && lacksProgram(failure.log))) return { state: 'unrun', ...failure };
    return { state: unprepared ? 'unprepared' : 'failed', log: failure.log };
  };
}

export function hasFailed(trial: Trial): trial is Failed {
  return trial.state === 'failed' || trial.state === 'unprepared';
}

/** A failure counts only if it comes again. `flaky` is one that did not. */
export async function tryTwice(run: Try, commit: string, what: string): Promise<Trial & { flaky?: string }> {
  const first = await run(commit, what);
  if (!hasFailed(first)) return first;
  const second = await run(commit, `${what} once more`);
  if (second.state === 'passed') return { ...second, flaky: first.log };
  return hasFailed(second) ? second : first;
}
