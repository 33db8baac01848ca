import type { Installation } from '@open-autonomy/core';
import type { Actor, Allowance, Item, Pull, Timeline } from './facts.ts';
import type { History } from './log/history.ts';
import { findProposal, type LogIndex } from './log/log-index.ts';
import type { Wording } from './text/advice.ts';
import { digest } from './text/digest.ts';
import type { ThreadState } from './thread/state/thread-state.ts';

/** The facts about the repository as a whole. */
export interface World extends Installation {
  now: string;
  self: Actor;
  wording: Wording;
  /** What agents work on and merge into: `merge.base_branch`, or else the default branch. */
  baseBranch: string;
  index: LogIndex;
  /** Why all work is paused, if it is. */
  repoPause: string | undefined;
  allowance?: Allowance | undefined;
}

/** The facts about one thread: an issue with its pull request, or a pull request alone. */
export interface Situation extends World {
  /** Its records, for showing. Whatever decides reads `state`. */
  history: History;
  state: ThreadState;
  item: Item;
  timeline: Timeline;
  pull: Pull | undefined;
  /** Empty unless the pull request is another item than `item`. */
  pullTimeline: Timeline;
  /** The lower-case logins with write access, among those who did something that needs it. */
  writers: ReadonlySet<string>;
  /** The `writers` who are administrators. */
  admins: ReadonlySet<string>;
  /** So many people took part that some of their permissions were not read. */
  crowded: boolean;
  /** The issue that this one is a part of. */
  parent?: Situation | undefined;
}

export const NO_TIMELINE: Timeline = { comments: [], labelEvents: [], reviews: [] };

export function sameActor(one: Pick<Actor, 'login'>, other: Pick<Actor, 'login'>): boolean {
  return one.login.toLowerCase() === other.login.toLowerCase();
}

/** A person with write access. Only such a one can approve, or lift a hold. */
export function isMaintainer(situation: Pick<Situation, 'writers'>, actor: Actor): boolean {
  return !actor.bot && situation.writers.has(actor.login.toLowerCase());
}

export function isListedBot(logins: readonly string[], actor: Actor): boolean {
  const bare = (login: string): string => login.toLowerCase().replace(/\[bot\]$/, '');
  return actor.bot && logins.some((login) => bare(login) === bare(actor.login));
}

/**
 * Whether the actor is a maintainer, or a bot that the policy lists. Our own account is never trusted, because its
 * writes carry models' text.
 */
export function isTrusted(situation: Pick<Situation, 'writers' | 'policy' | 'self'>, actor: Actor): boolean {
  if (!actor.bot) return isMaintainer(situation, actor);
  return !sameActor(actor, situation.self) && isListedBot(situation.policy.autonomy.trusted_bots, actor);
}

/** The issue's and the pull request's timelines as one. */
export function wholeTimeline({
  timeline,
  pullTimeline,
}: Pick<Situation, 'timeline' | 'pullTimeline'>): Required<Omit<Timeline, 'closers'>> {
  return {
    // Sort by time and then by id, since GitHub's times are whole seconds and its ids count up.
    comments: [...timeline.comments, ...pullTimeline.comments].sort(
      (a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt) || Number(a.id) - Number(b.id) || 0,
    ),
    labelEvents: [...timeline.labelEvents, ...pullTimeline.labelEvents],
    reviews: [...timeline.reviews, ...pullTimeline.reviews],
    commitComments: [...(timeline.commitComments ?? []), ...(pullTimeline.commitComments ?? [])],
  };
}

export function allLabels({ item, pull, parent }: Situation): string[] {
  return [...new Set([item, pull, parent?.item].flatMap((one) => one?.labels ?? []))];
}

/** Says where a label is, if that is not where a reader would look. */
export function placeLabel({ parent }: Situation, label: string): string {
  return parent?.item.labels.includes(label) ? ` on #${parent.item.number}` : '';
}

/** Whether the thread's pull request is ours. The log decides this, so no branch name or author can make it so. */
export function isOurs({ index, item, pull }: Situation): boolean {
  const proposal = findProposal(index, item.number);
  return pull !== undefined && proposal?.pr === pull.number && proposal.branch === pull.branch && !pull.fromFork;
}

/** The fields that tie a record to this thread. */
export function threadFields({ item, pull }: Situation): { issue: number; pr: number | undefined } {
  return { issue: item.number, pr: pull?.number };
}

export function textDigest({ item }: Situation): string {
  return digest(item.title, item.body);
}

/**
 * Who a notice mentions. A bot's mention of a team notifies nobody, so where only teams are named, the thread's own
 * maintainers are added.
 */
export function listMentions({ maintainers, writers }: World & Partial<Pick<Situation, 'writers'>>): string[] {
  const reachesNobody = maintainers.length > 0 && maintainers.every((name) => name.includes('/'));
  return [...maintainers, ...(reachesNobody ? (writers ?? []) : [])];
}

export function isTheirs({ index, item }: Situation): boolean {
  return !!findProposal(index, item.number)?.isTheirs;
}
