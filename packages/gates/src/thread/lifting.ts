import { liftStop } from '../admit/launch.ts';
import { findCheck } from '../checks/required.ts';
import { cite } from '../log/citations.ts';
import type { DecisionRecord } from '../log/record.ts';
import { findApprovalSince, findApprover } from '../merge/approvals.ts';
import { holdSignal } from '../merge/remarks.ts';
import { parseCommand } from '../operator/parse-command.ts';
import { hasLabel, LABEL, lastLabelEvent, sameLabel } from '../shared/labels.ts';
import { findCarriers } from '../shared/pause.ts';
import { isMaintainer, type Situation, threadFields, wholeTimeline } from '../situation.ts';
import { findPart } from '../split/splits.ts';
import { clip, listSome } from '../text/format.ts';
import { asRead } from '../text/rendered.ts';
import { notBefore } from '../time.ts';
import { findApprovableHead } from './approvable.ts';
import { type HeadFacts, record, type Step } from './step.ts';
import { clearStop, stopLabel } from './stops.ts';

/**
 * The maintainer whose approval ends this stop. Where the stop asks for something else, the change must be able to
 * merge and the approval must come after the stop.
 */
function findLiftingApprover(situation: Situation, stop: DecisionRecord<'escalation'>): string | undefined {
  const { decision, detail, subject, created_at } = stop;
  if (detail.awaits === 'approval') return findApprover(situation, subject.head_sha ?? '', detail.owners);
  const head = findApprovableHead(situation, decision, detail);
  const approval = head ? findApprovalSince(situation, head, created_at) : undefined;
  const { since } = situation.state.stint;
  // An approval that began this stint has been used, and lifts no second stop.
  return approval && !(since && notBefore(since, approval.at)) ? approval.login : undefined;
}

/**
 * Lifts a question's stop when a maintainer replies. The agent that asked judges the reply, and asks again if it is no
 * answer.
 */
function replyStep(situation: Situation, stop: DecisionRecord<'escalation'>): Step | undefined {
  const reply = wholeTimeline(situation).comments.findLast(
    ({ author, body, createdAt }) =>
      isMaintainer(situation, author) &&
      notBefore(createdAt, stop.created_at) &&
      !parseCommand(body) &&
      !holdSignal(body),
  );
  if (!reply || !stop.detail.askedBy || !stop.detail.resume || situation.state.people.handled.has(reply.id))
    return undefined;
  const { login } = reply.author;
  const lifted = liftStop(
    situation,
    login,
    `${login} answered.`,
    clip(asRead(situation.wording, reply.body, { keepsTags: true }), 4000),
  );
  if (!Array.isArray(lifted)) return undefined;
  const reason = `${login} replied to the question of ${stop.detail.askedBy}.`;
  return record(
    {
      kind: 'control/accepted',
      ...threadFields(situation),
      actor: login,
      reason,
      evidence: [cite('comment', reply.id)],
    },
    ...lifted,
  );
}

/** Why the gates should judge again what they stopped for. */
function findNews(
  situation: Situation,
  { detail, created_at: stoppedAt }: DecisionRecord<'escalation'>,
): string | undefined {
  const { index, state } = situation;
  if (detail.awaitsPart && findPart(index, detail.awaitsPart)?.part.state === 'open')
    return `#${detail.awaitsPart} is open again.`;
  const { since } = state.stint;
  const waiver = wholeTimeline(situation).labelEvents.findLast(
    ({ action, label, actor, at }) =>
      action === 'added' &&
      (sameLabel(label, LABEL.refactor) || sameLabel(label, LABEL.mayChangeTests)) &&
      isMaintainer(situation, actor) &&
      notBefore(at, stoppedAt) &&
      !(since && notBefore(since, at)),
  );
  return waiver && detail.awaits === 'approval'
    ? `${waiver.actor.login} added the label \`${waiver.label}\`.`
    : undefined;
}

/** A maintainer lifts a stop by approving the change, by replying to its question, or by taking its label off. */
export function liftingStep(situation: Situation, stop: DecisionRecord<'escalation'>): Step | undefined {
  const approver = findLiftingApprover(situation, stop);
  if (approver) return record(...clearStop(situation, approver, `${approver} approved the change.`));
  const news = findNews(situation, stop);
  if (news) return record(...clearStop(situation, situation.self.login, news));
  return replyStep(situation, stop) ?? unlabelledStep(situation, stop);
}

function unlabelledStep(situation: Situation, stop: DecisionRecord<'escalation'>): Step | undefined {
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

export function lateChecksStep(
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
