/** Questions about one thread's records, which are in log order. */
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

export function after(history: History, record: DecisionRecord | undefined): History {
  return history.filter(({ seq }) => seq > (record?.seq ?? 0));
}

export function about(history: History, head: string): History {
  return history.filter((record) => record.subject.head_sha === head);
}

/** What happened since a person last restarted the work. */
export function sinceRestart(history: History): History {
  return after(history, findLast(history, 'control/cleared', 'close'));
}

export function currentStop(history: History): DecisionRecord<'escalation'> | undefined {
  return findLast(sinceRestart(history), 'escalation');
}

/** Every develop run since the last reset counts, unless a review asked for it or its attempt was given back. */
export function attemptsUsed(history: History): number {
  return after(history, findLast(history, 'control/reset'))
    .filter((record) => record.attempt !== null)
    .reduce((used, record) => {
      if (is(record, 'dispatch/released')) return Math.max(0, used - 1);
      return is(record, 'dispatch/admitted') ? used + 1 : used;
    }, 0);
}

/** What happened since the last proposal was merged or closed. */
export function sinceClose(history: History): History {
  return after(history, findLast(history, 'close'));
}

/** The record of the unpublished work that the next attempt takes up. */
export function keptWork(history: History): DecisionRecord<'notice/kept'> | undefined {
  // A person's push, or the base that is merged in, does not take its place.
  const own = history.filter((record) => !is(record, 'publish/adopted', 'publish/updated'));
  return ofKind(after(sinceClose(history), lastPublication(own)), 'notice/kept').findLast(({ detail }) => detail.kept);
}

/** The record of the newest head that we published or that a maintainer had us adopt. */
export function lastPublication(history: History): DecisionRecord | undefined {
  const withdrawn = history.filter((record) => is(record, 'publish/rejected')).flatMap((record) => record.supersedes);
  return sinceClose(history).findLast(
    (record) =>
      is(record, 'publish/accepted', 'publish/opened', 'publish/updated', 'publish/adopted') &&
      !withdrawn.includes(record.id),
  );
}

/** A head, and the earlier ones that hold the same change on an older base. Newest first. */
export function sameHeads(history: History, head: string): string[] {
  const update = findLast(about(history, head), 'publish/updated');
  return [head, ...(update?.detail.same ? sameHeads(history, update.detail.previous) : [])];
}

/** What is on record about a head's change, on whichever base. */
export function aboutChange(history: History, head: string): History {
  const heads = sameHeads(history, head);
  return history.filter(({ subject }) => heads.includes(subject.head_sha ?? ''));
}

export function toLanded(record: DecisionRecord | undefined): Landed | undefined {
  if (!record || !is(record, 'merge_gate/merged')) return undefined;
  const { issue: item, pr, subject, detail } = record;
  return item && pr && subject.head_sha && detail.merge_sha
    ? { item, pr, head: subject.head_sha, sha: detail.merge_sha }
    : undefined;
}

/** The newest review of a head's change. A failing one is earned anew once a person has restarted the work. */
export function standingVerdict(history: History, head: string): DecisionRecord<'review'> | undefined {
  const verdict = findLast(aboutChange(history, head), 'review');
  if (!verdict) return undefined;
  const passed = verdict.decision === 'pass' && verdict.risk === 'low';
  return passed || sinceRestart(history).includes(verdict) ? verdict : undefined;
}

/** The admissions of the runs that could propose a change. */
export function proposerRuns(history: History): DecisionRecord<'dispatch/admitted'>[] {
  return ofKind(history, 'dispatch/admitted').filter(({ detail }) => detail.assignment.proposal);
}

/** The level alone asks for it, as it does for every change. */
export function isRoutineApproval(record: DecisionRecord): boolean {
  return is(record, 'escalation/human-required') && record.detail.awaits === 'approval';
}

/** For a reader: without a record whose reason the next one gives again. */
export function withoutEchoes(records: History): History {
  return records.filter(
    (record, at) => record.reason !== records[at + 1]?.reason || record.issue !== records[at + 1]?.issue,
  );
}

/** The records of the newest round of checks on a head, from its request on. */
export function checkRound(history: History, head: string): History {
  const records = about(history, head).filter((entry) => is(entry, 'ci'));
  const requested = findLast(records, 'ci/requested');
  return requested ? [requested, ...after(records, requested)] : [];
}
