import { type Agent, conforms, holds, type Profile, schemaFindings } from '@open-autonomy/core';
import { type AskedEffect, findEffectKind } from '../effects/effect-kinds.ts';
import type { ActiveRun } from '../log/log-index.ts';
import { isReviewer } from '../shared/roles.ts';
import { mendResult } from './mend.ts';
import { type AgentResult, resultForm } from './result.ts';

const MAX_FAULTS = 10;

type Binding = Pick<ActiveRun, 'item' | 'pr'>;

function effectFault(profile: Profile, agent: Agent, run: Binding, effect: AskedEffect): string | undefined {
  const { capability, needs, fault } = findEffectKind(effect);
  if (!holds(agent, capability))
    return `The effect \`${effect.type}\` needs \`${capability}\`, which ${agent.name} does not hold.`;
  if (run.item !== null && effect.item !== undefined && effect.item !== run.item && effect.item !== run.pr) {
    return `This run is bound to #${run.item}, so its effects may not name #${effect.item}.`;
  }
  if (needs.includes('item') && (effect.item ?? run.item) === null)
    return `The effect \`${effect.type}\` needs an \`item\`.`;
  return fault?.(effect, agent, profile);
}

/** How a well-formed result oversteps the agent's capabilities or the run's binding. One fault refuses all of it. */
export function authorityFaults(profile: Profile, agent: Agent, run: Binding, result: AgentResult): string[] {
  const judges = result.verdict !== undefined && !isReviewer(agent);
  const faults = [
    judges ? `A \`verdict\` needs \`code:review\`, which ${agent.name} does not hold.` : undefined,
    ...(result.effects ?? []).map((effect) => effectFault(profile, agent, run, effect)),
  ];
  return [...new Set(faults.filter((fault) => fault !== undefined))];
}

/** The faults of a result, in words that a model or a person can act on. */
export function resultFaults(profile: Profile, agent: Agent, run: Binding, given: unknown): string[] {
  const [form, result] = [resultForm(agent), mendResult(agent, given)];
  const faults = conforms(form, result)
    ? authorityFaults(profile, agent, run, result)
    : schemaFindings(form, result, ['result']).map(({ message, hint }) => `${message}${hint ? ` (${hint})` : ''}.`);
  return faults.slice(0, MAX_FAULTS);
}
