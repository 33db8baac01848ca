/** An agent's part in the loop follows from its capabilities, so any profile's names work. */
import { type Agent, findAgent, holds, type Profile } from '@open-autonomy/core';
import { proposalOf } from '../log/log-index.ts';
import type { Situation } from '../situation.ts';
import { scopeOf } from './paths.ts';

export function isProposer(agent: Agent): boolean {
  return agent.kind === 'agent' && holds(agent, 'code:propose');
}

export function isReviewer(agent: Agent): boolean {
  return agent.kind === 'agent' && holds(agent, 'code:review');
}

/** A model that hands issues to the developer. Code chooses the issues that it is shown. */
export function isTriager(profile: Profile, agent: Agent): boolean {
  if (agent.kind !== 'agent' || agent.behavior.kind !== 'skill' || isProposer(agent) || isReviewer(agent)) return false;
  const developer = developerOf(profile);
  return agent.name === 'pm' || (!!developer && mayDirect(agent, 'agent:launch', developer.name));
}

/** No capability sets a planner apart from other agents that file issues, so it goes by its name. */
export function isPlanner(agent: Agent): boolean {
  return agent.name === 'planner' && holds(agent, 'tasks:author');
}

export function isStrategist(agent: Agent): boolean {
  return agent.capabilities.some(({ name, scope }) => name === 'code:propose' && scope === 'roadmap');
}

export function developerOf(profile: Profile): Agent | undefined {
  const proposers = profile.agents.filter(isProposer);
  return proposers.find(({ name }) => name === 'developer') ?? proposers.find((agent) => !scopeOf(profile, agent));
}

/** The agent that made this thread's proposal, or would make it. */
export function proposerOf({ profile, index, item }: Situation): Agent | undefined {
  const proposal = proposalOf(index, item.number);
  return proposal ? findAgent(profile, proposal.agent) : developerOf(profile);
}

/** The one agent whose verdict counts on this thread's pull request. */
export function reviewerOf(situation: Situation): Agent | undefined {
  const { profile, index, item } = situation;
  const named = findAgent(profile, proposerOf(situation)?.review ?? '');
  if (named && isReviewer(named)) return named;
  return proposalOf(index, item.number) ? undefined : profile.agents.find(isReviewer);
}

export function mayDirect(agent: Agent, capability: 'agent:launch' | 'agent:cancel', target: string): boolean {
  return agent.capabilities.some(
    ({ name, scope }) => name === capability && (scope === undefined || scope.toLowerCase() === target.toLowerCase()),
  );
}
