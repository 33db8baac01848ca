import type { Installation } from '@open-autonomy/core';
import { findAgent, holds, VARIABLES } from '@open-autonomy/core';
import type { Setting } from '../file/scenario-schema.ts';
import type { Action, Step } from '../file/step-schema.ts';

/** Whether a scenario leaves triage to events, or decides by its own steps when that happens. */

/** The events that only triage needs. */
export const TRIAGE_EVENTS = ['opened', 'reopened', 'edited', 'labeled', 'unassigned'].map(
  (action) => `issues.${action}`,
);

export const DIRECTED_VARIABLES = { [VARIABLES.triageOn]: 'schedule', [VARIABLES.dashboard]: 'false' };

function starts({ schedule, dispatch, comment }: Action, agent: string): boolean {
  const named = schedule ?? dispatch?.workflow ?? /^\s*\/agent\s+(\S+)/i.exec(comment?.body ?? '')?.[1];
  return named?.replace(/\.ya?ml$/, '').toLowerCase() === agent.toLowerCase();
}

/**
 * Whether triage is left to events: the script has an entry for an agent that can start others, and no step starts that
 * agent.
 */
export function triagesOnEvents(
  { model = {}, steps }: Setting & { steps?: Step[] },
  installation: Installation | undefined,
): boolean {
  const actions = steps?.flatMap((step) => [step, ...(step.together ?? [])]);
  const scripted = Object.keys(model).flatMap((name) => (installation && findAgent(installation.profile, name)) ?? []);
  return (
    !!actions &&
    scripted.some((agent) => holds(agent, 'agent:launch') && !actions.some((action) => starts(action, agent.name)))
  );
}
