/** The repository variables that each step reads. A job's log shows all that its steps are given, so they get no more. */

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

export function admitVariables(agent: Agent, policy: Policy): string[] {
  return [...gateVariables(policy), ...modelVariables(agent, 'budget', 'model')];
}

export function workVariables(agent: Agent, policy: Policy): string[] {
  const provider = findProvider(resolveModel(policy, agent.name));
  const guard = [`${provider === 'endpoint' ? 'MODEL_ENDPOINT' : provider.toUpperCase()}_BASE_URL`];
  const address = policy['gh-actions'].model_access === 'key' ? guard : ['MODEL_PROXY_URL'];
  return [
    VARIABLES.paused,
    VARIABLES.allowedPaths,
    VARIABLES.sandbox,
    ...address,
    ...modelVariables(agent, 'budget', 'model'),
  ];
}

export function preflightVariables({ agents }: Profile, policy: Policy): string[] {
  const own = ['AUTONOMY_RELEASE_URL', 'AUTONOMY_LOG_ACCEPTED'];
  return [...gateVariables(policy), ...agents.flatMap((agent) => modelVariables(agent, 'budget', 'model')), ...own];
}
