import { toLanded } from './history.ts';
import type { LogIndex } from './log-index.ts';
import { findProposal } from './log-index.ts';
import type { DecisionRecord } from './record.ts';
import { is } from './record.ts';

/** The part of the index that is about the default branch: who merges next, and whether it is green. */

/** How many recent merges are kept as suspects. Each costs up to three runs of the checks when the branch fails. */
const MAX_SUSPECTS = 5;

/**
 * Whether this record takes its proposal out of the line to merge. A proposal that waits for a person, an agent or the
 * host must not hold up the others.
 */
function leavesLine(record: DecisionRecord): boolean {
  return is(
    record,
    'close',
    'escalation',
    'dispatch',
    'ci/failed',
    'notice/faulted',
    'merge_gate/blocked',
    'merge_gate/armed',
    'merge_gate/left_line',
  );
}

function foldLine(index: LogIndex, record: DecisionRecord, item: number): void {
  if (leavesLine(record)) index.line = index.line.filter((other) => other !== item);
  else if (is(record, 'merge_gate/in_line', 'merge_gate/approved') && !index.line.includes(item)) index.line.push(item);
}

function foldDefaultBranch({ defaultBranch: branch }: LogIndex, record: DecisionRecord<'default_branch'>): void {
  const sha = record.subject.head_sha ?? '';
  if (record.decision === 'reported') {
    branch.reported = sha;
    return;
  }
  if (record.decision === 'watched') {
    const merges = record.detail.merges.map((merge) => ({ ...merge, at: record.created_at }));
    branch.watched = [...(branch.watched ?? []), ...merges].slice(-MAX_SUSPECTS);
    return;
  }
  const { checking } = branch;
  if (record.decision === 'requested') {
    branch.checking = {
      sha,
      since: record.created_at,
      suspects: record.detail.suspects,
      deaths: checking?.deaths ?? 0,
    };
    branch.unchecked = [];
    return;
  }
  if (record.decision === 'unchecked' && record.detail.again && checking) {
    branch.checking = { ...checking, deaths: (checking.deaths ?? 0) + 1, isVacant: true };
    return;
  }
  if (checking?.sha === sha) branch.checking = undefined;
  branch.checked = sha;
  if (record.decision === 'unchecked') {
    branch.setupFailedAt &&= record.created_at;
    return;
  }
  branch.isRed = record.decision === 'failed';
  branch.setupFailedAt = record.decision === 'failed' && record.detail.inSetup ? record.created_at : undefined;
}

function isAskedByPerson(record: DecisionRecord): boolean {
  return is(record, 'control/accepted') || (is(record, 'dispatch/queued') && record.detail.request.cause === 'person');
}

export function foldLanding(index: LogIndex, record: DecisionRecord): void {
  const { issue: item } = record;
  if (is(record, 'default_branch')) foldDefaultBranch(index, record);
  if (is(record, 'control/unsuspended')) index.suspendedBy = undefined;
  // Check a failing set-up again when a maintainer asks for work, since they may have mended it outside the repository.
  if (index.defaultBranch.setupFailedAt && isAskedByPerson(record)) index.defaultBranch.checked = undefined;
  if (item === null) return;
  foldLine(index, record, item);
  if (is(record, 'control/suspended')) index.suspendedBy = item;
  const landed = toLanded(record);
  if (!landed) return;
  const merge = findProposal(index, item)?.reverts ? { ...landed, isRevert: true } : landed;
  index.defaultBranch.unchecked = [...index.defaultBranch.unchecked, merge].slice(-MAX_SUSPECTS);
}
