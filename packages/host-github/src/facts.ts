/** Turns GitHub's answers into the gates' facts. */

import type { RestEndpointMethodTypes } from '@octokit/rest';
import type { Actor, Check, Comment, Item, Pull, PullSummary, Review, Timeline } from '@open-autonomy/gates';
import type { RepoName } from './octokit.ts';

type RestIssue = RestEndpointMethodTypes['issues']['get']['response']['data'];
type FoundIssue = RestEndpointMethodTypes['search']['issuesAndPullRequests']['response']['data']['items'][number];
type RestPull = RestEndpointMethodTypes['pulls']['get']['response']['data'];
type RestPullSummary = RestEndpointMethodTypes['pulls']['list']['response']['data'][number];

/** REST has `type`, and GraphQL has `__typename`. */
export type Account = { login?: string; type?: string; __typename?: string } | null | undefined;

interface RestComment {
  id: number | bigint;
  user?: Account;
  body?: string | null;
  created_at: string;
  updated_at: string;
}

type Referrer = Pick<RestIssue, 'number' | 'body' | 'state' | 'repository_url'> & {
  user: Account;
  pull_request?: unknown;
};

export interface TimelineEvent extends RestComment {
  event: string;
  actor?: Account;
  label?: { name: string };
  state?: string;
  commit_id?: string | null;
  submitted_at?: string | null;
  /** Only the event `cross-referenced` has this. */
  source?: { issue?: Referrer };
  /** Only the event `commit-commented` has this. */
  comments?: (RestComment & { path?: string | null; line?: number | null })[];
}

export function toActor(account: Account): Actor {
  const login = account?.login || 'ghost';
  const bot = (account?.type ?? account?.__typename) === 'Bot' || login.endsWith('[bot]');
  return { login: bot && !login.endsWith('[bot]') ? `${login}[bot]` : login, bot };
}

function labelNames(labels: (string | { name?: string })[]): string[] {
  return labels.map((label) => (typeof label === 'string' ? label : (label.name ?? '')));
}

export function toItem(issue: RestIssue | FoundIssue): Item {
  return {
    number: issue.number,
    kind: issue.pull_request ? 'pull' : 'issue',
    title: issue.title,
    body: issue.body ?? '',
    state: issue.state.toLowerCase() === 'open' ? 'open' : 'closed',
    closedAs: issue.state_reason?.toLowerCase(),
    author: toActor(issue.user),
    labels: labelNames(issue.labels),
    assignees: (issue.assignees ?? []).map(({ login }) => login),
    commentCount: issue.comments,
    createdAt: issue.created_at,
    updatedAt: issue.updated_at,
  };
}

export function toComment(comment: RestComment, item: number): Comment {
  return {
    id: String(comment.id),
    item,
    author: toActor(comment.user),
    body: comment.body ?? '',
    createdAt: comment.created_at,
    updatedAt: comment.updated_at,
  };
}

const REVIEW_STATES: readonly Review['state'][] = ['approved', 'changes_requested', 'commented', 'dismissed'];

/** Whether a pull request would close the item, by GitHub's own rule for the words that close an issue. */
function wouldClose(
  { body, state, pull_request, repository_url }: Referrer,
  { owner, repo }: RepoName,
  item: number,
): boolean {
  const own = `${owner}/${repo}`.toLowerCase();
  const home = repository_url.split('/').slice(-2).join('/');
  const references = (body ?? '').matchAll(
    /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+(?:https?:\/\/[^/\s]+\/)?([\w.-]+\/[\w.-]+)?(?:#|GH-|\/issues\/)(\d+)\b/gi,
  );
  return (
    !!pull_request &&
    state === 'open' &&
    home.toLowerCase() === own &&
    [...references].some(([, named = home, number]) => named.toLowerCase() === own && Number(number) === item)
  );
}

export function buildTimeline(events: TimelineEvent[], repo: RepoName, item: number): Timeline {
  const timeline: Timeline = { comments: [], labelEvents: [], reviews: [] };
  for (const entry of events) {
    const { event, label } = entry;
    // A review that is still pending has none of these states.
    const state = REVIEW_STATES.find((known) => known === entry.state?.toLowerCase());
    if (event === 'commented') timeline.comments.push(toComment(entry, item));
    const source = entry.source?.issue;
    if (source && wouldClose(source, repo, item))
      timeline.closers = [...(timeline.closers ?? []), { number: source.number, author: toActor(source.user) }];
    if (/^commit.commented$/.test(event)) {
      const added = (entry.comments ?? []).map((one) => ({
        ...toComment(one, item),
        path: one.path ?? undefined,
        line: one.line ?? undefined,
      }));
      timeline.commitComments = [...(timeline.commitComments ?? []), ...added];
    }
    if (label && (event === 'labeled' || event === 'unlabeled')) {
      const action = event === 'labeled' ? 'added' : 'removed';
      timeline.labelEvents.push({ action, label: label.name, actor: toActor(entry.actor), at: entry.created_at });
    }
    if (event === 'reviewed' && state && entry.submitted_at) {
      const { user, commit_id: commit, body, submitted_at: at } = entry;
      timeline.reviews.push({ author: toActor(user), state, commit: commit ?? '', body: body ?? '', at });
    }
  }
  // Sort reviews by when they were submitted, since the timeline places each where it was begun.
  timeline.reviews.sort((one, other) => Date.parse(one.at) - Date.parse(other.at));
  return timeline;
}

export function toPullSummary(pull: RestPull | RestPullSummary): PullSummary {
  return {
    number: pull.number,
    title: pull.title,
    author: toActor(pull.user),
    draft: pull.draft === true,
    labels: labelNames(pull.labels),
    branch: pull.head.ref,
    headSha: pull.head.sha,
    baseBranch: pull.base.ref,
    // A deleted fork leaves no repository.
    fromFork: pull.head.repo?.id !== pull.base.repo.id,
    updatedAt: pull.updated_at,
  };
}

export function toMergeable(mergeable: boolean | null, state: string): Pull['mergeable'] {
  if (mergeable === false || state === 'dirty') return 'conflict';
  if (mergeable === null) return 'unknown';
  if (state === 'behind') return 'behind';
  if (state === 'blocked' || state === 'draft') return 'blocked';
  // `unstable` only means that a check which protection does not require has not passed.
  return ['clean', 'unstable', 'has_hooks'].includes(state) ? 'clean' : 'unknown';
}

export function toPull(pull: RestPull): Pull {
  return {
    ...toPullSummary(pull),
    body: pull.body ?? '',
    state: pull.merged ? 'merged' : pull.state,
    // Before the merge, `merge_commit_sha` names a test merge.
    mergeSha: (pull.merged && pull.merge_commit_sha) || undefined,
    mergeable: toMergeable(pull.mergeable, pull.mergeable_state),
    autoMergeArmed: Boolean(pull.auto_merge),
  };
}

const FAILURES = ['failure', 'error', 'timed_out'];

/** Maps a commit status's state, or the conclusion of a check run or a workflow run, to a check's state. */
export function toCheckState(outcome: string | null): Check['state'] {
  const word = outcome?.toLowerCase() ?? '';
  if (word === 'success') return 'passed';
  if (word === 'skipped' || word === 'neutral') return 'skipped';
  return FAILURES.includes(word) ? 'failed' : 'pending';
}
