import { revertLandedDrafts } from '../default-branch/revert.ts';
import type { Pull } from '../facts.ts';
import type { Effect } from '../log/effect.ts';
import { about, currentStop, findLast, lastPublication } from '../log/history.ts';
import { findProposal, type LogIndex } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { developerName } from '../rules/roles.ts';
import { type Situation, threadFields } from '../situation.ts';
import { instruct } from '../text/advice.ts';
import { shortSha } from '../text/format.ts';
import { stopThread, unlabelStop } from './stops.ts';

function tidyUp(situation: Situation, pull: Pull): Effect[] {
  const stop = currentStop(situation.history);
  // A branch that holds a person's commits is theirs to delete.
  const ours = lastPublication(situation.history)?.subject.head_sha === pull.headSha;
  return [
    ...(stop ? unlabelStop(situation, stop) : []),
    ...(ours || pull.state === 'merged'
      ? [{ type: 'delete_branch' as const, branch: pull.branch, expected: pull.headSha }]
      : []),
  ];
}

/** A bot's merge closes no issue and starts no workflow, so both are done here. */
export function closeMerged(situation: Situation, pull: Pull): Draft[] {
  const { item, history, policy, defaultBranch } = situation;
  const head = pull.headSha;
  const byGate = policy.merge.mode !== 'manual' && !!findLast(about(history, head), 'merge_gate/approved');
  const closesIssue = item.kind === 'issue' && item.state === 'open';
  const thread = { ...threadFields(situation), head };
  return [
    {
      kind: 'merge_gate/merged',
      ...thread,
      reason: `#${pull.number} was merged into ${defaultBranch} at ${shortSha(head)}${byGate ? '' : ' by a maintainer'}.`,
      evidence: [`merged-by:${byGate ? 'gate' : 'person'}`],
      next: 'close',
      detail: { merge_sha: pull.mergeSha },
    },
    ...revertLandedDrafts(situation, pull),
    {
      kind: 'close/closed',
      ...thread,
      reason: `Done: #${pull.number} is merged.`,
      detail: { branch: pull.branch },
      effects: [
        ...(closesIssue ? [{ type: 'close' as const, item: item.number, reason: 'completed' as const }] : []),
        ...(byGate ? policy.merge.after_merge.map((file) => ({ type: 'run_workflow' as const, file })) : []),
        ...tidyUp(situation, pull),
      ],
    },
  ];
}

/** A closed pull request is a "no", so the work does not start again by itself. */
export function closeAbandoned(situation: Situation, pull: Pull): Draft[] {
  const { item } = situation;
  const reason = `#${pull.number} was closed without being merged.`;
  const detail = { branch: pull.branch };
  const abandoned: Draft = {
    kind: 'close/abandoned',
    ...threadFields(situation),
    head: pull.headSha,
    reason,
    detail,
    effects: tidyUp(situation, pull),
  };
  if (item.kind === 'pull' || item.state === 'closed') return [abandoned];
  const ask = `${instruct(situation, developerName(situation))} to start afresh, or close the issue.`;
  return [abandoned, ...stopThread({ ...situation, history: [] }, { state: 'cancelled', reason, ask })];
}

/** An item that was deleted or moved away must not keep its place among the open proposals. */
export function vanishedDrafts(index: LogIndex, item: number): Draft[] {
  const proposal = findProposal(index, item);
  if (!proposal && !index.stops[item]) return [];
  const reason = `#${item} was deleted, or moved to another repository.`;
  return [{ kind: 'close/abandoned', issue: item, reason, detail: proposal ? { branch: proposal.branch } : {} }];
}
