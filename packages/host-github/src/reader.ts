import type { Access } from '@open-autonomy/gates';
import { LINE_COMMENT } from '@open-autonomy/gates';
import { HostError, type HostReader } from '@open-autonomy/runtime';
import { readAlerts } from './alerts.ts';
import { checkReader } from './checks.ts';
import { readEdits } from './edits.ts';
import { unless } from './errors.ts';
import { buildTimeline, type TimelineEvent, toComment, toItem, toPull, toPullSummary } from './facts.ts';

import { readImages } from './images.ts';
import type { GitHubClient, RepoName } from './octokit.ts';
import { readBranchRules } from './rules/branch-rules.ts';

const ACCESS: readonly Access[] = ['admin', 'write', 'read'];

/** GitHub's own form of a time, which has no fraction. */
function wholeSeconds(time: number): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, 'Z');
}

const CONTEXT_LINES = 3;

/**
 * Cuts a hunk to the lines that a comment covers, with some context. The hunk ends at the last of them, and `further`
 * is how many come before that.
 */
function lastLines(hunk: string, further: number): string {
  return hunk
    .split('\n')
    .slice(1)
    .slice(-1 - further - CONTEXT_LINES)
    .join('\n');
}

export function hostReader(
  octokit: GitHubClient,
  repo: RepoName,
): Omit<HostReader, 'self' | 'defaultBranch' | 'wording'> {
  const { issues, pulls, repos } = octokit.rest;
  const page = { ...repo, per_page: 100 };
  let latest = 0;

  return {
    ...checkReader(octokit, repo),

    async now() {
      // Ask for the rate limit to learn GitHub's time. That request is free, and where limits are off its 404 has a
      // date too.
      if (octokit.serverTime() === undefined) await unless([404], octokit.rest.rateLimit.get());
      const time = octokit.serverTime();
      if (time === undefined) throw new HostError('unavailable', "GitHub's answer had no Date header.");
      latest = Math.max(latest, time);
      return wholeSeconds(latest);
    },

    allowance: octokit.allowance,

    async item(number) {
      const found = await unless([404, 410], issues.get({ ...repo, issue_number: number }));
      // A transferred issue counts as gone. GitHub redirects to its number in another repository.
      if (found?.data.number !== number) return undefined;
      return toItem(found.data);
    },

    async timeline(number) {
      const events = await octokit.paginate(issues.listEventsForTimeline, { ...page, issue_number: number });
      return buildTimeline(events as TimelineEvent[], repo, number);
    },

    pull: async (number) => toPull((await pulls.get({ ...repo, pull_number: number })).data),

    async lineComments(pull) {
      const comments = await octokit.paginate(pulls.listReviewComments, { ...page, pull_number: pull });
      return comments.map((comment) => ({
        ...toComment(comment, pull),
        id: `${LINE_COMMENT}${comment.id}`,
        path: comment.path,
        line: comment.line ?? comment.original_line,
        startLine: comment.start_line ?? undefined,
        code: lastLines(
          comment.diff_hunk,
          (comment.original_line ?? 0) - (comment.original_start_line ?? comment.original_line ?? 0),
        ),
        replyTo: comment.in_reply_to_id ? `${LINE_COMMENT}${comment.in_reply_to_id}` : undefined,
      }));
    },

    rules: (branch, installation) => readBranchRules({ octokit, repo }, branch, installation),
    alerts: (kind) => readAlerts(octokit, repo, kind),
    images: (number) => readImages(octokit, repo, number),
    edits: (number) => readEdits(octokit, repo, number),

    async items({ state, label, creator, since }) {
      const found = await octokit.paginate(issues.listForRepo, {
        ...page,
        state,
        // Oldest first, so that an issue opened meanwhile shifts no page.
        sort: 'created',
        direction: 'asc',
        ...(label && { labels: label }),
        ...(creator && { creator }),
        ...(since && { since: wholeSeconds(Date.parse(since)) }),
      });
      return [...new Map(found.map((issue) => [issue.number, toItem(issue)])).values()];
    },

    // Issues and pull requests are searched apart, since some tokens may not search both at once. Each word is quoted,
    // so that it cannot name another repository.
    async search(words, most) {
      const quoted = words.map((word) => `"${word.replaceAll('"', '')}"`).join(' ');
      const found = await Promise.all(
        ['issue', 'pull-request'].map((kind) =>
          octokit.rest.search.issuesAndPullRequests({
            q: `repo:${repo.owner}/${repo.repo} is:${kind} ${quoted}`,
            per_page: most,
          }),
        ),
      );
      return found.flatMap(({ data }) => data.items.map(toItem));
    },

    async openPulls({ branch, base } = {}) {
      const filter = { ...(branch && { head: `${repo.owner}:${branch}` }), ...(base && { base }) };
      const found = await octokit.paginate(pulls.list, { ...page, state: 'open', direction: 'asc', ...filter });
      // Filter again here: GitHub ignores a filter that it cannot resolve, and one owner may have a fork too.
      return found
        .map(toPullSummary)
        .filter(
          (pull) => (!branch || (pull.branch === branch && !pull.fromFork)) && (!base || pull.baseBranch === base),
        );
    },

    async commentsSince(time) {
      const since = wholeSeconds(Date.parse(time));
      const found = await octokit.paginate(issues.listCommentsForRepo, {
        ...page,
        since,
        sort: 'created',
        direction: 'asc',
      });
      return found.map((comment) => toComment(comment, Number(comment.issue_url.split('/').at(-1))));
    },

    async access(login) {
      const found = await unless([404], repos.getCollaboratorPermissionLevel({ ...repo, username: login }));
      return ACCESS.find((access) => access === found?.data.permission) ?? 'none';
    },
  };
}
