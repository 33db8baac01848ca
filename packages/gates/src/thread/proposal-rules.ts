import { checksStep } from '../checks/checks-step.ts';
import { askForTest } from '../checks/proof/needs.ts';
import { findRevert } from '../default-branch/revert.ts';
import type { Pull } from '../facts.ts';
import { pendingWrites } from '../log/log-index.ts';
import type { DecisionRecord } from '../log/record.ts';
import { conflictDrafts } from '../merge/newest-base.ts';
import { findOverruler, overrulingDrafts } from '../merge/review-verdict.ts';
import { isOverlooked } from '../operator/order.ts';
import { soundUpdateStep } from '../others/take-over.ts';
import { findReviewer } from '../shared/roles.ts';
import { type Situation, wholeTimeline } from '../situation.ts';
import { shortSha } from '../text/format.ts';
import type { JobRole } from '../writes/write.ts';
import { repairStep, runStep, stopStep } from './retries.ts';
import type { Rule } from './rule.ts';
import { type HeadFacts, recordIf, recordOrWait, type Step, wait } from './step.ts';

/** An open pull request whose head is ours. */
export interface ProposalContext {
  situation: Situation;
  facts: HeadFacts;
  role: JobRole;
  pull: Pull;
  head: string;
  review: DecisionRecord<'review'> | undefined;
}

function conflictStep({ situation, pull, head }: ProposalContext): Step | undefined {
  if (pull.mergeable !== 'conflict' || pull.headSha !== head) return undefined;
  return recordOrWait(conflictDrafts(situation, head), 'It has a conflict.');
}

function faultedStep({ situation, head, review }: ProposalContext): Step | undefined {
  const stands = review?.decision === 'develop_retry' && !findOverruler(situation, head, review);
  return stands ? repairStep(situation, 'review', review) : undefined;
}

function reviewStep({ situation, pull, head, review }: ProposalContext): Step | undefined {
  if (review || findRevert(situation, head)) return undefined;
  const reviewer = findReviewer(situation);
  if (reviewer) return runStep(situation, reviewer, 'flow', `${shortSha(head)} passed the checks and needs a review.`);
  const reason = `#${pull.number} passed its checks, but the profile names no reviewer for it.`;
  return stopStep(situation, { state: 'human-required', reason, ask: 'Review and merge it by hand.', head });
}

/** Waits while a maintainer's command is unanswered, since it may be a pause whose own job has not started yet. */
function openCommandStep({ situation }: ProposalContext): Step | undefined {
  const isOpen = wholeTimeline(situation).comments.some((comment) => isOverlooked(situation, comment));
  return isOpen ? wait("A maintainer's command is still to be carried out.") : undefined;
}

function unpostedStep({ situation, head }: ProposalContext): Step | undefined {
  const isUnposted = pendingWrites(situation.index).some(
    (write) => write.type === 'commit_status' && write.sha === head,
  );
  return isUnposted ? wait('The statuses are being posted.') : undefined;
}

/** The checks come before the review, because they cost no model. */
export const PROPOSAL_RULES: Rule<ProposalContext>[] = [
  { name: 'no-conflict', check: conflictStep },
  { name: 'no-review-against', check: faultedStep },
  { name: 'checks-pass', check: ({ situation, head, facts }) => checksStep(situation, head, facts) },
  {
    name: 'update-needs-agents',
    check: ({ situation, pull, head, facts }) => soundUpdateStep(situation, pull, head, facts),
  },
  { name: 'has-test', check: ({ situation, head }) => recordIf(askForTest(situation, head)) },
  { name: 'reviewed', check: reviewStep },
  { name: 'in-control-job', check: ({ role }) => (role === 'control' ? undefined : { do: 'handover' }) },
  { name: 'commands-obeyed', check: openCommandStep },
  {
    name: 'statuses-posted',
    check: (it) => recordIf(overrulingDrafts(it.situation, it.head, it.review)) ?? unpostedStep(it),
  },
];
