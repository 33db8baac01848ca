/** Questions about records, which are in log order. The gates ask a thread's folded state instead. */
import type { Landed } from './kinds.ts';
import { type DecisionRecord, is, type Kind, type Stage } from './record.ts';

export type History = readonly DecisionRecord[];

export function ofKind<K extends Kind | Stage>(history: History, ...kinds: K[]): DecisionRecord<K>[] {
  return history.filter((record) => is(record, ...kinds));
}

export function findLast<K extends Kind | Stage>(history: History, ...kinds: K[]): DecisionRecord<K> | undefined {
  return history.findLast((record) => is(record, ...kinds));
}

/** The id of the admission whose run the record ends. */
export function endedAdmission({ detail }: DecisionRecord): string | undefined {
  return 'ends' in detail ? detail.ends : undefined;
}

export function countRecords(history: History, ...kinds: (Kind | Stage)[]): number {
  return history.filter((record) => is(record, ...kinds)).length;
}

export function toLanded(record: DecisionRecord | undefined): Landed | undefined {
  if (!record || !is(record, 'merge_gate/merged')) return undefined;
  const { issue: item, pr, subject, detail } = record;
  return item && pr && subject.head_sha && detail.merge_sha
    ? { item, pr, head: subject.head_sha, sha: detail.merge_sha }
    : undefined;
}

/** Whether this stop waits for an approval that only the level asks for, as it does for every change. */
export function isRoutineApproval(record: DecisionRecord): boolean {
  return is(record, 'escalation/human-required') && (record.detail.isRoutine ?? record.detail.awaits === 'approval');
}

/** Drops each record whose reason the next one repeats, for showing to a reader. */
export function withoutEchoes(records: History): History {
  return records.filter(
    (record, at) => record.reason !== records[at + 1]?.reason || record.issue !== records[at + 1]?.issue,
  );
}

export function asksForStatus(record: DecisionRecord): boolean {
  return (
    (is(record, 'dispatch/admitted') && !!record.detail.assignment.proposal) ||
    record.effects.some(({ type }) => type === 'status_comment')
  );
}

export function sumSpend(records: History): number {
  return records.reduce((cents, { detail }) => cents + (('spend' in detail && detail.spend?.usd_cents) || 0), 0);
}
