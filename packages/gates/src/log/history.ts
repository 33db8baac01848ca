/** Questions about one thread's records, which are in log order. */
import { type DecisionRecord, is, type Kind, type Stage } from './record.ts';

export type History = readonly DecisionRecord[];

export function lastOf(history: History, ...kinds: (Kind | Stage)[]): DecisionRecord | undefined {
  return history.findLast((record) => is(record, ...kinds));
}

export function countOf(history: History, ...kinds: (Kind | Stage)[]): number {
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
  return after(history, lastOf(history, 'control/cleared', 'close'));
}

export function currentStop(history: History): DecisionRecord | undefined {
  return lastOf(sinceRestart(history), 'escalation');
}

/** Every admitted develop run counts, whatever started it, unless it was released before its model could run. */
export function attemptsUsed(history: History): number {
  const attempts = history.filter((record) => record.attempt !== null);
  return countOf(attempts, 'dispatch/admitted') - countOf(attempts, 'dispatch/released');
}

/** The record of the newest head that we published or that a maintainer had us adopt. */
export function lastPublication(history: History): DecisionRecord | undefined {
  const withdrawn = history.filter((record) => is(record, 'publish/rejected')).flatMap((record) => record.supersedes);
  return after(history, lastOf(history, 'close')).findLast(
    (record) =>
      is(record, 'publish/accepted', 'publish/opened', 'publish/updated', 'publish/adopted') &&
      !withdrawn.includes(record.id),
  );
}

/** The newest verdict on a head. A failing one is earned anew once a person has restarted the work. */
export function standingVerdict(
  history: History,
  head: string,
  ...kinds: (Kind | Stage)[]
): DecisionRecord | undefined {
  const verdict = lastOf(about(history, head), ...kinds);
  if (!verdict) return undefined;
  const passed = is(verdict, 'ci/passed') || (is(verdict, 'review/pass') && verdict.risk === 'low');
  return passed || sinceRestart(history).includes(verdict) ? verdict : undefined;
}
