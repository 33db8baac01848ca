/** The reconciler: from the present state of a thread alone, the one thing to do next. */

import { liftStop } from '../admit/launch.ts';
import { checksStep } from '../checks/checks-step.ts';
import { askForTest } from '../checks/proof/needs.ts';
import { findCheck } from '../checks/required.ts';
import { findRevert, revertStep } from '../default-branch/revert.ts';
import type { Pull } from '../facts.ts';
import { findProposal, pendingWrites } from '../log/log-index.ts';
import type { DecisionRecord, Draft } from '../log/record.ts';
import { findApprover } from '../merge/approvals.ts';
import { closeAbandoned, closeMerged, withdrawalDrafts } from '../merge/closing.ts';
import { mergeStep } from '../merge/merge-gate.ts';
import { conflictDrafts, leaveLine } from '../merge/newest-base.ts';
import { isOverlooked } from '../operator/order.ts';
import { requestedChangesDrafts } from '../operator/reviews.ts';
import { adoptionStep, releaseDraft, soundUpdateStep } from '../others/take-over.ts';
import { hasLabel, lastLabelEvent } from '../shared/labels.ts';
import { findCarriers, findPause } from '../shared/pause.ts';
import { developerName, findReviewer } from '../shared/roles.ts';
import { isMaintainer, isOurs, isTheirs, type Situation, threadFields, wholeTimeline } from '../situation.ts';
import { advise, instruct } from '../text/advice.ts';
import { listSome, shortSha } from '../text/format.ts';
import { minutesBetween, notBefore } from '../time.ts';
import { isPublishing } from '../writes/outbox.ts';
import type { JobRole } from '../writes/write.ts';
import { describeFaults, owedRunStep, repairStep, runStep, stopStep } from './retries.ts';
import { findHead } from './state/heads.ts';
import { lastPublication } from './state/proposal.ts';
import { standingVerdict } from './state/thread-state.ts';
import { type HeadFacts, record, recordOrWait, type Step, wait } from './step.ts';
import { clearStop, type Stop, stopLabel, stopThread } from './stops.ts';

/** The host may show a pull request's old head for a moment after a push. */
const HEAD_LAG_MINUTES = 5;

/** A job that turned auto-merge on may have died before it could record that, so the host's word counts too. */
function isArmed({ state, index, policy }: Situation, pull: Pull, step: Step): boolean {
  if (state.branch.isArmed) return true;
  const mayBeOurs = (policy.merge.mode === 'native' || pull.isQueued) && state.branch.wasCleared;
  if (!pull.autoMergeArmed || !mayBeOurs || step.do === 'merge') return false;
  return !pendingWrites(index).some((write) => write.type === 'disarm' && write.pull === pull.number);
}

export function nextStep(situation: Situation, facts: HeadFacts, role: JobRole): Step {
  const step = leaveLine(situation) ?? plainStep(situation, facts, role);
  const { pull } = situation;
  if (pull?.state !== 'open' || step.do === 'read' || step.do === 'handover') return step;
  if ((step.do === 'wait' && step.on === 'armed') || !isArmed(situation, pull, step)) return step;
  const reason = `Auto-merge of #${pull.number} is off until the merge gate passes it again.`;
  const effects = pull.autoMergeArmed ? [{ type: 'disarm' as const, pull: pull.number }] : [];
  return record({ kind: 'merge_gate/disarmed', ...threadFields(situation), head: pull.headSha, reason, effects });
}

function plainStep(situation: Situation, facts: HeadFacts, role: JobRole): Step {
  const { index, item, pull, state } = situation;
  const ours = isOurs(situation) ? pull : undefined;
  if (ours?.state === 'merged') return record(...closeMerged(situation, ours));
  const busy = busyReason(situation);
  if (busy) return wait(busy);
  const reverting = revertStep(situation);
  if (reverting) return reverting;
  if (ours?.state === 'closed') return record(...closeAbandoned(situation, ours));

  const stop = state.stint.stop;
  const proposal = findProposal(index, item.number);
  const rest = (reason: string): Step => (proposal ? wait(reason) : { do: 'wait', reason, on: 'idle' });
  if (item.state === 'closed') {
    const reason = `#${item.number} is closed.`;
    if (ours && item.kind === 'issue') return recordOrWait(withdrawalDrafts(situation, ours), reason);
    const detail = proposal ? { branch: proposal.branch } : {};
    return !ours && (stop || proposal)
      ? record({ kind: 'close/closed', issue: item.number, reason, detail })
      : rest(reason);
  }
  const pause = findPause(situation);
  if (pause) return wait(pause);

  const adoption = adoptionStep(situation);
  if (adoption) return adoption;
  const head = ours && publishedHead(situation, ours);
  if (ours && !head && isTheirs(situation))
    return record(
      releaseDraft(situation, ours, `#${ours.number} has a new head from its author, and is theirs again.`),
    );
  const instructed = ours ? requestedChangesDrafts(situation) : [];
  if (instructed.length > 0) return record(...instructed);
  if (ours && !head && !(stop?.detail.awaits === 'adoption' && stop.subject.head_sha === ours.headSha)) {
    return record(...refuseHead(situation, ours));
  }
  if (stop)
    return (
      liftingStep(situation, stop) ??
      lateChecksStep(situation, stop, facts) ??
      rest(`Stopped: \`${stop.decision}\`. ${stop.reason} ${stop.next_action}`)
    );
  const owed = owedRunStep(situation);
  if (owed) return owed;
  if (ours && head) return proposalStep(situation, ours, head, facts, role);
  return (
    (proposal?.pr === null && reopeningStep(situation)) || rest(state.last?.reason ?? 'No agent has worked on this.')
  );
}

function busyReason({ index, item, state }: Situation): string | undefined {
  const run = index.runs.find((active) => active.item === item.number);
  if (run) return state.runs.admitted.find(({ id }) => id === run.admission)?.reason ?? `${run.agent} is at work.`;
  const launch = index.launches.find((pending) => pending.item === item.number);
  if (launch?.state === 'queued') return state.runs.queued?.reason;
  if (launch) return `${launch.agent} is about to start. ${state.runs.requested.at(-1)?.reason ?? ''}`;
  if (pendingWrites(index).some((write) => write.type === 'reopen' && write.item === item.number))
    return `#${item.number} is being reopened.`;
  return isPublishing(index, item.number) ? 'A change is being published.' : undefined;
}

/** The head that we published, unless somebody has pushed another. */
function publishedHead({ state, now }: Situation, pull: Pull): string | undefined {
  const published = lastPublication(state);
  const head = published?.subject.head_sha;
  if (!published || !head) return undefined;
  const lagging =
    'previous' in published.detail &&
    pull.headSha === published.detail.previous &&
    minutesBetween(published.created_at, now) < HEAD_LAG_MINUTES;
  return pull.headSha === head || lagging ? head : undefined;
}

function refuseHead(situation: Situation, pull: Pull): Draft[] {
  const head = pull.headSha;
  const published = lastPublication(situation.state)?.subject.head_sha ?? '';
  const reason = `The head of #${pull.number} changed from ${shortSha(published)} to ${shortSha(head)}, which no agent published. No earlier check or review counts for it.`;
  // The push may have overtaken a change that was asked for, which is still owed.
  const isOvertaken = situation.state.branch.last?.decision === 'rejected';
  const resume = isOvertaken ? situation.state.stint.stop?.detail.resume : undefined;
  const wish = resume ? `${resume} make its change again on the new head` : 'the new head checked and reviewed';
  const ask = `${instruct(situation, 'retry')} to have ${wish}, or merge it by hand.`;
  return [
    {
      kind: 'merge_gate/refused',
      ...threadFields(situation),
      head,
      reason,
      evidence: [`published:${published}`, `head:${head}`],
    },
    ...stopThread(situation, { state: 'human-required', reason, ask, head, awaits: 'adoption', resume }),
  ];
}

/** A maintainer lifts a stop by giving the approval that it waits for, or by taking its label off. */
function liftingStep(situation: Situation, stop: DecisionRecord<'escalation'>): Step | undefined {
  const head = stop.subject.head_sha;
  const approver =
    stop.detail.awaits === 'approval' && head ? findApprover(situation, head, stop.detail.owners) : undefined;
  if (approver) return record(...clearStop(situation, approver, `${approver} approved the change.`));

  const label = stopLabel(stop.decision);
  const event = lastLabelEvent(situation.timeline, label);
  const { number, labels } = situation.item;
  const labelled = hasLabel(labels, label) || findCarriers(label, situation.index, []).includes(number);
  const removed = event?.action === 'removed' && !labelled && notBefore(event.at, stop.created_at);
  // Taking a label off answers no question, and approves nothing.
  if (!removed || !isMaintainer(situation, event.actor) || stop.detail.question || stop.detail.awaits === 'approval')
    return undefined;
  const lifted = liftStop(situation, event.actor.login, `${event.actor.login} removed the label \`${label}\`.`);
  return Array.isArray(lifted) ? record(...lifted) : undefined;
}

function lateChecksStep(
  situation: Situation,
  stop: DecisionRecord<'escalation'>,
  { checks }: HeadFacts,
): Step | undefined {
  const [names = [], head] = [stop.detail.awaitsChecks, stop.subject.head_sha];
  if (names.length === 0 || !head) return undefined;
  if (!checks) return { do: 'read', fact: 'checks', head };
  if (names.some((name) => findCheck(checks, name).state === 'pending')) return undefined;
  return record(...clearStop(situation, situation.self.login, `${listSome(names)} has reported after all.`));
}

/** The branch was pushed but its pull request was refused, and a person has since removed the cause. */
function reopeningStep(situation: Situation): Step | undefined {
  const accepted = lastPublication(situation.state);
  const effects = accepted?.effects.filter(({ type }) => type === 'open_pull') ?? [];
  if (!accepted || effects.length === 0) return undefined;
  const reason = 'The change is on its branch, and its pull request is tried again.';
  return record({
    kind: 'publish/reopening',
    issue: situation.item.number,
    agent: accepted.agent,
    head: accepted.subject.head_sha,
    reason,
    effects,
  });
}

function reviewStop(situation: Situation, review: DecisionRecord<'review'>): Stop {
  const risky = review.decision === 'pass';
  return {
    state: risky ? 'risky-change' : 'human-required',
    reason: `${review.agent} ${risky ? `rates the risk of this change ${review.risk}` : 'asks for a maintainer'}: ${review.reason}`,
    ask: `Merge or close #${review.pr} by hand, or ${advise(situation, developerName(situation))} with what to change.`,
    more: describeFaults(review),
    head: review.subject.head_sha,
  };
}

function proposalStep(situation: Situation, pull: Pull, head: string, facts: HeadFacts, role: JobRole): Step {
  const { state, index } = situation;
  if (pull.mergeable === 'conflict' && pull.headSha === head)
    return recordOrWait(conflictDrafts(situation, head), 'It has a conflict.');

  const reviewer = findReviewer(situation);
  const verdict = standingVerdict(state, head);
  const review = verdict?.agent === reviewer?.name ? verdict : undefined;
  if (review?.decision === 'develop_retry') return repairStep(situation, 'review', review);
  if (review && (review.decision !== 'pass' || review.risk !== 'low'))
    return stopStep(situation, reviewStop(situation, review));

  const checking = checksStep(situation, head, facts);
  const checks = findHead(state, head).round?.verdict;
  if (checking || !checks) return checking ?? wait('The checks have not passed.');
  const sound = soundUpdateStep(situation, pull, head, facts);
  if (sound) return sound;
  const needsReview = !review && !findRevert(situation, head);
  const asked = askForTest(situation, head);
  if (asked) return record(...asked);
  if (needsReview && !reviewer) {
    const reason = `#${pull.number} passed its checks, but the profile names no reviewer for it.`;
    return stopStep(situation, { state: 'human-required', reason, ask: 'Review and merge it by hand.', head });
  }
  if (needsReview && reviewer)
    return runStep(situation, reviewer, 'flow', `${shortSha(head)} passed the checks and needs a review.`);

  if (role !== 'control') return { do: 'handover' };
  // It may be a pause whose own job has not started yet.
  if (wholeTimeline(situation).comments.some((comment) => isOverlooked(situation, comment)))
    return wait("A maintainer's command is still to be carried out.");
  const unposted = index.outbox.some(({ effects }) =>
    effects.some((write) => write.type === 'commit_status' && write.sha === head),
  );
  return unposted
    ? wait('The statuses are being posted.')
    : mergeStep(situation, { pull, head, checks, review }, facts);
}
