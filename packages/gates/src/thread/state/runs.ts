/** The runs that were asked for on a thread, and what they have used. */

import { endedAdmission, sumSpend } from '../../log/history.ts';
import { type DecisionRecord, is } from '../../log/record.ts';

export interface RunsState {
  last?: DecisionRecord<'dispatch'>;
  requested: DecisionRecord<'dispatch/requested'>[];
  queued?: DecisionRecord<'dispatch/queued'>;
  admitted: DecisionRecord<'dispatch/admitted'>[];
  /** By the id of an admission: the record that ended its run. */
  ends: Map<string, DecisionRecord>;
  /** The times at which a maintainer asked for a run, and so vouched for the item's text. */
  vouchedAt: string[];
  /** Every develop run since the last reset counts, unless a review asked for it or its attempt was given back. */
  attemptsUsed: number;
  hasAttempt: boolean;
  spentCents: number;
}

export function noRuns(): RunsState {
  return {
    requested: [],
    admitted: [],
    ends: new Map(),
    vouchedAt: [],
    attemptsUsed: 0,
    hasAttempt: false,
    spentCents: 0,
  };
}

function countAttempts(used: number, record: DecisionRecord): number {
  if (is(record, 'control/reset')) return 0;
  if (record.attempt === null) return used;
  if (is(record, 'dispatch/released')) return Math.max(0, used - 1);
  return is(record, 'dispatch/admitted') ? used + 1 : used;
}

function foldDispatch(runs: RunsState, record: DecisionRecord<'dispatch'>): void {
  runs.last = record;
  if (record.decision === 'released') return;
  if (is(record, 'dispatch/requested')) runs.requested.push(record);
  if (is(record, 'dispatch/queued')) runs.queued = record;
  if (record.decision === 'admitted') runs.admitted.push(record);
  const request = record.decision === 'admitted' ? record.detail.assignment.request : record.detail.request;
  if (request?.cause === 'person') runs.vouchedAt.push(request.at);
}

export function foldRuns(runs: RunsState, record: DecisionRecord): void {
  const ended = endedAdmission(record);
  if (ended && !runs.ends.has(ended)) runs.ends.set(ended, record);
  if (is(record, 'dispatch')) foldDispatch(runs, record);
  if (is(record, 'split/authorised')) runs.vouchedAt.push(record.detail.at);
  runs.attemptsUsed = countAttempts(runs.attemptsUsed, record);
  runs.hasAttempt ||= record.attempt !== null;
  runs.spentCents += sumSpend([record]);
}

/** The admissions of the runs that could propose a change. */
export function proposerRuns({ runs }: { runs: RunsState }): DecisionRecord<'dispatch/admitted'>[] {
  return runs.admitted.filter(({ detail }) => detail.assignment.proposal);
}
