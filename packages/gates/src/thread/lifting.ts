import { liftStop } from '../admit/launch.ts';
import { findCheck } from '../checks/required.ts';
import type { DecisionRecord } from '../log/record.ts';
import { findApprover } from '../merge/approvals.ts';
import { hasLabel, lastLabelEvent } from '../shared/labels.ts';
import { findCarriers } from '../shared/pause.ts';
import { isMaintainer, type Situation } from '../situation.ts';
import { listSome } from '../text/format.ts';
import { notBefore } from '../time.ts';
import { type HeadFacts, record, type Step } from './step.ts';
import { clearStop, stopLabel } from './stops.ts';

/** A maintainer lifts a stop by giving the approval that it waits for, or by taking its label off. */
export function liftingStep(situation: Situation, stop: DecisionRecord<'escalation'>): Step | undefined {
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
