import { HostError } from '@open-autonomy/runtime';
import pRetry from 'p-retry';
import { hasStatus } from './errors.ts';
import type { GitHubClient, RepoName } from './octokit.ts';

export interface Dispatch {
  file: string;
  branch: string;
  inputs?: Record<string, string>;
}

const ROUTE = 'POST /repos/{owner}/{repo}/actions/workflows/{workflow_id}/dispatches';

function parameters(
  repo: RepoName,
  { file, branch, inputs }: Dispatch,
): RepoName & { workflow_id: string; ref: string } {
  return { ...repo, workflow_id: file.replace(/^\.github\/workflows\//, ''), ref: branch, ...(inputs && { inputs }) };
}

export async function dispatch(octokit: GitHubClient, repo: RepoName, request: Dispatch): Promise<void> {
  await octokit.request(ROUTE, { ...parameters(repo, request) });
}

/** Older servers do not name the run that they start, so there it is the first to appear afterwards. */
export async function dispatchRun(octokit: GitHubClient, repo: RepoName, request: Dispatch): Promise<string> {
  const { ref, workflow_id } = parameters(repo, request);
  const answer = await octokit
    .request(ROUTE, { ...parameters(repo, request), return_run_details: true })
    .catch((error: unknown) => {
      if (!hasStatus(error, 422) || !error.reason.includes('return_run_details')) throw error;
      return octokit.request(ROUTE, { ...parameters(repo, request) });
    });
  const id = (answer.data as { workflow_run_id?: number } | undefined)?.workflow_run_id;
  if (id) return String(id);

  const earliest = Date.parse(answer.headers.date ?? '') - 2000;
  const find = async (): Promise<string> => {
    const query = { ...repo, workflow_id, branch: ref, event: 'workflow_dispatch', per_page: 1 };
    const [run] = (await octokit.rest.actions.listWorkflowRuns(query)).data.workflow_runs;
    if (run && Date.parse(run.created_at) >= earliest) return String(run.id);
    throw new HostError('unavailable', `${request.file} was started, but its run has not appeared.`);
  };
  return pRetry(find, { retries: 5, minTimeout: 500 });
}
