import { type Actor, clip, LINE_COMMENT } from '@open-autonomy/gates';
import type { PlainWriters } from '@open-autonomy/runtime';
import { unless } from './errors.ts';
import { disarmAutoMerge } from './merge.ts';
import { type GitHubClient, REPEATABLE, type RepoName } from './octokit.ts';
import { resolveOwnThreads } from './threads.ts';

const STATUS_STATES = { passed: 'success', failed: 'failure', pending: 'pending' } as const;

/** Fits a text to a status's description. GitHub refuses more than 140 characters, and any four-byte character. */
function statusDescription(text: string): string {
  return clip(text.replace(/[\u{10000}-\u{10ffff}]/gu, ''), 140);
}

export function plainWriters(octokit: GitHubClient, repo: RepoName, self: Actor): PlainWriters {
  const { issues, pulls, reactions, repos } = octokit.rest;
  return {
    reopen: ({ item }) => issues.update({ ...repo, issue_number: item, state: 'open' }),
    // A refused link is ignored: an older server has no sub-issues, and a second try finds the link made. The parent
    // lists its parts in any case.
    async link_part({ parent, item }) {
      const { data } = await issues.get({ ...repo, issue_number: item });
      await unless(
        [404, 410, 422],
        issues.addSubIssue({ ...repo, issue_number: parent, sub_issue_id: data.id, ...REPEATABLE }),
      );
    },
    react({ comment: id }) {
      const reaction = {
        ...repo,
        comment_id: Number(id.replace(LINE_COMMENT, '')),
        content: 'eyes' as const,
        ...REPEATABLE,
      };
      const { createForPullRequestReviewComment: onLine, createForIssueComment: onItem } = reactions;
      // A refused reaction is ignored: the comment may be deleted or locked, and the answer follows all the same.
      return unless<unknown>([403, 404], id.startsWith(LINE_COMMENT) ? onLine(reaction) : onItem(reaction));
    },
    // A refusal is ignored: GitHub does not ask a pull request's author for a review, and under a borrowed login that
    // is the maintainer.
    request_review: ({ pull, logins }) =>
      unless([422], pulls.requestReviewers({ ...repo, pull_number: pull, reviewers: logins, ...REPEATABLE })),
    commit_status({ sha, name, state, description }) {
      const status = { context: name, state: STATUS_STATES[state], description: statusDescription(description) };
      return repos.createCommitStatus({ ...repo, sha, ...status, ...REPEATABLE });
    },
    disarm: ({ pull }) => disarmAutoMerge(octokit, repo, pull),
    resolve_threads: ({ pull }) => resolveOwnThreads(octokit, repo, pull, self),
  };
}
