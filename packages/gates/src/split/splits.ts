/** The part of the index that follows split issues. */

import { sumSpend } from '../log/history.ts';
import { type LogIndex, type Part, type Split, setLive } from '../log/log-index.ts';
import { type DecisionRecord, is } from '../log/record.ts';

export interface PartOf {
  parent: number;
  split: Split;
  part: Part;
  /** From 1. */
  position: number;
}

export function findPart({ splits }: LogIndex, item: number | null): PartOf | undefined {
  for (const [parent, split] of Object.entries(splits)) {
    const part = split.parts.find((one) => one.item === item);
    if (part) return { parent: Number(parent), split, part, position: split.parts.indexOf(part) + 1 };
  }
  return undefined;
}

/** The part whose turn it is. Undefined after the last. */
export function findPresentPart({ parts }: Split): Part | undefined {
  return parts.find(({ state }) => state === 'open' || state === 'closed');
}

/** The threads that may move when this one does. */
export function listRelatives(index: LogIndex, item: number): number[] {
  const parent = findPart(index, item)?.parent;
  const split = index.splits[parent ?? item];
  if (!split) return [];
  const underWay = split.parts.filter((part) => part === findPresentPart(split) || index.live.includes(part.item ?? 0));
  return [parent ?? [], underWay.flatMap((part) => part.item ?? [])].flat();
}

function foldParent(index: LogIndex, record: DecisionRecord, item: number): void {
  if (is(record, 'pm_triage/split') && record.detail.parts) {
    index.splits[item] = { parts: record.detail.parts.map((title) => ({ title, state: 'open' })), spentCents: 0 };
    setLive(index, item, true);
  }
  const split = index.splits[item];
  if (!split) return;
  if (is(record, 'split/authorised')) split.isAuthorised = true;
  if (is(record, 'control/cleared'))
    for (const part of split.parts) if (part.state === 'closed') part.state = 'skipped';
  if (is(record, 'split/dissolved', 'close')) delete index.splits[item];
}

export function foldSplits(index: LogIndex, record: DecisionRecord, item: number): void {
  foldParent(index, record, item);
  const filed = is(record, 'split/filed') && index.splits[record.detail.parent]?.parts[record.detail.position - 1];
  if (filed) Object.assign(filed, { item, state: 'open' });
  const { split, part } = findPart(index, item) ?? {};
  if (!split || !part) return;
  split.spentCents += sumSpend([record]);
  if (is(record, 'merge_gate/merged')) part.state = 'merged';
  if (is(record, 'revert/requested') || (is(record, 'dispatch/admitted') && record.detail.assignment.proposal))
    part.state = 'open';
  if (is(record, 'close/closed') && part.state === 'open') part.state = 'closed';
}
