import { CHECKS_WORKFLOW, CONTROL_WORKFLOW } from '@open-autonomy/core';
import type { Jobs } from '@open-autonomy/runtime';
import { ghActionsRunner } from './actions-runner.ts';
import { dispatch } from './dispatch.ts';
import type { GitHubRepository } from './host.ts';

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
        inputs: item === undefined ? {} : { issue_number: String(item), ...(follows && { follow: 'true' }) },
      }),
    linkTo: (runId) => `${serverUrl}/${repo.owner}/${repo.repo}/actions/runs/${runId}`,
  };
}
