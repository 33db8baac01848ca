import { restartWords } from '../admit/attempts.ts';
import { revertLandedDrafts } from '../default-branch/revert.ts';
import type { Pull } from '../facts.ts';
import { cite } from '../log/citations.ts';
import type { Declined } from '../log/kinds.ts';
import { findProposal, type LogIndex, pendingWrites } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { isTheirs, isTrusted, type Situation, threadFields, wholeTimeline } from '../situation.ts';
import { findPart } from '../split/splits.ts';
import { instruct } from '../text/advice.ts';
import { oneLine, shortSha } from '../text/format.ts';
import { asRendered } from '../text/rendered.ts';
import { findHead } from '../thread/state/heads.ts';
import { lastPublication } from '../thread/state/proposal.ts';
import { newStint } from '../thread/state/stint.ts';
import { stopThread, unlabelStop } from '../thread/stops.ts';
import type { Write } from '../writes/write.ts';

function tidyUp(situation: Situation, pull: Pull): Write[] {
  const stop = situation.state.stint.stop;
  // A branch that holds a person's commits is theirs to delete.
  const ours = lastPublication(situation.state)?.subject.head_sha === pull.headSha;
  return [
    ...(stop ? unlabelStop(situation, stop) : []),
    ...(!isTheirs(situation) && (ours || pull.state === 'merged')
      ? [{ type: 'delete_branch' as const, branch: pull.branch, expected: pull.headSha }]
      : []),
  ];
}

/** Records a merge, closes its issue and starts the workflows that follow it, since a bot's merge does neither. */
export function closeMerged(situation: Situation, pull: Pull): Draft[] {
  const { item, state, policy, baseBranch } = situation;
  const head = pull.headSha;
  const byGate = policy.merge.mode !== 'manual' && !!findHead(state, head).wasCleared;
  const closesIssue = item.kind === 'issue' && item.state === 'open';
  const thread = { ...threadFields(situation), head };
  return [
    {
      kind: 'merge_gate/merged',
      ...thread,
      reason: `#${pull.number} was merged into ${baseBranch} at ${shortSha(head)}${byGate ? '' : ' by a maintainer'}.`,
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
        ...(byGate
          ? policy.merge.after_merge.map((file) => ({ type: 'run_workflow' as const, file, branch: baseBranch }))
          : []),
        ...tidyUp(situation, pull),
      ],
    },
  ];
}

function describeDeclined(situation: Situation, pull: Pull): Declined | undefined {
  const accepted = situation.state.proposal.accepted.at(-1) ?? situation.state.branch.opened;
  const change = findProposal(situation.index, situation.item.number)?.change;
  if (!accepted?.agent || !change || isTheirs(situation)) return undefined;
  const { comments, reviews } = wholeTimeline(situation);
  const words = [...reviews, ...comments.filter(({ item }) => item === pull.number)].filter(
    ({ author, body }) => body && isTrusted(situation, author),
  );
  const why = words
    .slice(-3)
    .map(({ author, body }) => `${author.login}: ${oneLine(asRendered(body), 500)}`)
    .join(' ');
  return { agent: accepted.agent, pr: pull.number, change, title: oneLine(pull.title, 150), why };
}

/**
 * Records a pull request that was closed without a merge. That is a "no", so the work does not start again by itself.
 */
export function closeAbandoned(situation: Situation, pull: Pull): Draft[] {
  const { item } = situation;
  const reason = `#${pull.number} was closed without being merged.`;
  const detail = { branch: pull.branch, declined: describeDeclined(situation, pull) };
  const abandoned: Draft = {
    kind: 'close/abandoned',
    ...threadFields(situation),
    head: pull.headSha,
    reason,
    detail,
    effects: tidyUp(situation, pull),
  };
  if (item.kind === 'pull' || item.state === 'closed') return [abandoned];
  const ask = `${instruct(situation, restartWords(situation))} to start afresh, or close the issue.`;
  // Closing ends the stint, and any stop with it.
  const closed = { ...situation, state: { ...situation.state, stint: newStint(0) } };
  return [abandoned, ...stopThread(closed, { state: 'cancelled', reason, ask })];
}

const CLOSED_AS: Record<string, string> = { duplicate: ' as a duplicate', not_planned: ' as not planned' };

/** Closes the pull request of a closed issue. The close is asked for once, and the next pass sees what came of it. */
export function withdrawalDrafts(situation: Situation, pull: Pull): Draft[] {
  const { item, state, index } = situation;
  if (
    state.branch.withdrawn.includes(pull.number) ||
    pendingWrites(index).some((write) => write.type === 'close' && write.item === pull.number)
  )
    return [];
  const reason = `#${pull.number} is closed, because #${item.number} was closed${CLOSED_AS[item.closedAs ?? ''] ?? ''}. Its commits are kept, and the last is ${pull.headSha}.`;
  const effects: Write[] = [
    { type: 'comment', item: pull.number, body: reason },
    { type: 'close', item: pull.number, reason: 'not_planned' },
  ];
  return [
    {
      kind: 'notice/informed',
      ...threadFields(situation),
      reason,
      evidence: [cite('withdrawn', pull.number)],
      effects,
    },
  ];
}

/** Ends the thread of an item that was deleted or moved away, so that it keeps no place among the open proposals. */
export function vanishedDrafts(index: LogIndex, item: number): Draft[] {
  const proposal = findProposal(index, item);
  if (!proposal && !index.stops[item] && !index.splits[item] && findPart(index, item)?.part.state !== 'open') return [];
  const reason = `#${item} was deleted, or moved to another repository.`;
  const kind = findPart(index, item) ? 'close/closed' : 'close/abandoned';
  return [{ kind, issue: item, reason, detail: proposal ? { branch: proposal.branch } : {} }];
}
