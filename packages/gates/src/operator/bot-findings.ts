/** What a review bot in `autonomy.trusted_bots` finds goes to the developer, as the reviewer's findings do. */

import { launchRefusal, requestRun } from '../admit/launch.ts';
import type { Review } from '../facts.ts';
import { cite } from '../log/citations.ts';
import type { LaunchRequest } from '../log/kinds.ts';
import { findApprover, isOfChange } from '../merge/approvals.ts';
import { findProposer } from '../shared/roles.ts';
import { isTheirs, isTrusted, type Situation, sameActor, threadFields, wholeTimeline } from '../situation.ts';
import { type HeadFacts, record, type Step } from '../thread/step.ts';
import { clearStop } from '../thread/stops.ts';
import { reviewAsComment, wasHandedOn } from './review-comments.ts';

/**
 * Sends a review bot's findings to the proposer. Past the limits nothing is started, and the review holds the merge as
 * any remark does.
 */
export function botFindingsStep(situation: Situation, head: string, { lineComments }: HeadFacts): Step | undefined {
  const { state, policy, pull, now } = situation;
  const [{ stop }, proposer] = [state.stint, findProposer(situation)];
  const reviews = wholeTimeline(situation).reviews.filter(
    (review) =>
      review.author.bot &&
      isTrusted(situation, review.author) &&
      ['commented', 'changes_requested'].includes(review.state) &&
      isOfChange(situation, head, review.at, review.commit) &&
      !wasHandedOn(situation, review),
  );
  const retries = state.proposal.runs.filter(({ detail }) => detail.assignment.request.cause === 'review').length;
  const isFree = (!stop || stop.detail.awaits === 'approval') && !isTheirs(situation) && !findApprover(situation, head);
  if (reviews.length === 0 || !proposer || !isFree || retries >= policy.autonomy.max_review_retries) return undefined;
  if (!lineComments) return { do: 'read', fact: 'lineComments', head };

  const hasFindings = ({ author, state: said }: Review): boolean =>
    said === 'changes_requested' ||
    lineComments.some(
      (one) => sameActor(one.author, author) && !one.replyTo && isOfChange(situation, head, one.createdAt),
    );
  const by = reviews.find(hasFindings)?.author.login;
  const request: LaunchRequest = { cause: 'review', by: by ?? '', at: now };
  if (!by || launchRefusal(situation, proposer, request)) return undefined;
  const reason = `${by} found faults, so ${proposer.name} tries again (retry ${retries + 1} of ${policy.autonomy.max_review_retries}).`;
  const evidence = reviews.map((review) => cite('comment', reviewAsComment(review, pull?.number ?? 0).id));
  return record(
    { kind: 'control/accepted', ...threadFields(situation), actor: by, reason, evidence },
    ...clearStop(situation, by, reason),
    ...requestRun(situation, proposer, request, reason),
  );
}
