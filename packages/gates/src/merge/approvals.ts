/** An approval is one maintainer's, and of one change. */

import type { Review } from '../facts.ts';
import { isIdInReview } from '../operator/review-comments.ts';
import { isTrusted, type Situation, sameActor, wholeTimeline } from '../situation.ts';
import { firstFew } from '../text/format.ts';
import { findChange, sameHeads } from '../thread/state/heads.ts';
import type { CommandApproval } from '../thread/state/people.ts';
import { notBefore } from '../time.ts';

/** Stands in a list of code owners where one of them cannot be told by login. No login has a space. */
export const ANY_ADMIN = 'an administrator';

export function listOwnerLogins(owners: readonly string[]): string[] {
  return owners.filter((owner) => /^@[\w-]+$/.test(owner)).map((owner) => owner.slice(1));
}

/** Who can approve for these owners. A job's token cannot list a team, and an owner needs write access to approve. */
export function listApprovingOwners(owners: readonly string[], writers: ReadonlySet<string>): string[] {
  const people = listOwnerLogins(owners);
  const able = people.filter((login) => writers.has(login.toLowerCase()));
  return able.length > 0 && people.length === owners.length ? able : [...able, ANY_ADMIN];
}

export function describeOwners(lists: readonly string[][]): string {
  return firstFew([...new Set(lists.map((logins) => logins.join(' or ')))]);
}

export function speaksForOwners({ admins }: Situation, owners: readonly string[], login: string): boolean {
  return owners.some((owner) =>
    owner === ANY_ADMIN ? admins.has(login.toLowerCase()) : sameActor({ login: owner }, { login }),
  );
}

/** Whether something that was said at this time, on this commit if on any, is about the head's change. */
export function isOfChange({ state }: Situation, head: string, at: string, commit: string = head): boolean {
  // Compare the time too. The host can move a review to a later head, so a review from before this change existed was
  // of another.
  const since = findChange(state, head).first?.created_at;
  return sameHeads(state, head).includes(commit) && (!since || notBefore(at, since));
}

/** Each person's newest review that took a side. */
export function standingReviews(situation: Situation): Review[] {
  const sided = wholeTimeline(situation).reviews.filter(({ state }) => state !== 'commented');
  return [...new Map(sided.map((review) => [review.author.login.toLowerCase(), review])).values()];
}

/**
 * The approvals by command that stand for this head's change. Deleting the comment withdraws one, but a review cannot
 * be deleted.
 */
export function listApprovingCommands(situation: Situation, head: string): CommandApproval[] {
  const standing = new Set(wholeTimeline(situation).comments.map(({ id }) => id));
  const heads = sameHeads(situation.state, head);
  return situation.state.people.approvals.filter(
    (approval) =>
      heads.includes(approval.head ?? '') && (isIdInReview(approval.comment) || standing.has(approval.comment)),
  );
}

/** The approvals of exactly this head's change, by review or by command. */
export function listApprovals(situation: Situation, head: string): { login: string; at: string }[] {
  const reviews = standingReviews(situation).filter(
    ({ state, commit, author, at }) =>
      state === 'approved' && isTrusted(situation, author) && isOfChange(situation, head, at, commit),
  );
  return [...reviews.map(({ author, at }) => ({ login: author.login, at })), ...listApprovingCommands(situation, head)];
}

/** The maintainers who approved this head, once somebody from each list of `owners` is among them. */
export function findApprover(situation: Situation, head: string, owners: string[][] = []): string | undefined {
  const logins = listApprovals(situation, head).map(({ login }) => login);
  const approvers = [...new Set(logins.filter((login) => !login.endsWith('[bot]')))];
  const isWhole = owners.every((list) => approvers.some((login) => speaksForOwners(situation, list, login)));
  return (isWhole && approvers.join(' and ')) || undefined;
}

/** A maintainer who approved this head at that time or later. */
export function findApprovalSince(
  situation: Situation,
  head: string,
  time: string,
): { login: string; at: string } | undefined {
  return listApprovals(situation, head).findLast(({ login, at }) => !login.endsWith('[bot]') && notBefore(at, time));
}
