import type { Edits, Review } from '../facts.ts';
import { aboutChange, ofKind, sameHeads } from '../log/history.ts';
import { pendingEffects } from '../log/log-index.ts';
import { isMaintainer, isTrusted, type Situation, sameActor, wholeTimeline } from '../situation.ts';
import { instruct } from '../text/advice.ts';
import { shortSha } from '../text/format.ts';
import { notBefore } from '../time.ts';
import { hasLabel, isHoldLabel, lastLabelEvent } from './labels.ts';
import { standingRemark } from './remarks.ts';

/** Each person's newest review that took a side. */
export function standingReviews(situation: Situation): Review[] {
  const sided = wholeTimeline(situation).reviews.filter(({ state }) => state !== 'commented');
  return [...new Map(sided.map((review) => [review.author.login.toLowerCase(), review])).values()];
}

/** The labels that a thread has once we have taken off those of a stop that was lifted. */
export function standingLabels(situation: Situation): string[] {
  const leaving = pendingEffects(situation.index).flatMap((effect) =>
    effect.type === 'remove_label' && effect.item === situation.item.number ? [effect.label] : [],
  );
  const { item, pull, timeline, self } = situation;
  const isLeaving = (label: string): boolean => {
    const event = lastLabelEvent(timeline, label);
    return hasLabel(leaving, label) && (event?.action !== 'added' || sameActor(event.actor, self));
  };
  const onPull = pull && pull.number !== item.number ? pull.labels : [];
  return [...item.labels.filter((label) => !isLeaving(label)), ...onPull];
}

/** Why a person is holding the merge, and how that ends. */
export function findHold(situation: Situation, head: string, edits: Edits): string | undefined {
  const label = standingLabels(situation).find((name) => isHoldLabel(situation.policy, name));
  if (label) return `The label \`${label}\` holds it. A maintainer can remove the label.`;

  const remark = standingRemark(situation, edits);
  if (remark) {
    const what = `${remark.place === 'edit' ? 'An' : 'A'} ${remark.place} by ${remark.by.login}`;
    return `${what} holds it, so it waits for a maintainer's approval. ${instruct(situation, `approve ${shortSha(head)}`)}, or \`ok to merge\` on a line of its own.`;
  }
  const objection = standingReviews(situation).find(
    ({ state, author }) => state === 'changes_requested' && isTrusted(situation, author),
  );
  if (!objection) return undefined;
  return `${objection.author.login} requested changes. It merges once they approve, or the review is dismissed.`;
}

/** The maintainers who approved exactly this head's change, by review or by command. */
function listApprovers(situation: Situation, head: string): string[] {
  const { history } = situation;
  const heads = sameHeads(history, head);
  // The host can move an approval to a later head, so one from before this change existed was of another.
  const since = aboutChange(history, head)[0]?.created_at;
  const reviews = standingReviews(situation).filter(
    ({ state, commit, author, at }) =>
      state === 'approved' &&
      heads.includes(commit) &&
      isMaintainer(situation, author) &&
      (!since || notBefore(at, since)),
  );
  const commands = ofKind(aboutChange(history, head), 'control/approved');
  return [...new Set([...reviews.map(({ author }) => author.login), ...commands.map(({ actor }) => actor)])];
}

/** Who approved this head, once one login from each list of `owners` is among them. */
export function findApprover(situation: Situation, head: string, owners: string[][] = []): string | undefined {
  const approvers = listApprovers(situation, head);
  const approved = (login: string): boolean => approvers.some((other) => sameActor({ login }, { login: other }));
  return (owners.every((logins) => logins.some(approved)) && approvers.join(' and ')) || undefined;
}
