import type { Actor } from '@open-autonomy/gates';
import { LINE_COMMENT } from '@open-autonomy/gates';
import { HostError, type HostWriter, writeBy } from '@open-autonomy/runtime';
import { dispatchRun } from './dispatch.ts';
import { hasStatus, unless } from './errors.ts';
import { toComment } from './facts.ts';
import { merger } from './merge.ts';
import { type GitHubClient, REPEATABLE, type RepoName } from './octokit.ts';
import { plainWriters } from './plain-writers.ts';
import { hostReader } from './reader.ts';
import { reviewPoster } from './review.ts';

export function hostWriter(octokit: GitHubClient, repo: RepoName, self: Actor): HostWriter {
  const { issues, pulls } = octokit.rest;
  return {
    ...merger(octokit, repo),
    postReview: reviewPoster(octokit, repo),
    write: writeBy(plainWriters(octokit, repo, self)),
    dispatchWorkflow: (file, branch) => dispatchRun(octokit, repo, { file, branch }),

    comment: async (item, body) =>
      toComment((await issues.createComment({ ...repo, issue_number: item, body })).data, item),

    async editComment(id, body) {
      await issues.updateComment({ ...repo, comment_id: Number(id), body });
    },

    async reply(pull, thread, body) {
      await pulls.createReplyForReviewComment({
        ...repo,
        pull_number: pull,
        comment_id: Number(thread.replace(LINE_COMMENT, '')),
        body,
      });
    },

    async addLabels(item, labels) {
      if (labels.length > 0) await issues.addLabels({ ...repo, issue_number: item, labels, ...REPEATABLE });
    },

    async removeLabel(item, label) {
      await unless([404], issues.removeLabel({ ...repo, issue_number: item, name: label }));
    },

    createIssue: async (issue) => (await issues.create({ ...repo, ...issue })).data.number,

    async editItem(item, { title, body }) {
      await issues.update({ ...repo, issue_number: item, title, body });
    },

    async closeItem(item, reason) {
      await issues.update({ ...repo, issue_number: item, state: 'closed', state_reason: reason });
    },

    async openPull({ branch, base, title, body }) {
      try {
        return (await pulls.create({ ...repo, head: branch, base, title, body })).data.number;
      } catch (error) {
        if (hasStatus(error, 403) && /not permitted to create/i.test(error.reason)) {
          throw new HostError(
            'refused',
            'Workflows may not open pull requests here. Run `open-autonomy provision`, or turn on "Allow GitHub Actions to create and approve pull requests" under Settings > Actions > General.',
          );
        }
        if (!hasStatus(error, 422) || !/already exists/i.test(error.reason)) throw error;
        const [existing] = await hostReader(octokit, repo).openPulls({ branch });
        if (!existing) throw error;
        return existing.number;
      }
    },

    async changeBase(pull, base) {
      await pulls.update({ ...repo, pull_number: pull, base });
    },
  };
}
