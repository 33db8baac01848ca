/** What has been published on a thread, over all its proposals, and what became of it. */

import { listCited } from '../../log/citations.ts';
import { type DecisionRecord, is } from '../../log/record.ts';
import type { ProposalState } from './proposal.ts';

export interface Merge {
  record: DecisionRecord<'merge_gate/merged'>;
  /** The last head that we made for the merged proposal, and the tip that its first change was made on. */
  pushed: string | null | undefined;
  base: string | undefined;
}

export interface BranchState {
  /** The numbers of the thread's pull requests. The one that a record named most recently comes last. */
  pulls: number[];
  /** The newest record of publishing, and the agent of the newest one that has an agent. */
  last?: DecisionRecord<'publish'>;
  publisher?: string;
  opened?: DecisionRecord<'publish/opened'>;
  accepted: DecisionRecord<'publish/accepted'>[];
  /** Whether a conflict with the base was met since the last change was accepted. */
  hasConflict?: boolean;
  /** How often the base was merged in since the last change was accepted, or since a restart. */
  updates: number;
  /** When something was last published, or a command given. */
  touchedAt?: string;
  /** The pull requests that we have asked to close since `touchedAt`. */
  withdrawn: number[];
  /** Whether the merge gate has ever passed a head, and whether auto-merge is on by the record. */
  wasCleared?: boolean;
  isArmed?: boolean;
  merges: Merge[];
  reverts: DecisionRecord<'revert'>[];
}

export function noBranch(): BranchState {
  return { pulls: [], accepted: [], updates: 0, withdrawn: [], merges: [], reverts: [] };
}

function foldPublishing(branch: BranchState, record: DecisionRecord<'publish'>): void {
  branch.last = record;
  branch.publisher = record.agent ?? branch.publisher;
  if (record.decision === 'opened') branch.opened = record;
  if (record.decision === 'updated') branch.updates += 1;
  if (record.decision !== 'accepted') return;
  branch.accepted.push(record);
  branch.hasConflict = false;
  branch.updates = 0;
}

export function foldBranch(branch: BranchState, record: DecisionRecord, proposal: ProposalState): void {
  const { pr } = record;
  if (pr !== null) branch.pulls = [...branch.pulls.filter((other) => other !== pr), pr];
  if (is(record, 'publish')) foldPublishing(branch, record);
  if (is(record, 'publish', 'control')) Object.assign(branch, { touchedAt: record.created_at, withdrawn: [] });
  if (is(record, 'notice/informed')) branch.withdrawn.push(...listCited(record, 'withdrawn').map(Number));
  if (is(record, 'control/cleared')) branch.updates = 0;
  if (is(record, 'escalation/merge-conflict', 'merge_gate/conflict')) branch.hasConflict = true;
  if (is(record, 'merge_gate/approved')) branch.wasCleared = true;
  if (is(record, 'merge_gate/armed', 'merge_gate/disarmed')) branch.isArmed = record.decision === 'armed';
  if (is(record, 'revert')) branch.reverts.push(record);
  if (!is(record, 'merge_gate/merged')) return;
  const origin = proposal.runs.findLast(({ detail }) => detail.assignment.proposal?.fresh);
  branch.merges.push({ record, pushed: proposal.pushed, base: origin?.detail.assignment.base });
}
