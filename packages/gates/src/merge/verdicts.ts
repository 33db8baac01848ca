import { describeProof } from '../checks/proof/describe.ts';
import { findProof } from '../checks/proof/verdict.ts';
import type { Pull } from '../facts.ts';
import type { DecisionRecord, Draft } from '../log/record.ts';
import { developerName } from '../shared/roles.ts';
import { listMentions, type Situation, threadFields } from '../situation.ts';
import { advise } from '../text/advice.ts';
import { paragraphs, shortSha } from '../text/format.ts';
import { describeFaults } from '../thread/retries.ts';
import { findHead } from '../thread/state/heads.ts';
import { type HeadFacts, record, type Step } from '../thread/step.ts';
import { stopThread } from '../thread/stops.ts';
import { ANY_ADMIN, findApprover } from './approvals.ts';
import type { ApprovalNeed } from './concerns.ts';
import { isLowRiskPass } from './review-verdict.ts';

/** A head of ours with its recorded passing checks and its recorded review by another agent. */
export interface MergeCandidate {
  situation: Situation;
  facts: HeadFacts;
  pull: Pull;
  head: string;
  checks: DecisionRecord;
  /** Undefined for an exact revert, which needs no review. */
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

export function approvedDraft(
  { situation, pull, head, checks, review }: MergeCandidate,
  need: ApprovalNeed | undefined,
): Draft {
  const approver = findApprover(situation, head);
  const manual = situation.policy.merge.mode === 'manual';
  const hasThreads = situation.state.proposal.reviews.some(({ detail }) => detail.findings.some(({ line }) => line));
  const reason = `${shortSha(head)} passed the checks and ${review ? `${isLowRiskPass(review) ? 'a low-risk review' : 'was reviewed'} by ${review.agent}` : 'is an exact revert'}${approver ? `, ${approver} approved it` : ''}, and nothing holds it.`;
  const body = `${reason} \`merge.mode\` is \`manual\`, so it is ready for a maintainer to merge.${need && !need.isRoutine ? ` ${need.reason}` : ''}`;
  return {
    kind: 'merge_gate/approved',
    ...threadFields(situation),
    head,
    risk: review?.risk ?? 'low',
    reason,
    evidence: [
      `ci:${checks.id}`,
      ...(review ? [`review:${review.id}`] : []),
      ...(approver ? [`approval:${approver}`] : []),
    ],
    next: manual ? 'manual merge' : 'merge',
    effects: [
      // Resolve our reviews' threads. Nothing holds the merge any more, so what they remarked on is dealt with.
      ...(hasThreads ? [{ type: 'resolve_threads' as const, pull: pull.number }] : []),
      ...(manual ? [{ type: 'comment' as const, item: pull.number, body, mention: listMentions(situation) }] : []),
    ],
  };
}

export function askForApproval({ situation, pull, head, review }: MergeCandidate, need: ApprovalNeed): Step {
  const { state, reviewedWhole, owners } = need;
  const reason = `The change in #${pull.number} passed its checks${review?.decision === 'pass' ? ` and ${reviewedWhole ? 'review' : 'a review of only a part'}` : ''}, and needs a maintainer's approval. ${need.reason}`;
  const otherwise =
    review && !isLowRiskPass(review) ? ` Or ${advise(situation, developerName(situation))} with what to change.` : '';
  const ask = `Read the change, then ${advise(situation, `approve ${shortSha(head)}`)}.${otherwise}`;
  const mention = [...new Set(owners.flat())].filter((login) => login !== ANY_ADMIN);
  const proof = findProof(situation.state, head);
  const more = paragraphs(
    review && !isLowRiskPass(review) && describeFaults(review),
    proof?.log && describeProof(proof),
  );
  // Comment on the pull request too, unless the stop is told there already and nobody is to be mentioned. That is where
  // the approver looks.
  const isTold = situation.item.kind === 'pull' && mention.length === 0;
  const verdict: Draft = {
    kind: 'merge_gate/human_required',
    ...threadFields(situation),
    head,
    reason,
    next: 'approval',
    effects: isTold ? [] : [{ type: 'comment', item: pull.number, body: `${reason} ${ask}`, mention }],
  };
  return record(
    verdict,
    ...stopThread(situation, { state, reason, ask, head, more, awaits: 'approval', owners, isRoutine: need.isRoutine }),
  );
}
