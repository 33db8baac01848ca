import type { Actor, Item } from '../facts.ts';
import { isTrusted, type Situation, sameActor } from '../situation.ts';
import { markerOf } from '../text/marker.ts';
import { hasLabel, LABEL, lastLabelEvent } from './labels.ts';

/** The roadmap item of an issue that the planner filed, with the priority that it had then. */
export function plannedAs(self: Actor, item: Item): { id: string; priority: string } | undefined {
  const [kind, id, priority = ''] = markerOf(item.body)?.split(':') ?? [];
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
  const { policy, item, self } = situation;
  if (policy.autonomy.intake === 'anyone' || readySince(situation)) return true;
  const forGoal = sameActor(item.author, self) && !!markerOf(item.body)?.startsWith('goal:');
  return (
    policy.autonomy.intake === 'trusted' && (isTrusted(situation, item.author) || !!plannedAs(self, item) || forGoal)
  );
}
