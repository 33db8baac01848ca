/** An agent's part in the loop follows from its capabilities, so any profile's names work. */
import { type Agent, findAgent, holds, type Profile } from '@open-autonomy/core';
import { findProposal } from '../log/log-index.ts';
import { findScope } from '../publish/paths.ts';
import type { Situation } from '../situation.ts';

export function isProposer(agent: Agent): boolean {
  return agent.kind === 'agent' && holds(agent, 'code:propose');
}

export function isReviewer(agent: Agent): boolean {
  return agent.kind === 'agent' && holds(agent, 'code:review');
}

/** A model that hands issues to the developer. Code chooses the issues that it is shown. */
export function isTriager(profile: Profile, agent: Agent): boolean {
  if (agent.kind !== 'agent' || agent.behavior.kind !== 'skill' || isProposer(agent) || isReviewer(agent)) return false;
  const developer = findDeveloper(profile);
  return !!developer && mayDirect(agent, 'agent:launch', developer.name);
}

/** The models that change nothing, and still run commands. */
export function triesThings(profile: Profile, agent: Agent): boolean {
  return isTriager(profile, agent) || (isReviewer(agent) && !isProposer(agent) && agent.behavior.kind === 'skill');
}

/** A model that can only talk. When a person asks it, its summary is the answer. */
export function isAdviser({ kind, behavior, capabilities }: Agent): boolean {
  return (
    kind === 'agent' &&
    behavior.kind === 'skill' &&
    capabilities.length === 1 &&
    capabilities[0]?.name === 'tasks:converse'
  );
}

function isScheduled({ triggers }: Agent): boolean {
  return triggers.some(({ kind }) => kind === 'cron');
}

/** The first scheduled model that files issues, and neither proposes, reviews, launches nor watches anything else. It files the roadmap's items. */
export function findPlanner({ agents }: Profile): Agent | undefined {
  const plans = (one: Agent): boolean =>
    one.kind === 'agent' &&
    one.behavior.kind === 'skill' &&
    isScheduled(one) &&
    !one.watches &&
    holds(one, 'tasks:author') &&
    !(isProposer(one) || isReviewer(one) || holds(one, 'agent:launch'));
  return agents.find(plans);
}

export function isPlanner(profile: Profile, agent: Agent): boolean {
  return findPlanner(profile)?.name === agent.name;
}

export function isStrategist(agent: Agent): boolean {
  return agent.capabilities.some(({ name, scope }) => name === 'code:propose' && scope === 'roadmap');
}

/** The proposer that takes issues: one without a scope, if possible without a schedule of its own. */
export function findDeveloper(profile: Profile): Agent | undefined {
  const proposers = profile.agents.filter(isProposer);
  const unscoped = proposers.filter((agent) => !findScope(profile, agent));
  const waits = (agent: Agent): boolean => !isScheduled(agent);
  return unscoped.find(waits) ?? unscoped[0] ?? proposers.find(waits);
}

/** The agent that made this thread's proposal, or would make it. */
export function findProposer({ profile, index, item }: Situation): Agent | undefined {
  const proposal = findProposal(index, item.number);
  return proposal ? findAgent(profile, proposal.agent) : findDeveloper(profile);
}

/** The one agent whose verdict counts on this thread's pull request. */
export function findReviewer(situation: Situation): Agent | undefined {
  const { profile, index, item } = situation;
  const named = findAgent(profile, findProposer(situation)?.review ?? '');
  if (named && isReviewer(named)) return named;
  return findProposal(index, item.number) ? undefined : profile.agents.find(isReviewer);
}

export function mayDirect(
  agent: Agent,
  capability: 'agent:launch' | 'agent:update' | 'agent:cancel',
  target: string,
): boolean {
  return agent.capabilities.some(
    ({ name, scope }) => name === capability && (scope === undefined || scope.toLowerCase() === target.toLowerCase()),
  );
}

/** The word that starts this thread's proposer. `run` stands for it in any profile. */
export function developerName(situation: Situation): string {
  return findProposer(situation)?.name ?? 'run';
}
