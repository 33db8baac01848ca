import { posix } from 'node:path';
import type { RestEndpointMethodTypes } from '@octokit/rest';
import type { Check } from '@open-autonomy/gates';
import { listSome } from '@open-autonomy/gates';
import type { HostReader } from '@open-autonomy/runtime';
import { asHostError } from './errors.ts';
import { toCheckState } from './facts.ts';
import type { GitHubClient, RepoName } from './octokit.ts';
import { checkWorkflowFaults, failureHandlers } from './workflows/dispatched.ts';

const LOG_BYTES = 2 ** 20;
const WORST_LAST: Check['state'][] = ['passed', 'skipped', 'pending', 'failed'];

/** Keeps the last check of each name, ignoring letter case as GitHub does. */
function lastOfEachName(checks: Check[]): Check[] {
  return [...new Map(checks.map((check) => [check.name.toLowerCase(), check])).values()];
}

function oldestFirst<T extends { id: number | bigint }>(entries: T[]): T[] {
  return entries.toSorted((one, other) => Number(one.id) - Number(other.id));
}

async function readTail(stream: AsyncIterable<Uint8Array>): Promise<string> {
  let tail = Buffer.alloc(0);
  for await (const chunk of stream) tail = Buffer.concat([tail, chunk]).subarray(-LOG_BYTES);
  return new TextDecoder().decode(tail);
}

type CheckRun = RestEndpointMethodTypes['checks']['listForRef']['response']['data']['check_runs'][number];

/** The events by which a workflow says something about a commit of the default branch. */
const COMMIT_EVENTS = ['push', 'workflow_dispatch', 'workflow_run'];

function toCheck({ id, name, status, conclusion, output, app }: CheckRun): Check {
  return {
    name,
    state: toCheckState(conclusion),
    detail: output.title || (conclusion ?? status),
    // An Actions job and its check run share one id.
    ...(app?.slug === 'github-actions' && { logId: String(id), ...(!conclusion && { isRunning: true }) }),
  };
}

export function checkReader(
  octokit: GitHubClient,
  repo: RepoName,
): Pick<HostReader, 'checks' | 'othersChecks' | 'checkLog' | 'workflowRun' | 'judgeWorkflow'> {
  const { actions, checks, repos } = octokit.rest;

  async function readChecks(sha: string, fromRun: (run: CheckRun) => Check[]): Promise<Check[]> {
    const query = { ...repo, ref: sha, per_page: 100 };
    const [statuses, runs] = await Promise.all([
      octokit.paginate(repos.listCommitStatusesForRef, query),
      octokit.paginate(checks.listForRef, query),
    ]);
    const fromStatuses = oldestFirst(statuses).map(
      ({ context, state, description }): Check => ({
        name: context,
        state: toCheckState(state),
        ...(description && { detail: description }),
      }),
    );
    // Where a status and a check run share a name, keep the worse, since GitHub wants both to pass.
    const both = [...lastOfEachName(fromStatuses), ...lastOfEachName(oldestFirst(runs).flatMap(fromRun))];
    return lastOfEachName(both.sort((one, other) => WORST_LAST.indexOf(one.state) - WORST_LAST.indexOf(other.state)));
  }

  return {
    checks: (sha) => readChecks(sha, (run) => [toCheck(run)]),

    async othersChecks(sha, ownWorkflows) {
      const all = await octokit.paginate(actions.listWorkflowRunsForRepo, { ...repo, head_sha: sha, per_page: 100 });
      const theirs = all.filter(({ path }) => !ownWorkflows.includes(posix.basename(path)));
      const bySuite = new Map(theirs.map((run) => [run.check_suite_id, run]));
      const ended = await readChecks(sha, (job) => {
        if (job.app?.slug !== 'github-actions') return [toCheck(job)];
        const run = bySuite.get(job.check_suite?.id);
        // Put the workflow's name first, since two workflows may each have a job of one name.
        const named = run && { name: `${run.name} / ${job.name}`, isUnrelated: !COMMIT_EVENTS.includes(run.event) };
        return named ? [{ ...toCheck(job), ...named, isRunning: false }] : [];
      });
      // Unfinished runs count as pending, since a run has no job yet when it starts. A run that waits for a person's
      // approval does not count.
      const running = theirs.filter(
        ({ status, event }) => status !== 'completed' && status !== 'waiting' && COMMIT_EVENTS.includes(event),
      );
      return [...ended, ...running.map(({ path }): Check => ({ name: path, state: 'pending', isRunning: true }))];
    },

    async checkLog(logId) {
      const request = { parseSuccessResponseBody: false };
      const { data } = await actions.downloadJobLogsForWorkflowRun({ ...repo, job_id: Number(logId), request });
      return readTail(data as AsyncIterable<Uint8Array>).catch((error) => Promise.reject(asHostError(error)));
    },

    judgeWorkflow: checkWorkflowFaults,

    async workflowRun(id, definition) {
      const query = { ...repo, run_id: Number(id) };
      const { data: run } = await actions.getWorkflowRun(query);
      const { conclusion, head_sha: headSha } = run;
      if (!conclusion || conclusion === 'action_required') return { state: 'pending', headSha };
      const state = toCheckState(conclusion);
      if (state === 'pending' || state === 'skipped')
        return { state: 'skipped', headSha, detail: `Its run ended as \`${conclusion}\`.` };
      const jobs = await octokit.paginate(actions.listJobsForWorkflowRun, { ...query, per_page: 100 });
      // List skipped jobs only if the run passed, since only then can they be told to be jobs that handle a failure.
      const ended = jobs
        .filter((job) => state === 'passed' || job.conclusion !== 'skipped')
        .map(({ name, conclusion: outcome }) => ({
          name,
          state: outcome === 'success' || outcome === 'skipped' ? ('passed' as const) : ('failed' as const),
        }));
      const failed = jobs.find((job) => toCheckState(job.conclusion) === 'failed');
      if (state === 'failed') return { state, headSha, jobs: ended, ...(failed && { logId: String(failed.id) }) };
      // Look for skipped jobs, since GitHub calls a run successful even when its jobs were skipped.
      const skipped = jobs.filter((job) => job.conclusion === 'skipped').map(({ name }) => name);
      const excused = skipped.length > 0 ? failureHandlers((await definition()) ?? '') : [];
      const missed = skipped.filter((name) => !excused.includes(name));
      return missed.length > 0
        ? { state: 'skipped', headSha, detail: `It skipped ${listSome(missed)}.` }
        : { state, headSha, jobs: ended };
    },
  };
}
