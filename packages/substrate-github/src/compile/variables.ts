/** The repository variables that each step reads. A job's log shows all that its steps are given, so they get no more. */

import { type Agent, agentVariables, type Policy, type Profile, VARIABLES } from '@open-autonomy/core';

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

export function workVariables(agent: Agent): string[] {
  return [VARIABLES.paused, VARIABLES.allowedPaths, 'MODEL_PROXY_URL', ...modelVariables(agent, 'model')];
}

export function preflightVariables({ agents }: Profile, policy: Policy): string[] {
  const own = ['PUBLIC_AGENT_PROXY_HOST', 'AUTONOMY_RELEASE_URL', 'AUTONOMY_LOG_ACCEPTED'];
  return [...gateVariables(policy), ...agents.flatMap((agent) => modelVariables(agent, 'budget', 'model')), ...own];
}
