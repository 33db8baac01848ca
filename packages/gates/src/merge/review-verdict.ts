/** What a review means for the merge. Only a low-risk pass needs no person, and a maintainer's approval outranks any other. */

import { REVIEW_STATUS } from '../checks/required.ts';
import type { DecisionRecord, Draft } from '../log/record.ts';
import { listUnshown } from '../results/criteria.ts';
import { findReviewer } from '../shared/roles.ts';
import { type Situation, threadFields } from '../situation.ts';
import { listSome, shortSha } from '../text/format.ts';
import { findChange, findHead } from '../thread/state/heads.ts';
import { standingVerdict } from '../thread/state/thread-state.ts';
import { findApprovalSince, findApprover } from './approvals.ts';

type Review = DecisionRecord<'review'>;

export function isLowRiskPass({ decision, risk }: Review): boolean {
  return decision === 'pass' && risk === 'low';
}

/**
 * The maintainer whose approval overrules this review. A fault that was found after the approval is news to the
 * approver, so it still goes to the developer.
 */
export function findOverruler(situation: Situation, head: string, review: Review): string | undefined {
  if (isLowRiskPass(review)) return undefined;
  return review.decision === 'develop_retry'
    ? findApprovalSince(situation, head, review.created_at)?.login
    : findApprover(situation, head);
}

/**
 * The verdict of the thread's own reviewer on this head's change. An overruled verdict is kept, so that it is not asked
 * for again.
 */
export function findReview(situation: Situation, head: string): Review | undefined {
  const { review } = findChange(situation.state, head);
  if (!review || review.agent !== findReviewer(situation)?.name) return undefined;
  return standingVerdict(situation.state, head) || findOverruler(situation, head, review) ? review : undefined;
}

/** Why this review leaves the merge to a maintainer. */
export function describeDoubt(review: Review): string | undefined {
  const { agent, decision, risk, reason } = review;
  const unshown = listUnshown(review.detail.criteria);
  if (isLowRiskPass(review))
    return unshown.length > 0 ? `${agent} relies on ${listSome(unshown)}, which the checks did not run.` : undefined;
  const what = {
    pass: `rates the risk of this change ${risk}`,
    human_required: 'asks for a maintainer',
    develop_retry: 'asked for changes',
  };
  return `${agent} ${what[decision]}: ${reason}`;
}

/**
 * Records that an approval overrules a review, and sets the review's failed status to passed, since the host may
 * require it.
 */
export function overrulingDrafts(situation: Situation, head: string, review: Review | undefined): Draft[] {
  const actor = review && findOverruler(situation, head, review);
  if (!actor || (findHead(situation.state, head).overruledAt ?? 0) > review.seq) return [];
  const description = `${review.decision}, risk ${review.risk}, and approved by ${actor}`;
  return [
    {
      kind: 'control/overruled',
      ...threadFields(situation),
      head,
      actor,
      reason: `${actor} approved ${shortSha(head)}, to which ${review.agent} gave \`${review.decision}\` with risk ${review.risk}.`,
      effects: [{ type: 'commit_status', sha: head, name: REVIEW_STATUS, state: 'passed', description }],
    },
  ];
}
