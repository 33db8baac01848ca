import { type Agent, findAgent, type Policy } from '@open-autonomy/core';
import type { Actor, Item } from '../facts.ts';
import type { LaunchRequest } from '../log/kinds.ts';
import { hasLabel, LABEL, lastLabelEvent } from '../shared/labels.ts';
import { isPlanner, isProposer } from '../shared/roles.ts';
import { isTrusted, type Situation, sameActor } from '../situation.ts';
import { readMarker } from '../text/marker.ts';

/** The roadmap item of an issue that the planner filed, with the priority that it had then. */
export function plannedAs(self: Actor, item: Item): { id: string; priority: string } | undefined {
  const [kind, id, priority = ''] = readMarker(item.body)?.split(':') ?? [];
  return sameActor(item.author, self) && kind === 'roadmap' && id ? { id, priority } : undefined;
}

/** When a trusted person labelled the issue `ready`, if the label stands. */
export function readySince(situation: Situation): string | undefined {
  const event = lastLabelEvent(situation.timeline, LABEL.ready);
  const stands = hasLabel(situation.item.labels, LABEL.ready) && event?.action === 'added';
  return stands && isTrusted(situation, event.actor) ? event.at : undefined;
}

/** Whether work may start on an issue without a maintainer's command. */
export function passesIntake(situation: Situation): boolean {
  const { policy, item, self, state, profile } = situation;
  if (policy.autonomy.intake === 'anyone' || readySince(situation)) return true;
  // An issue of ours loses its trust once an agent other than the planner rewrites it, since that agent may be
  // repeating an outsider's words.
  const rewritten = state.triage.editors.some((name) => {
    const editor = findAgent(profile, name ?? '');
    return !(editor && isPlanner(profile, editor));
  });
  if (rewritten && sameActor(item.author, self)) return false;
  const isFound = sameActor(item.author, self) && /^(?:goal|found):/.test(readMarker(item.body) ?? '');
  return (
    policy.autonomy.intake === 'trusted' && (isTrusted(situation, item.author) || !!plannedAs(self, item) || isFound)
  );
}

/**
 * Why a proposer may not start without an issue. There is then nothing that a maintainer could have authorised, so no
 * agent or outsider may say what it is to do. An agent may only bring a scheduled run forward.
 */
export function itemlessRefusal(
  policy: Policy,
  agent: Agent,
  request: LaunchRequest,
  byOutsider: boolean,
): string | undefined {
  if (!isProposer(agent) || policy.autonomy.intake === 'anyone') return undefined;
  const isInstructed = !!request.note || !agent.triggers.some(({ kind }) => kind === 'cron');
  if (!byOutsider && !(request.cause === 'agent' && isInstructed)) return undefined;
  return `\`autonomy.intake\` does not let ${request.by} start ${agent.name} without an issue that a maintainer has authorised.`;
}
