/** The repository variables that each workflow reads. A job's log shows all that it is given, so it gets no others. */

import {
  type Agent,
  agentVariables,
  findProvider,
  type Policy,
  type Profile,
  resolveModel,
  VARIABLES,
} from '@open-autonomy/core';

/** For a step that decides. */
export function gateVariables(policy: Policy): string[] {
  return [...VARIABLES.autonomy, ...VARIABLES.proxy, policy.human.maintainers_var];
}

function modelVariables(agent: Agent, ...sections: ('budget' | 'model')[]): string[] {
  return agent.behavior.kind === 'skill' ? sections.flatMap((section) => agentVariables(agent, section)) : [];
}

export function agentWorkflowVariables(agent: Agent, policy: Policy): string[] {
  const provider = findProvider(resolveModel(policy, agent.name));
  const guard = [`${provider === 'endpoint' ? 'MODEL_ENDPOINT' : provider.toUpperCase()}_BASE_URL`];
  const address = policy['gh-actions'].model_access === 'key' ? guard : [];
  return [...gateVariables(policy), VARIABLES.sandbox, ...address, ...modelVariables(agent, 'budget', 'model')];
}

export function preflightVariables({ agents }: Profile, policy: Policy): string[] {
  const own = ['AUTONOMY_RELEASE_URL', 'AUTONOMY_LOG_ACCEPTED'];
  return [...gateVariables(policy), ...agents.flatMap((agent) => modelVariables(agent, 'budget', 'model')), ...own];
}
