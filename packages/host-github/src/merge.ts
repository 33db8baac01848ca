import { HostError, type HostWriter } from '@open-autonomy/runtime';
import { GitHubError, hasStatus } from './errors.ts';
import { type GitHubClient, graphql, type RepoName, SEND_ONCE } from './octokit.ts';

const ARM = `mutation Arm($input: EnablePullRequestAutoMergeInput!) {
  enablePullRequestAutoMerge(input: $input) { clientMutationId }
}`;
const DISARM = `mutation Disarm($input: DisablePullRequestAutoMergeInput!) {
  disablePullRequestAutoMerge(input: $input) { clientMutationId }
}`;

export function merger(octokit: GitHubClient, repo: RepoName): Pick<HostWriter, 'merge' | 'armAutoMerge' | 'enqueue'> {
  const { pulls } = octokit.rest;
  return {
    async merge(pull, { sha, title, message, method }) {
      const target = { ...repo, pull_number: pull };
      try {
        // The merge is sent only once: by the time of a second try, the holds that the gate read last could be stale.
        const commit = { sha, commit_title: title, commit_message: message };
        const { data } = await pulls.merge({ ...target, ...commit, merge_method: method, ...SEND_ONCE });
        return data.merged ? { outcome: 'merged', sha: data.sha } : { outcome: 'not_mergeable', reason: data.message };
      } catch (error) {
        if (hasStatus(error, 409)) return { outcome: 'head_changed' };
        // Read the pull request, since the merge may have happened and its answer been lost, now or in an earlier job.
        const { data } = await pulls.get(target);
        if (data.merged && data.head.sha === sha && data.merge_commit_sha)
          return { outcome: 'merged', sha: data.merge_commit_sha };
        if (!hasStatus(error, 405)) throw error;
        if (/base branch was modified/i.test(error.reason)) throw new HostError('unavailable', error.message);
        return { outcome: 'not_mergeable', reason: error.reason };
      }
    },

    async armAutoMerge(pull, { sha, title, message, method }) {
      const { data } = await pulls.get({ ...repo, pull_number: pull });
      const commit = { expectedHeadOid: sha, commitHeadline: title, commitBody: message };
      try {
        await graphql(octokit, ARM, {
          input: { pullRequestId: data.node_id, mergeMethod: method.toUpperCase(), ...commit },
        });
        return 'armed';
      } catch (error) {
        if (error instanceof GitHubError && /(?:clean|unstable) status/i.test(error.reason)) return 'clean';
        throw error;
      }
    },

    async enqueue() {
      throw new HostError('refused', 'Only a GitHub App can put it into the merge queue.');
    },
  };
}

export async function disarmAutoMerge(octokit: GitHubClient, repo: RepoName, pull: number): Promise<void> {
  const { data } = await octokit.rest.pulls.get({ ...repo, pull_number: pull });
  if (data.auto_merge) await graphql(octokit, DISARM, { input: { pullRequestId: data.node_id } });
}
