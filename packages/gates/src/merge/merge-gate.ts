import { describeProof } from '../checks/proof/describe.ts';
import { findProof } from '../checks/proof/verdict.ts';
import { requestChecks } from '../checks/request.ts';
import { findCheck, outsideChecks } from '../checks/required.ts';
import { findSuspension } from '../default-branch/revert.ts';
import type { Edits, PathChange, Pull } from '../facts.ts';
import { type DecisionRecord, type Draft, is } from '../log/record.ts';
import { findClaimHold } from '../shared/claims.ts';
import { describeLevel, reaches, resolveLevel } from '../shared/levels.ts';
import { allLabels, listMentions, type Situation, threadFields } from '../situation.ts';
import { advise } from '../text/advice.ts';
import { listSome, shortSha } from '../text/format.ts';
import { findHead } from '../thread/state/heads.ts';
import { type HeadFacts, record, recordOrWait, type Step, wait } from '../thread/step.ts';
import { stopThread } from '../thread/stops.ts';
import { minutesBetween } from '../time.ts';
import { ANY_ADMIN, findApprover } from './approvals.ts';
import { type ApprovalNeed, approvalNeed } from './concerns.ts';
import { findHold } from './holds.ts';
import { orderStep } from './merge-order.ts';
import { isOnOldBase, turnStep, updateStep } from './newest-base.ts';

/** A head of ours with its recorded passing checks and its recorded low-risk pass by another agent. */
export interface MergeCandidate {
  pull: Pull;
  head: string;
  checks: DecisionRecord;
  /** An exact revert has none. */
  review: DecisionRecord<'review'> | undefined;
}

/** Records that a merge is held, once for each reason, and says so on the pull request. */
export function blockMerge(situation: Situation, pull: number, head: string, why: string, byHost = false): Draft[] {
  const reason = `#${pull} is not merged. ${why}`;
  if (findHead(situation.state, head).gate?.reason === reason) return [];
  const detail = { ending: byHost ? ('host_refusal' as const) : undefined };
  const effects = [{ type: 'comment' as const, item: pull, body: reason }];
  return [{ kind: 'merge_gate/blocked', ...threadFields(situation), head, reason, next: 'wait', detail, effects }];
}

function findBlocker(
  situation: Situation,
  { pull, head }: MergeCandidate,
  changes: PathChange[],
  edits: Edits,
): string | undefined {
  const level = resolveLevel(
    situation.policy,
    allLabels(situation),
    changes.map(({ path }) => path),
  );
  if (!reaches(level, 'develop-only')) return `Here ${describeLevel(level)}.`;
  if (pull.baseBranch !== situation.defaultBranch) return `Its base is no longer \`${situation.defaultBranch}\`.`;
  if (pull.draft) return 'It is a draft. Mark it ready for review.';
  return findHold(situation, head, edits) ?? findClaimHold(situation, head) ?? findSuspension(situation, head);
}

/** Brings the checks and the branch up to date, which is worth doing only when nothing else stands in the way. */
function refreshStep(situation: Situation, { head, checks }: MergeCandidate, facts: HeadFacts): Step | undefined {
  const { policy, now } = situation;
  const needsUpdate = isOnOldBase(situation, facts);
  const turn = turnStep(situation, head, needsUpdate);
  if (turn || needsUpdate) return turn ?? updateStep(situation, head);
  if (minutesBetween(checks.created_at, now) > policy.ci.stale_after_minutes) {
    return requestChecks(
      situation,
      head,
      facts,
      `The checks are more than ${policy.ci.stale_after_minutes} minutes old.`,
    );
  }
  const outside = outsideChecks(policy);
  if (outside.length === 0) return undefined;
  const present = facts.checks;
  if (!present) return { do: 'read', fact: 'checks', head };
  const lapsed = outside.filter((name) => !['passed', 'skipped'].includes(findCheck(present, name).state));
  return lapsed.length > 0 ? requestChecks(situation, head, facts, `${listSome(lapsed)} no longer passes.`) : undefined;
}

function approvedDraft(
  situation: Situation,
  { pull, head, checks, review }: MergeCandidate,
  need: ApprovalNeed | undefined,
): Draft {
  const approver = findApprover(situation, head);
  const manual = situation.policy.merge.mode === 'manual';
  const hasThreads = situation.state.proposal.reviews.some(({ detail }) => detail.findings.some(({ line }) => line));
  const reason = `${shortSha(head)} passed the checks and ${review ? `a low-risk review by ${review.agent}` : 'is an exact revert'}${approver ? `, ${approver} approved it` : ''}, and nothing holds it.`;
  const body = `${reason} \`merge.mode\` is \`manual\`, so it is ready for a maintainer to merge.${need?.state === 'risky-change' ? ` ${need.reason}` : ''}`;
  return {
    kind: 'merge_gate/approved',
    ...threadFields(situation),
    head,
    risk: 'low',
    reason,
    evidence: [
      `ci:${checks.id}`,
      ...(review ? [`review:${review.id}`] : []),
      ...(approver ? [`approval:${approver}`] : []),
    ],
    next: manual ? 'manual merge' : 'merge',
    effects: [
      // Nothing holds it any more, so what our reviews remarked on is dealt with.
      ...(hasThreads ? [{ type: 'resolve_threads' as const, pull: pull.number }] : []),
      ...(manual ? [{ type: 'comment' as const, item: pull.number, body, mention: listMentions(situation) }] : []),
    ],
  };
}

function askForApproval(situation: Situation, { pull, head, review }: MergeCandidate, need: ApprovalNeed): Step {
  const { state, reviewedWhole, owners } = need;
  const reason = `The change in #${pull.number} passed its checks${review ? ` and ${reviewedWhole ? 'review' : 'a review of only a part'}` : ''}, and needs a maintainer's approval. ${need.reason}`;
  const ask = `Read the change, then ${advise(situation, `approve ${shortSha(head)}`)}.`;
  const mention = [...new Set(owners.flat())].filter((login) => login !== ANY_ADMIN);
  const proof = findProof(situation.state, head);
  const more = proof?.log && describeProof(proof);
  // The stop is told on the issue, and the approver is looking at the pull request.
  const isTold = situation.item.kind === 'pull' && mention.length === 0;
  const verdict: Draft = {
    kind: 'merge_gate/human_required',
    ...threadFields(situation),
    head,
    reason,
    next: 'approval',
    effects: isTold ? [] : [{ type: 'comment', item: pull.number, body: `${reason} ${ask}`, mention }],
  };
  return record(verdict, ...stopThread(situation, { state, reason, ask, head, more, awaits: 'approval', owners }));
}

export function mergeStep(situation: Situation, candidate: MergeCandidate, facts: HeadFacts): Step {
  const { pull, head, checks, review } = candidate;
  const { mode } = situation.policy.merge;
  const { changes, diff, steering, edits } = facts;
  if (!changes) return { do: 'read', fact: 'changes', head };
  if (!diff) return { do: 'read', fact: 'diff', head };
  if (!steering) return { do: 'read', fact: 'steering', head };
  const need = approvalNeed(situation, head, { changes, diff, steering });
  if (need && mode !== 'manual' && !findApprover(situation, head, need.owners))
    return askForApproval(situation, candidate, need);
  if (!edits) return { do: 'read', fact: 'edits', head };
  const blocker = findBlocker(situation, candidate, changes, edits);
  if (blocker) return recordOrWait(blockMerge(situation, pull.number, head, blocker), blocker);

  const lastWord = findHead(situation.state, head).gate;
  const gate = lastWord && lastWord.seq > Math.max(checks.seq, review?.seq ?? 0) ? lastWord : undefined;
  const refused = gate?.decision === 'blocked' && gate.detail.ending === 'host_refusal';
  const armed =
    gate?.decision === 'armed' && pull.autoMergeArmed && (mode === 'native' || (mode === 'gate' && gate.detail.queued));
  if (mode !== 'manual' && facts.isBehind === undefined) return { do: 'read', fact: 'isBehind', head };
  // A merge queue tests on the newest base itself.
  if (armed && (gate.detail.queued || !isOnOldBase(situation, facts))) {
    const reason = gate.detail.queued
      ? 'It is in the merge queue.'
      : 'Auto-merge is on, and waits for branch protection.';
    return { do: 'wait', reason, on: 'armed' };
  }
  if (gate && refused && pull.mergeable === 'blocked') return wait(gate.reason);

  const refresh = mode === 'manual' ? undefined : refreshStep(situation, candidate, facts);
  if (refresh) return refresh;
  // The approval's record takes the first place in the line, so two jobs never merge at once.
  const isFirst = mode === 'manual' || situation.index.line[0] === situation.item.number;
  if (!gate || !(refused || (isFirst && is(gate, 'merge_gate/approved'))))
    return record(approvedDraft(situation, candidate, need));
  if (mode === 'manual') return wait('It is ready for a maintainer to merge.');
  return orderStep(situation, pull, head, facts);
}
