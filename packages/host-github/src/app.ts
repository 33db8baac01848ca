/** A GitHub App as the one that merges. Its merges start workflows, as a merge queue needs. It does nothing else. */

import { createPrivateKey } from 'node:crypto';
import { APP_KEY_SECRET } from '@open-autonomy/core';
import type { CodeHost } from '@open-autonomy/runtime';
import { HostError } from '@open-autonomy/runtime';

import type { GitHubRepository } from './host.ts';
import { merger } from './merge.ts';
import { createOctokit, type GitHubClient, graphql, REPEATABLE } from './octokit.ts';

const QUEUED = `query Queued($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) { id isInMergeQueue } } }`;
const ENQUEUE = `mutation Enqueue($input: EnqueuePullRequestInput!) { enqueuePullRequest(input: $input) { clientMutationId } }`;
const DEQUEUE = `mutation Dequeue($input: DequeuePullRequestInput!) { dequeuePullRequest(input: $input) { clientMutationId } }`;

export interface AppLogin {
  clientId: string;
  /** The App's private key. It is empty in every job but `control`. */
  privateKey: string;
  apiUrl: string;
  /** Called with each token, so that none is ever written down. */
  onToken(token: string): void;
}

async function logIn(
  { clientId, privateKey, apiUrl, onToken }: AppLogin,
  { repo }: GitHubRepository,
): Promise<GitHubClient> {
  const { SignJWT } = await import('./sign-jwt.ts');
  const sign = async (): Promise<string> =>
    new SignJWT()
      .setProtectedHeader({ alg: 'RS256' })
      .setIssuer(clientId)
      .setIssuedAt('-1m')
      .setExpirationTime('5m')
      .sign(createPrivateKey(privateKey));
  const jwt = await sign().catch(() => {
    throw new HostError('refused', `The secret ${APP_KEY_SECRET} must hold the App's private key, as GitHub gave it.`);
  });
  onToken(jwt);
  const { apps } = createOctokit({ token: jwt, apiUrl }).rest;
  const { data: installation } = await apps.getRepoInstallation({ ...repo });
  const { data } = await apps.createInstallationAccessToken({
    installation_id: installation.id,
    repositories: [repo.repo],
    permissions: { contents: 'write', pull_requests: 'write' },
    ...REPEATABLE,
  });
  onToken(data.token);
  return createOctokit({ token: data.token, apiUrl });
}

export function withApp(host: CodeHost, github: GitHubRepository, login: AppLogin): CodeHost {
  const { octokit, repo } = github;
  let client: Promise<GitHubClient> | undefined;
  const asApp = (): Promise<GitHubClient> => {
    client ??= logIn(login, github);
    return client;
  };
  const readQueued = async (number: number): Promise<{ id: string; isInMergeQueue: boolean }> =>
    (
      await graphql<{ repository: { pullRequest: { id: string; isInMergeQueue: boolean } } }>(octokit, QUEUED, {
        ...repo,
        number,
      })
    ).repository.pullRequest;
  return {
    ...host,
    // A glance does not tell of the merge queue, so the pull request is read by itself.
    async glance(numbers, label) {
      const seen = (await host.glance?.(numbers, label)) ?? { items: new Map() };
      for (const facts of seen.items.values()) delete facts.pull;
      return seen;
    },
    async pull(number) {
      const pull = await host.pull(number);
      return pull.state === 'open' && (await readQueued(number)).isInMergeQueue
        ? { ...pull, autoMergeArmed: true, isQueued: true }
        : pull;
    },
    merge: async (pull, commit) => merger(await asApp(), repo).merge(pull, commit),
    armAutoMerge: async (pull, commit) => merger(await asApp(), repo).armAutoMerge(pull, commit),
    async enqueue(pull, sha) {
      const { id, isInMergeQueue } = await readQueued(pull);
      if (!isInMergeQueue)
        await graphql(await asApp(), ENQUEUE, { input: { pullRequestId: id, expectedHeadOid: sha } });
    },
    async write(write) {
      const queued = write.type === 'disarm' ? await readQueued(write.pull) : undefined;
      await (queued?.isInMergeQueue ? graphql(octokit, DEQUEUE, { input: { id: queued.id } }) : host.write(write));
    },
  };
}
