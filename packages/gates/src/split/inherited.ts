/** What a part has from the issue that it belongs to: its trust, its holds and its budget. */

import { passesIntake } from '../admit/intake.ts';
import { holdSignal } from '../merge/remarks.ts';
import { isMaintainer, isTrusted, type Situation, type World } from '../situation.ts';
import { proposerRuns } from '../thread/state/runs.ts';
import { findPart, findPresentPart } from './splits.ts';

/**
 * Whether the parts of this issue may be worked on. Their trust comes from the whole issue, and not from our account
 * having filed them.
 */
export function isAuthorised(parent: Situation): boolean {
  const { index, item, state } = parent;
  const wasAskedFor = proposerRuns(state).some(({ detail }) => detail.assignment.request.cause === 'person');
  return wasAskedFor || !!index.splits[item.number]?.isAuthorised || passesIntake(parent);
}

/** A maintainer's "do not merge" on the whole issue holds every part, until an "ok to merge" there. */
export function findSpokenHold({ parent }: Situation): string | undefined {
  const last = parent?.timeline.comments.findLast(({ author, body }) => {
    const signal = holdSignal(body);
    return signal === 'hold' ? isTrusted(parent, author) : signal === 'release' && isMaintainer(parent, author);
  });
  if (!last || holdSignal(last.body) !== 'hold') return undefined;
  return `${last.author.login} holds #${last.item}, of which this is a part. A maintainer can write \`ok to merge\` there.`;
}

export function findEarlierPart({ index, item }: Situation): string | undefined {
  const { split, position = 0 } = findPart(index, item.number) ?? {};
  const present = split && findPresentPart(split);
  if (!present || split.parts.indexOf(present) + 1 >= position) return undefined;
  return `${present.item === undefined ? 'An earlier part' : `#${present.item}`} has to merge first.`;
}

/** What is left of the one budget of all parts. Undefined for an item that is no part. */
export function findCentsLeft(
  { index, policy }: Pick<World, 'index' | 'policy'>,
  item: number | null,
): number | undefined {
  const { split } = findPart(index, item) ?? {};
  if (!split) return undefined;
  const underWay = index.runs.filter((run) => split.parts.some((part) => part.item === run.item));
  const reserved = underWay.reduce((sum, run) => sum + (run.item === item ? 0 : (run.reserved ?? 0)), 0);
  return Math.floor(policy.budget.max_split_usd_cents - split.spentCents - reserved);
}
