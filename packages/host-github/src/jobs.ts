import { CHECKS_WORKFLOW, CONTROL_WORKFLOW } from '@open-autonomy/core';
import type { Jobs } from '@open-autonomy/runtime';
import { ghActionsRunner } from './actions-runner.ts';
import { dispatch } from './dispatch.ts';
import { unless } from './errors.ts';
import type { GitHubRepository } from './host.ts';

/** The most attempts that a run gets. Each repeat of `apply` is one more. */
const MAX_ATTEMPTS = 4;

/** Runs a run's `apply` job again. That needs no model, since what `work` left is in its artifact. */
async function resumeRun({ octokit, repo }: GitHubRepository, id: string): Promise<boolean> {
  const { actions } = octokit.rest;
  const query = { ...repo, run_id: Number(id) };
  const run = /^\d+$/.test(id) ? (await unless([404], actions.getWorkflowRun(query)))?.data : undefined;
  if (!run) return false;
  const { artifacts } = (await actions.listWorkflowRunArtifacts(query)).data;
  if (!artifacts.some(({ name, expired }) => name.startsWith('work-') && !expired)) return false;
  if (run.status !== 'completed') return true;
  const apply = (await actions.listJobsForWorkflowRun(query)).data.jobs.find(({ name }) => name === 'apply');
  if (!apply || (run.run_attempt ?? 1) >= MAX_ATTEMPTS) return false;
  return !!(await unless([403], actions.reRunJobForWorkflowRun({ ...repo, job_id: Number(apply.id) })));
}

export function githubJobs(options: GitHubRepository & { serverUrl: string; agents: string[] }): Jobs {
  const { octokit, repo, defaultBranch: branch, serverUrl } = options;
  return {
    runner: ghActionsRunner(options),
    startChecks: (item, sha) =>
      dispatch(octokit, repo, { file: CHECKS_WORKFLOW, branch, inputs: { issue_number: String(item), head_sha: sha } }),
    wakeControl: (item, follows) =>
      dispatch(octokit, repo, {
        file: CONTROL_WORKFLOW,
        branch,
        inputs: { ...(item !== undefined && { issue_number: String(item) }), ...(follows && { follow: 'true' }) },
      }),
    resume: (id) => resumeRun(options, id),
    linkTo: (runId) => `${serverUrl}/${repo.owner}/${repo.repo}/actions/runs/${runId}`,
  };
}
