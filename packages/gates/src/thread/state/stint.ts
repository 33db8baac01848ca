/** A stint is the work since a person last restarted it. Retries are counted within one, and a stop ends it. */

import type { CounterExample } from '../../log/kinds.ts';
import { type DecisionRecord, is } from '../../log/record.ts';

export interface Stint {
  /** The place in the log after which it began. */
  after: number;
  /** When a person began it. */
  since?: string | undefined;
  stop?: DecisionRecord<'escalation'>;
  dispatches: DecisionRecord<'dispatch'>[];
  /** How the proposers' runs ended, and the others that failed or were set aside. */
  endings: DecisionRecord<'develop' | 'run/failed' | 'run/discarded'>[];
  /** The checks and the reviews that sent a change back. */
  failures: DecisionRecord<'ci/failed' | 'review/develop_retry'>[];
  /** A head for each time that it was put into the merge queue. */
  queuedHeads: (string | null)[];
  /** The heads whose conflict went to the proposer. */
  conflictedHeads: (string | null)[];
}

export function newStint(after: number, since?: string): Stint {
  return { after, since, dispatches: [], endings: [], failures: [], queuedHeads: [], conflictedHeads: [] };
}

export function foldStint(stint: Stint, record: DecisionRecord): void {
  if (is(record, 'escalation')) stint.stop = record;
  if (is(record, 'dispatch')) stint.dispatches.push(record);
  if (is(record, 'develop', 'run/failed', 'run/discarded')) stint.endings.push(record);
  if (is(record, 'ci/failed', 'review/develop_retry')) stint.failures.push(record);
  if (is(record, 'merge_gate/armed') && record.detail.queued) stint.queuedHeads.push(record.subject.head_sha);
  if (is(record, 'merge_gate/conflict')) stint.conflictedHeads.push(record.subject.head_sha);
}

/** The tests that each version must pass. A maintainer who restarts the work frees it of them, since one may be wrong. */
export function listCounterExamples({ failures }: Stint): CounterExample[] {
  const all = failures.flatMap(({ detail }) => ('counterExample' in detail && detail.counterExample) || []);
  return [...new Map(all.map((example) => [example.path, example])).values()];
}
