import { type CheckJob, COMMANDS_JOB, listCheckJobs, type Policy, toCheckJob } from '@open-autonomy/core';
import { clip } from '@open-autonomy/gates';
import type { Workspace } from '../ports/repository.ts';
import { type CommandFailure, startLimit } from './run-commands.ts';
import { type JobResult, type JobRunner, runJob } from './run-job.ts';

/** One run of the checks on one commit. Its state is that of the job which says the most about the commit. */
export type Trial = { jobs: JobResult[] } & (
  | { state: 'passed' }
  | ({ state: 'failed' | 'unprepared' | 'unrun' } & CommandFailure)
);

/** Runs the checks on one commit. Without `jobs`, all jobs run. */
export type Try = (commit: string, what: string, jobs?: readonly CheckJob[]) => Promise<Trial>;

/** The length of a trial's log, shared among the jobs that fail. A record and a comment must hold it. */
const LOG_CHARS = 24_000;

function sumUp(jobs: JobResult[]): Trial {
  const failed = jobs.filter((job) => job.state !== 'passed');
  // A job that did not run is for a person, unless another shows a fault of the commit.
  const shown = failed.some(({ state }) => state !== 'unrun')
    ? failed.filter(({ state }) => state !== 'unrun')
    : failed;
  const first = shown.find(({ state }) => state === 'failed') ?? shown[0];
  if (!first) return { state: 'passed', jobs };
  const logs = shown.map(({ job, log }) =>
    clip(job.name === COMMANDS_JOB ? log : `The job ${job.name}:\n${log}`, Math.floor(LOG_CHARS / shown.length)),
  );
  return { state: first.state, log: logs.join('\n\n'), cutShort: first.cutShort, jobs };
}

/** Each trial gets `minutes`, as far as `jobMinutes` for all of them allow. The first finds its commit checked out if that is `present`. */
export function startTrials(
  runner: JobRunner & { workspace: Pick<Workspace, 'reset' | 'switchTo'> },
  policy: Policy,
  minutes: number,
  { present, jobMinutes = Infinity }: { present?: string; jobMinutes?: number } = {},
): Try {
  const jobDeadline = performance.now() + jobMinutes * 60_000;
  let untouched = present;
  return async (commit, what, wanted = listCheckJobs(policy)) => {
    runner.say(`Checking ${what}.`);
    const limit = startLimit(minutes, jobDeadline);
    const results: JobResult[] = [];
    // With no job, there is still `ci.setup` to try.
    for (const job of wanted.length > 0 ? wanted : [toCheckJob(COMMANDS_JOB, { commands: [] })]) {
      if (job.name !== COMMANDS_JOB) runner.say(`The job ${job.name}.`);
      await runner.workspace.switchTo(job.name);
      if (commit !== untouched) await runner.workspace.reset(commit);
      untouched = undefined;
      results.push(await runJob(runner, policy, job, limit));
    }
    return sumUp(results);
  };
}

export function hasFailed<T extends { state: Trial['state'] }>(
  trial: T,
): trial is T & { state: 'failed' | 'unprepared' } {
  return trial.state === 'failed' || trial.state === 'unprepared';
}

export function listFailedJobs({ jobs }: Trial): CheckJob[] {
  return jobs.filter(hasFailed).map(({ job }) => job);
}

/** A job's failure counts only if it comes again. `flaky` is one that did not. */
export async function tryTwice(
  run: Try,
  commit: string,
  what: string,
  jobs?: readonly CheckJob[],
): Promise<Trial & { flaky?: string }> {
  const first = await run(commit, what, jobs);
  if (!hasFailed(first)) return first;
  const second = await run(commit, `${what} once more`, listFailedJobs(first));
  const both = sumUp(
    first.jobs.map(
      (one) => second.jobs.find(({ job, state }) => job.name === one.job.name && state !== 'unrun') ?? one,
    ),
  );
  return both.state === 'passed' ? { ...both, flaky: first.log } : both;
}
