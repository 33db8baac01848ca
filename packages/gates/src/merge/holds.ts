import type { Edits, Review } from '../facts.ts';
import { pendingWrites } from '../log/log-index.ts';
import { hasLabel, isHoldLabel, lastLabelEvent } from '../shared/labels.ts';
import { isTrusted, placeLabel, type Situation, sameActor, wholeTimeline } from '../situation.ts';
import { findSpokenHold } from '../split/inherited.ts';
import { instruct } from '../text/advice.ts';
import { shortSha } from '../text/format.ts';
import { notBefore } from '../time.ts';
import { listApprovals, standingReviews } from './approvals.ts';
import { standingRemark } from './remarks.ts';

/** A request for changes stands until it is dismissed, or its own author approves the present change. */
function findRequestForChanges(situation: Situation, head: string): Review | undefined {
  const { reviews } = wholeTimeline(situation);
  const approvals = listApprovals(situation, head);
  return standingReviews(situation)
    .filter(({ state, author }) => state !== 'dismissed' && isTrusted(situation, author))
    .flatMap(
      ({ author }) =>
        reviews.findLast((one) => one.state === 'changes_requested' && sameActor(one.author, author)) ?? [],
    )
    .find(({ author, at }) => !approvals.some((one) => sameActor(one, author) && notBefore(one.at, at)));
}

/** The labels that a thread has once we have taken off those of a stop that was lifted. */
export function standingLabels(situation: Situation): string[] {
  const leaving = pendingWrites(situation.index).flatMap((write) =>
    write.type === 'remove_label' && write.item === situation.item.number ? [write.label] : [],
  );
  const { item, pull, parent, timeline, self } = situation;
  const isLeaving = (label: string): boolean => {
    const event = lastLabelEvent(timeline, label);
    return hasLabel(leaving, label) && (event?.action !== 'added' || sameActor(event.actor, self));
  };
  const onPull = pull && pull.number !== item.number ? pull.labels : [];
  const inherited = parent ? standingLabels(parent) : [];
  return [...item.labels.filter((label) => !isLeaving(label)), ...onPull, ...inherited];
}

/** A hold that a person has asked for outright, by a label or in words. */
export function findOpenHold(situation: Situation): string | undefined {
  const label = standingLabels(situation).find((name) => isHoldLabel(situation.policy, name));
  if (label)
    return `The label \`${label}\`${placeLabel(situation, label)} holds it. A maintainer can remove the label.`;
  return findSpokenHold(situation);
}

/** Why a person is holding the merge, and how that ends. */
export function findHold(situation: Situation, head: string, edits: Edits): string | undefined {
  const open = findOpenHold(situation);
  if (open) return open;

  const remark = standingRemark(situation, head, edits);
  if (remark) {
    const what = `${remark.place === 'edit' ? 'An' : 'A'} ${remark.place} by ${remark.by.login}`;
    return `${what} holds it, so it waits for a maintainer's approval. ${instruct(situation, `approve ${shortSha(head)}`)}, or \`ok to merge\` on a line of its own.`;
  }
  const objection = findRequestForChanges(situation, head);
  if (!objection) return undefined;
  return `${objection.author.login} requested changes. It merges once they approve ${shortSha(head)}, or the review is dismissed.`;
}
