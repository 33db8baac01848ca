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

/** Every develop run since the last reset counts, whatever started it, unless its attempt was given back. */
export function attemptsUsed(history: History): number {
  return after(history, lastOf(history, 'control/reset'))
    .filter((record) => record.attempt !== null)
    .reduce((used, record) => {
      if (is(record, 'dispatch/released')) return Math.max(0, used - 1);
      return is(record, 'dispatch/admitted') ? used + 1 : used;
    }, 0);
}

/** What happened since the last proposal was merged or closed. */
export function sinceClose(history: History): History {
  return after(history, lastOf(history, 'close'));
}

/** The record of the unpublished work that the next attempt takes up. */
export function keptWork(history: History): DecisionRecord | undefined {
  return after(sinceClose(history), lastPublication(history)).findLast(({ detail }) => detail.kept);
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
