/** Has GitHub's own runner show that something works, before `provision` says so. */

import { setTimeout as sleep } from 'node:timers/promises';
import { clip } from '@open-autonomy/gates';
import { type Dispatch, dispatchRun, type GitHubRepository, githubHost } from '@open-autonomy/host-github';

/** How long a trial may wait for a runner. If none of that kind exists, GitHub would wait for a day. */
const QUEUED_MS = 10 * 60_000;
const MAX_LOG_CHARS = 6000;
const LONGEST_PAUSE_MS = 10_000;

export interface TrialRun {
  passed: boolean;
  url: string;
  /** Why the run failed, as far as its log says. */
  log: string;
}

export async function runTrial(
  github: GitHubRepository,
  request: Omit<Dispatch, 'branch'>,
  say: (url: string) => void,
): Promise<TrialRun> {
  const { octokit, repo, defaultBranch: branch } = github;
  const run = { ...repo, run_id: Number(await dispatchRun(octokit, repo, { ...request, branch })) };
  const began = performance.now();
  let { data } = await octokit.rest.actions.getWorkflowRun(run);
  const url = data.html_url;
  say(url);
  for (let pause = 200; data.status !== 'completed'; pause = Math.min(1.3 * pause, LONGEST_PAUSE_MS)) {
    if (data.status === 'queued' && performance.now() - began > QUEUED_MS)
      return { passed: false, url, log: 'No runner took the job. See `gh-actions.runs_on`.' };
    await sleep(pause);
    ({ data } = await octokit.rest.actions.getWorkflowRun(run));
  }
  if (data.conclusion === 'success') return { passed: true, url, log: '' };
  const { jobs } = (await octokit.rest.actions.listJobsForWorkflowRun(run)).data;
  const failed = jobs.find(({ conclusion }) => conclusion === 'failure');
  const log = failed && (await githubHost(github).checkLog(String(failed.id)));
  const untilError = /^[\s\S]*?##\[error\].*/.exec(log ?? '')?.[0] ?? log;
  const ofStep = untilError?.split('##[endgroup]').at(-1)?.trim();
  // Drop repeated lines, since a step says why it fails and the runner's error line then says the same.
  const lines = new Set(ofStep?.split('\n').map((line) => line.replace(/^(?:\d{4}-\S+Z )?(?:##\[error\])?/, '')));
  const said = clip([...lines].slice(-25).join('\n'), MAX_LOG_CHARS);
  return { passed: false, url, log: said || `The run ended as ${data.conclusion}.` };
}
