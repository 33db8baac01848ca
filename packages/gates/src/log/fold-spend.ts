/** The part of the index that counts the day's spend. Whatever has not reported its cost is charged its whole budget. */

import { MINUTES_A_DAY, minutesBefore } from '../time.ts';
import type { RunIdentity } from '../writes/write.ts';
import type { ActiveRun, LogIndex } from './log-index.ts';
import { type DecisionRecord, is } from './record.ts';

/** How long a charge waits for its true cost. No job lives longer, so no report can come later. */
const UNSETTLED_DAYS = 35;

export function nameMeter({ id, attempt }: RunIdentity): string {
  return `${id}/${attempt}`;
}

function charge(index: LogIndex, day: string, cents: number): void {
  const { spent = { day, cents: 0 } } = index;
  if (spent.day <= day) index.spent = { day, cents: (spent.day === day ? spent.cents : 0) + cents };
}

function chargeInFull(index: LogIndex, meter: string, time: string, cents: number): void {
  const [day, oldest] = [time.slice(0, 10), minutesBefore(time, UNSETTLED_DAYS * MINUTES_A_DAY)];
  const recent = Object.entries(index.unsettled ?? {}).filter(([, earlier]) => earlier.day >= oldest);
  index.unsettled = { ...Object.fromEntries(recent), [meter]: { day, cents } };
  charge(index, day, cents);
}

/** Adds a record's cost to the day's spend. `ended` is the run that the record ends. */
export function foldSpend(index: LogIndex, record: DecisionRecord, ended: ActiveRun | undefined): void {
  const spend = 'spend' in record.detail ? record.detail.spend : undefined;
  if (ended?.reserved !== undefined && !is(record, 'dispatch/released')) {
    if (spend) charge(index, ended.startedAt.slice(0, 10), spend.usd_cents);
    else chargeInFull(index, nameMeter(ended.run), ended.startedAt, ended.reserved);
  }
  if (!is(record, 'notice/informed') || record.detail.meter === undefined) return;
  const { meter, reserved } = record.detail;
  if (reserved !== undefined) chargeInFull(index, meter, record.created_at, reserved);
  const charged = index.unsettled?.[meter];
  if (!spend || !charged) return;
  charge(index, charged.day, spend.usd_cents - charged.cents);
  delete index.unsettled?.[meter];
}
