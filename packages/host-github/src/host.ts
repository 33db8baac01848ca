import type { Actor } from '@open-autonomy/gates';
import { COMMENT_WORDING } from '@open-autonomy/gates';
import type { CodeHost } from '@open-autonomy/runtime';
import { glance } from './glance.ts';
import type { GitHubClient, RepoName } from './octokit.ts';
import { REPEATABLE } from './octokit.ts';
import { hostReader } from './reader.ts';
import { hostWriter } from './writer.ts';

/** Who writes with a workflow's token. */
const ACTIONS_BOT: Actor = { login: 'github-actions[bot]', bot: true };

export interface GitHubRepository {
  octokit: GitHubClient;
  repo: RepoName;
  defaultBranch: string;
}

/** GitHub as a code host. It caches nothing: each call is one fresh read, of as many pages as the answer has. */
export function githubHost({
  octokit,
  repo,
  defaultBranch,
  self = ACTIONS_BOT,
}: GitHubRepository & { self?: Actor }): CodeHost {
  return {
    self,
    defaultBranch,
    wording: COMMENT_WORDING,
    ...hostReader(octokit, repo),
    ...hostWriter(octokit, repo, self),
  };
}

/** GitHub signs a bot's commit that names no author and no committer. */
export function commitSigner({ octokit, repo }: GitHubRepository): NonNullable<CodeHost['signCommit']> {
  return async ({ message, tree, parents }) =>
    (await octokit.rest.git.createCommit({ ...repo, message, tree, parents, ...REPEATABLE })).data.sha;
}

/** `githubHost` leaves this out, because it would bypass a wrapper that changes what the single reads give. */
export function glancer({ octokit, repo }: GitHubRepository): NonNullable<CodeHost['glance']> {
  return (numbers, label) => glance(octokit, repo, numbers, label);
}
