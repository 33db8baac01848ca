import type { Actor } from '@open-autonomy/gates';
import { sameActor } from '@open-autonomy/gates';
import { type Account, toActor } from './facts.ts';
import { type GitHubClient, graphql, type RepoName } from './octokit.ts';

const THREADS = `query Threads($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) { reviewThreads(first: 100, after: $after) {
    pageInfo { hasNextPage endCursor }
    nodes { id isResolved comments(first: 1) { nodes { author { __typename login } } } } } } } }`;
const RESOLVE = `mutation Resolve($input: ResolveReviewThreadInput!) { resolveReviewThread(input: $input) { clientMutationId } }`;

interface Threads {
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
  nodes: { id: string; isResolved: boolean; comments: { nodes: { author: Account }[] } }[];
}

export async function resolveOwnThreads(
  octokit: GitHubClient,
  repo: RepoName,
  number: number,
  self: Actor,
): Promise<void> {
  // Under a borrowed login, a thread of ours cannot be told from the person's own.
  if (!self.bot) return;
  for (let after: string | null = null, hasMore = true; hasMore; ) {
    const answer: { repository: { pullRequest: { reviewThreads: Threads } } } = await graphql(octokit, THREADS, {
      ...repo,
      number,
      after,
    });
    const { nodes, pageInfo } = answer.repository.pullRequest.reviewThreads;
    for (const { id, isResolved, comments } of nodes) {
      if (!isResolved && sameActor(toActor(comments.nodes[0]?.author), self))
        await graphql(octokit, RESOLVE, { input: { threadId: id } });
    }
    ({ endCursor: after, hasNextPage: hasMore } = pageInfo);
  }
}
