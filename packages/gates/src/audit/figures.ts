import { type History, sumSpend } from '../log/history.ts';
import type { LogIndex } from '../log/log-index.ts';
import { is } from '../log/record.ts';
import { MINUTES_A_DAY, minutesBefore, minutesBetween, notBefore } from '../time.ts';
import { buildReport, LASTING_KINDS, type Report } from './report.ts';
import type { Revert } from './reverts.ts';
import { listMergedChanges } from './reverts.ts';
import { measureTrust, type Trust } from './trust.ts';

/** The figures behind the charts of the dashboard and of `report --html`. */

export interface Figures {
  report: Report;
  /** One for each day of the period, oldest first. */
  days: { day: string; usdCents: number }[];
  /** From the first run on a change to its merge, for each merge of the period. In rising order. */
  minutesToMerge: number[];
  trust: Trust;
}

/** What the figures need of the time before their period. */
export const FIGURES_KINDS = [...LASTING_KINDS, 'publish', 'dispatch/admitted', 'close'] as const;

function measureMerges(records: History, since: string): number[] {
  const began = new Map<number | null, string>();
  const minutes: number[] = [];
  const merges = new Set(listMergedChanges(records));
  for (const record of records) {
    const { issue, created_at: at } = record;
    const begins = is(record, 'publish') || (is(record, 'dispatch/admitted') && record.detail.assignment.proposal);
    if (begins && !began.has(issue)) began.set(issue, at);
    if (merges.has(record) && notBefore(at, since)) minutes.push(minutesBetween(began.get(issue) ?? at, at));
    if (is(record, 'close')) began.delete(issue);
  }
  return minutes.sort((one, other) => one - other);
}

export function measureFigures(
  records: History,
  index: LogIndex,
  reverts: readonly Revert[],
  now: string,
  dayCount: number,
): Figures {
  const since = minutesBefore(now, dayCount * MINUTES_A_DAY);
  const days = new Map(
    Array.from({ length: dayCount + 1 }, (_, at) => [
      minutesBefore(now, (dayCount - at) * MINUTES_A_DAY).slice(0, 10),
      0,
    ]),
  );
  for (const record of records.filter(({ created_at }) => notBefore(created_at, since))) {
    const day = record.created_at.slice(0, 10);
    days.set(day, (days.get(day) ?? 0) + sumSpend([record]));
  }
  return {
    report: buildReport(records, index, since, now, reverts),
    days: [...days].map(([day, usdCents]) => ({ day, usdCents })),
    minutesToMerge: measureMerges(records, since),
    trust: measureTrust(records, reverts),
  };
}
