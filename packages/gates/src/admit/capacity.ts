import { type Agent, findAgent } from '@open-autonomy/core';
import { findSetupWait } from '../default-branch/health.ts';
import { findProposal, type PendingLaunch, toRequest } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { isProposer } from '../shared/roles.ts';
import type { World } from '../situation.ts';
import { advise } from '../text/advice.ts';
import { minutesBetween } from '../time.ts';
import { isPublishing } from '../writes/outbox.ts';
import { grantBudget } from './daily-budget.ts';
import { requestDraft } from './launch.ts';

type Slot = Pick<PendingLaunch, 'agent' | 'item' | 'wants'>;

const UNANSWERED_MINUTES = 20;
const MAX_LAUNCHES = 3;

function opensPull({ profile, index }: World, { agent, item }: Slot): boolean {
  const actor = findAgent(profile, agent);
  return !!actor && isProposer(actor) && (item === null || !findProposal(index, item));
}

/** Why a run must wait for others, given those that have or are promised a slot. */
export function capacityWait(
  world: World,
  agent: Agent,
  item: number | null,
  taken: readonly Slot[],
): string | undefined {
  const { profile, policy, index } = world;
  const rival = taken.find((slot) => slot.item === item && (item !== null || slot.agent === agent.name));
  if (rival) return `${rival.agent} is already at work on it.`;
  const unprepared = findSetupWait(world, agent, item);
  if (unprepared) return unprepared;
  // Until then the log does not know the pull request, and this run would open a second one.
  if (item !== null && isProposer(agent) && isPublishing(index, item))
    return 'The last change is still being published.';
  const sharer = agent.takesTurns && taken.find((slot) => findAgent(profile, slot.agent)?.takesTurns);
  if (sharer) return `${sharer.agent} is at work, and agents whose workspace is \`shared\` take turns.`;
  if (taken.length >= profile.maxConcurrent)
    return `${profile.maxConcurrent} runs are active, the most that \`maxConcurrent\` allows.`;
  if (!opensPull(world, { agent: agent.name, item })) return undefined;

  const max = policy.autonomy.max_open_agent_prs;
  const open =
    Object.values(index.proposals).filter(({ isTheirs }) => !isTheirs).length +
    taken.filter((slot) => opensPull(world, slot)).length;
  return open < max
    ? undefined
    : `${max} agent pull requests are open or in work, the most that \`autonomy.max_open_agent_prs\` allows.`;
}

/** Starts the queued launches that now fit, oldest first, and repeats those that no run answered. */
export function startWaiting(world: World): Draft[] {
  const { index, profile, now } = world;
  if (world.repoPause) return [];
  const taken: Slot[] = [...index.runs, ...index.launches.filter(({ state }) => state === 'requested')];

  return index.launches.flatMap((launch): Draft[] => {
    const { item } = launch;
    const agent = findAgent(profile, launch.agent);
    const request = toRequest(launch);
    const unanswered = launch.state === 'requested' && minutesBetween(launch.since, now) > UNANSWERED_MINUTES;
    if (!agent || (unanswered && launch.launches >= MAX_LAUNCHES)) {
      const reason = `${launch.agent} could not be started. Check that its workflow exists and is enabled, then ${advise({ ...world, item: { number: item } }, launch.agent)}.`;
      const effects =
        item === null ? [] : [{ type: 'comment' as const, item, body: reason, mention: world.maintainers }];
      return [
        {
          kind: 'dispatch/refused',
          issue: item,
          agent: launch.agent,
          reason,
          detail: { request, ending: 'unanswered' },
          effects,
        },
      ];
    }
    if (unanswered) return [requestDraft(agent.name, item, request, 'No run answered the last launch.')];
    if (launch.state !== 'queued' || capacityWait(world, agent, item, taken)) return [];
    const promised = taken.reduce((sum, { wants = 0 }) => sum + wants, 0);
    if (launch.wants && grantBudget(world, launch.wants, promised).kind === 'wait') return [];
    taken.push(launch);
    return [requestDraft(agent.name, item, request, 'Its turn in the queue has come.')];
  });
}
