/** What is on record about each commit that was proposed. A check or a review counts for its own commit alone. */

import { type DecisionRecord, is } from '../../log/record.ts';

/** One round of checks, from its request on. */
export interface CheckRound {
  request: DecisionRecord<'ci/requested'>;
  /** How `ci.commands` ended. */
  commands?: DecisionRecord<'ci/commands_passed' | 'ci/commands_failed'>;
  /** The runs of `ci.workflows` that count. */
  workflows: { file: string; run: string }[];
  /** The workflows that failed, and were run once more. */
  repeated?: string[];
  verdict?: DecisionRecord<'ci/passed' | 'ci/failed'>;
}

export interface HeadState {
  /** The first record about this head. */
  first?: DecisionRecord;
  /** The earlier head that holds the same change, on an older base. */
  sameAs?: string | undefined;
  round?: CheckRound;
  /** The newest verdict of any round. */
  checks?: DecisionRecord<'ci/passed' | 'ci/failed'>;
  proved?: DecisionRecord<'ci/commands_passed'>;
  /** Why its checks are called flaky. */
  flaky?: string;
  review?: DecisionRecord<'review'>;
  /** The merge gate's last word. */
  gate?: DecisionRecord<'merge_gate'>;
  wasSentBackForTest?: boolean;
  wasAdopted?: boolean;
  /** The place in the log at which a maintainer's approval last took the place of a low-risk pass. */
  overruledAt?: number;
  wasCleared?: boolean;
}

export interface Heads {
  heads: Map<string, HeadState>;
}

function foldRound(round: CheckRound, record: DecisionRecord): void {
  if (is(record, 'ci/commands_passed', 'ci/commands_failed')) round.commands = record;
  if (is(record, 'ci/passed', 'ci/failed')) round.verdict = record;
  if (is(record, 'ci/started')) round.workflows.push(record.detail.workflow);
  if (!is(record, 'ci/repeated')) return;
  round.repeated = record.detail.files;
  round.workflows = round.workflows.filter(({ file }) => !record.detail.files.includes(file));
}

export function foldHead({ heads }: Heads, record: DecisionRecord): void {
  const sha = record.subject.head_sha;
  if (sha === null) return;
  const head = heads.get(sha) ?? { first: record };
  heads.set(sha, head);
  if (is(record, 'publish/updated')) head.sameAs = record.detail.same ? record.detail.previous : undefined;
  if (is(record, 'publish/adopted')) head.wasAdopted = true;
  if (is(record, 'ci/requested')) head.round = { request: record, workflows: [] };
  else if (head.round) foldRound(head.round, record);
  if (is(record, 'ci/passed', 'ci/failed')) head.checks = record;
  if (is(record, 'ci/commands_passed') && record.detail.proof) head.proved = record;
  if (is(record, 'ci/flaky')) head.flaky = record.reason;
  if (is(record, 'ci/unproven')) head.wasSentBackForTest = true;
  if (is(record, 'review')) head.review = record;
  if (is(record, 'control/overruled')) head.overruledAt = record.seq;
  if (is(record, 'merge_gate')) head.gate = record;
  if (is(record, 'merge_gate/approved')) head.wasCleared = true;
}

export function findHead({ heads }: Heads, sha: string): HeadState {
  return heads.get(sha) ?? {};
}

/** A head, and the earlier ones that hold the same change on an older base. Newest first. */
export function sameHeads(state: Heads, sha: string): string[] {
  const { sameAs } = findHead(state, sha);
  return [sha, ...(sameAs ? sameHeads(state, sameAs) : [])];
}

export function newest<R extends { seq: number }>(...records: (R | undefined)[]): R | undefined {
  return records.reduce((latest, record) => (record && record.seq > (latest?.seq ?? 0) ? record : latest), undefined);
}

/** What is on record about a head's change, on whichever base. */
export function findChange(state: Heads, sha: string): Pick<HeadState, 'first' | 'checks' | 'proved' | 'review'> {
  const heads = sameHeads(state, sha).map((one) => findHead(state, one));
  return {
    first: heads.flatMap(({ first }) => first ?? []).sort((one, other) => one.seq - other.seq)[0],
    checks: newest(...heads.map(({ checks }) => checks)),
    proved: newest(...heads.map(({ proved }) => proved)),
    review: newest(...heads.map(({ review }) => review)),
  };
}
