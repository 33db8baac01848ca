import { clipMiddle, oneLine } from '../text/format.ts';
import { listCited } from './citations.ts';
import type { LogIndex } from './log-index.ts';
import type { DecisionRecord } from './record.ts';
import { is } from './record.ts';

/** The part of the index that remembers a little of the past, so that the dashboard and the prompts need no history. */

const KEPT = { merges: 10, declined: 20, flaky: 5, days: 31 };

export function showsFlakyCheck(record: DecisionRecord): boolean {
  return is(record, 'ci/flaky') || (is(record, 'default_branch/passed') && record.evidence.length > 0);
}

export function foldRecent(index: LogIndex, record: DecisionRecord): void {
  const { issue: item, pr, created_at: at, detail } = record;
  const day = at.slice(0, 10);
  if ('spend' in detail && detail.spend) {
    const days = { ...index.centsByDay, [day]: (index.centsByDay[day] ?? 0) + detail.spend.usd_cents };
    index.centsByDay = Object.fromEntries(Object.entries(days).slice(-KEPT.days));
  }
  if (record.effects.some((write) => write.type === 'create_issue' && /^(?:found|alert):/.test(write.marker ?? '')))
    index.findingsFiled = { day, count: (index.findingsFiled.day === day ? index.findingsFiled.count : 0) + 1 };
  if (is(record, 'close') && record.detail.declined)
    index.declined = [...index.declined, record.detail.declined].slice(-KEPT.declined);
  if (showsFlakyCheck(record)) {
    const log = clipMiddle(listCited(record, 'log').join('\n'), 1500);
    index.flaky = [...index.flaky, { at, reason: record.reason, log }].slice(-KEPT.flaky);
  }
  if (item === null) return;
  if (is(record, 'merge_gate/merged') && pr !== null)
    index.merged = [...index.merged, { item, pr, at }].slice(-KEPT.merges);
  if (is(record, 'merge_gate/blocked')) index.holds[item] = oneLine(record.reason, 300);
  else if (is(record, 'merge_gate', 'publish', 'close', 'escalation', 'dispatch')) delete index.holds[item];
}
