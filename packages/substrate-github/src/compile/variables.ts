/** The repository variables that each workflow reads. A job's log shows all that it is given, so it gets no others. */

import {
  type Agent,
  agentVariables,
  findFederatedProvider,
  type Policy,
  type Profile,
  resolveModel,
  VARIABLES,
} from '@open-autonomy/core';

import { findProvider, listIdentifiers } from '@open-autonomy/providers';

/** The variables for a step that decides. */
export function gateVariables(policy: Policy): string[] {
  return [...VARIABLES.autonomy, ...VARIABLES.proxy, policy.human.maintainers_var];
}

function modelVariables(agent: Agent, ...sections: ('budget' | 'model')[]): string[] {
  return agent.behavior.kind === 'skill' ? sections.flatMap((section) => agentVariables(agent, section)) : [];
}

/** Where, and as whom, the guard calls the agent's provider. */
function guardVariables(agent: Agent, policy: Policy): string[] {
  if (policy['gh-actions'].model_access === 'proxy' || agent.behavior.kind !== 'skill') return [];
  const provider = findProvider(resolveModel(policy, agent.name));
  const prefix = provider === 'endpoint' ? 'MODEL_ENDPOINT' : provider.toUpperCase();
  const isFederated = findFederatedProvider(policy, agent) !== undefined;
  const identifiers = listIdentifiers(provider, isFederated).map(({ name }) => name);
  return [...identifiers, `${prefix}_BASE_URL`, ...(isFederated ? [`${prefix}_TOKEN_URL`] : [])];
}

export function agentWorkflowVariables(agent: Agent, policy: Policy): string[] {
  const own = [...guardVariables(agent, policy), ...modelVariables(agent, 'budget', 'model')];
  return [...gateVariables(policy), VARIABLES.sandbox, ...own];
}

export function preflightVariables({ agents }: Profile, policy: Policy): string[] {
  const own = ['AUTONOMY_RELEASE_URL', 'AUTONOMY_LOG_ACCEPTED'];
  const ofAgents = agents.flatMap((agent) => [
    ...(findFederatedProvider(policy, agent) ? guardVariables(agent, policy) : []),
    ...modelVariables(agent, 'budget', 'model'),
  ]);
  return [...gateVariables(policy), ...ofAgents, ...own];
}
