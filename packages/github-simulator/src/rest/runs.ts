import { DAY } from '../model/clock.ts';
import { ApiError, NotModelled, notFound } from '../model/errors.ts';
import type { Run } from '../model/repository.ts';
import type { Job } from '../model/runs.ts';
import {
  type Call,
  countedList,
  created,
  download,
  NO_CONTENT,
  query,
  Reply,
  type Route,
  refuseQuery,
  route,
} from './route.ts';
import { jobShape, runShape } from './shapes/runs.ts';

interface PlacedJob {
  run: Run;
  job: Job;
  attempt: number;
}

const RERUN_DAYS = 30;
const MAX_ATTEMPTS = 51;

export function toRun(call: Call): Run {
  return call.repository.runs.find(({ id }) => id === Number(call.param('run_id'))) ?? notFound();
}

/** The jobs of every attempt of a run. A job does not exist while it waits for its `needs`. */
function jobsOf(run: Run): PlacedJob[] {
  return [...run.earlierAttempts, run].flatMap(({ attempt, jobs }) =>
    jobs.filter((job) => job.status !== 'waiting').map((job) => ({ run, job, attempt })),
  );
}

function findJob(call: Call): PlacedJob {
  return (
    call.repository.runs.flatMap(jobsOf).find(({ job }) => job.number === Number(call.param('job_id'))) ?? notFound()
  );
}

function listJobs(call: Call, attempt: number | undefined): Promise<Reply> {
  const jobs = jobsOf(toRun(call)).filter((placed) => attempt === undefined || placed.attempt === attempt);
  return countedList(call, 'jobs', jobs, (placed) => jobShape(call, placed.run, placed.job, placed.attempt));
}

function createdFilter(call: Call): (run: Run) => boolean {
  const text = query(call, 'created');
  if (!text) return () => true;
  const [, sign = '', date = ''] = /^([<>]=?)(.+)$/.exec(text) ?? [];
  const bound = Date.parse(date);
  if (Number.isNaN(bound)) throw new NotModelled(`the filter created=${text}`);
  return ({ createdAt }) => {
    const time = Date.parse(createdAt);
    return time === bound ? sign.endsWith('=') : time > bound === sign.startsWith('>');
  };
}

export function listRuns(call: Call, path?: string): Promise<Reply> {
  refuseQuery(call, 'check_suite_id');
  const fits = (name: string, ...values: unknown[]): boolean =>
    !query(call, name) || values.includes(query(call, name));
  const runs = call.repository.runs
    .filter(createdFilter(call))
    .filter(
      (run) =>
        (path === undefined || run.path === path) &&
        fits('status', run.status, run.conclusion) &&
        fits('event', run.event) &&
        fits('branch', run.headBranch) &&
        fits('head_sha', run.headSha) &&
        fits('actor', run.actor.login),
    );
  return countedList(call, 'workflow_runs', runs.reverse(), (run) => runShape(call, run));
}

function cancel(call: Call, force: boolean): Reply {
  const run = toRun(call);
  if (run.status === 'completed') throw new ApiError(409, 'Cannot cancel a workflow run that is completed.');
  call.actions.cancel(run, force);
  return new Reply(202, {});
}

function rerun(call: Call, run: Run, isChosen: (job: Job) => boolean): Reply {
  if (run.status !== 'completed') throw new ApiError(403, 'This workflow is already running');
  if (call.world.clock.stamp(-RERUN_DAYS * DAY) > run.createdAt) {
    throw new ApiError(403, 'Unable to retry this workflow run because it was created over a month ago');
  }
  if (!run.jobs.some(isChosen) || run.attempt >= MAX_ATTEMPTS) {
    throw new ApiError(403, 'This workflow run cannot be retried');
  }
  call.actions.rerun(run, call.by, isChosen);
  return created({});
}

export const runRoutes: Route[] = [
  route('GET /actions/runs', 'actions:read', (call) => listRuns(call)),
  route('GET /actions/runs/{run_id}', 'actions:read', (call) => runShape(call, toRun(call))),
  route('GET /actions/runs/{run_id}/jobs', 'actions:read', (call) =>
    listJobs(call, query(call, 'filter') === 'all' ? undefined : toRun(call).attempt),
  ),
  route('GET /actions/runs/{run_id}/attempts/{attempt_number}/jobs', 'actions:read', (call) =>
    listJobs(call, Number(call.param('attempt_number'))),
  ),
  route('POST /actions/runs/{run_id}/cancel', 'actions:write', (call) => cancel(call, false)),
  route('POST /actions/runs/{run_id}/force-cancel', 'actions:write', (call) => cancel(call, true)),
  route('POST /actions/runs/{run_id}/rerun', 'actions:write', (call) => rerun(call, toRun(call), () => true)),
  route('POST /actions/runs/{run_id}/rerun-failed-jobs', 'actions:write', (call) =>
    rerun(call, toRun(call), ({ conclusion }) => conclusion === 'failure' || conclusion === 'cancelled'),
  ),
  route('POST /actions/runs/{run_id}/approve', 'actions:write', (call) => {
    const run = toRun(call);
    // Refuse a job's token. Reports conflict on whether a job may approve, so nothing may rely on it.
    if (call.by.grant || run.conclusion !== 'action_required') {
      throw new ApiError(403, 'This run is not from a fork pull request');
    }
    call.actions.approve(run, call.by);
    return created({});
  }),
  route('DELETE /actions/runs/{run_id}/logs', 'actions:write', (call) => {
    for (const { job } of jobsOf(toRun(call))) job.logDeleted = true;
    return NO_CONTENT;
  }),
  route('GET /actions/jobs/{job_id}', 'actions:read', (call) => {
    const { run, job, attempt } = findJob(call);
    return jobShape(call, run, job, attempt);
  }),
  route('GET /actions/jobs/{job_id}/logs', 'actions:read', (call) => {
    const { job } = findJob(call);
    if (job.status !== 'completed' || !job.startedAt || job.logDeleted) notFound();
    const stamp = job.startedAt.replace('Z', '.0000000Z');
    return download(call, Buffer.from(`\uFEFF${job.log.map((line) => `${stamp} ${line}\n`).join('')}`), 'text/plain');
  }),
  route('POST /actions/jobs/{job_id}/rerun', 'actions:write', (call) => {
    const { run, job } = findJob(call);
    return rerun(call, run, (other) => other === job);
  }),
];
