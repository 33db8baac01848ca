import { type Agent, findAgent, holds, type Profile } from '@open-autonomy/core';
import type { ActiveRun } from '../log/log-index.ts';
import { isReviewer, mayDirect } from '../rules/roles.ts';
import { type AgentResult, type AskedEffect, EFFECT_CAPABILITY, labelsOf } from './result.ts';

type Binding = Pick<ActiveRun, 'item' | 'pr'>;

function effectFault(profile: Profile, agent: Agent, run: Binding, effect: AskedEffect): string | undefined {
  const capability = EFFECT_CAPABILITY[effect.type];
  if (!holds(agent, capability))
    return `The effect \`${effect.type}\` needs \`${capability}\`, which ${agent.name} does not hold.`;
  if (run.item !== null && effect.item !== undefined && effect.item !== run.item && effect.item !== run.pr) {
    return `This run is bound to #${run.item}, so its effects may not name #${effect.item}.`;
  }
  if (effect.type === 'launch') {
    if (!findAgent(profile, effect.agent)) return `The profile has no actor named \`${effect.agent}\`.`;
    return mayDirect(agent, 'agent:launch', effect.agent)
      ? undefined
      : `The scope of \`agent:launch\` does not let ${agent.name} launch ${effect.agent}.`;
  }
  if (effect.type !== 'create_issue' && (effect.item ?? run.item) === null)
    return `The effect \`${effect.type}\` needs an \`item\`.`;
  const namesNoLabel = (effect.type === 'label' || effect.type === 'unlabel') && labelsOf(effect).length === 0;
  return namesNoLabel ? `The effect \`${effect.type}\` needs \`labels\`.` : undefined;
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
