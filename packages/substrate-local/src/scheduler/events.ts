/** The event triggers that polling can serve. */
import type { Trigger } from '@open-autonomy/core';

const ITEM_ACTIONS = ['opened', 'labeled', 'unlabeled'] as const;
export type ItemAction = (typeof ITEM_ACTIONS)[number];

/** All but the first are the control pass's, as on GitHub Actions. */
export const SERVED_EVENTS: readonly string[] = ['issues', 'issue_comment', 'pull_request', 'pull_request_target'];

type EventTrigger = Trigger & { kind: 'event' };

function listTypes({ config }: EventTrigger): string[] {
  return [config.types ?? ITEM_ACTIONS].flat().map(String);
}

export function unservedTypes(trigger: EventTrigger): string[] {
  return trigger.event === 'issues'
    ? listTypes(trigger).filter((type) => !ITEM_ACTIONS.some((known) => known === type))
    : [];
}
