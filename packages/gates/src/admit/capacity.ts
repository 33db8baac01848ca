import { type Agent, findAgent } from '@open-autonomy/core';
import { findSetupWait } from '../default-branch/health.ts';
import { toRequest } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { isProposer } from '../shared/roles.ts';
import type { World } from '../situation.ts';
import { advise } from '../text/advice.ts';
import { minutesBetween, notBefore } from '../time.ts';
import { isPublishing } from '../writes/outbox.ts';
import { grantBudget } from './daily-budget.ts';
import { requestDraft } from './launch.ts';
import { findLimitWait, findRoomWait, listTaken, type Slot } from './room.ts';

const UNANSWERED_MINUTES = 20;
const MAX_LAUNCHES = 3;

/** Why a run must wait for others, given those that have or are promised a slot. */
export function capacityWait(
  world: World,
  agent: Agent,
  item: number | null,
  taken: readonly Slot[],
): string | undefined {
  const { profile, index } = world;
  const rival = taken.find((slot) => slot.item === item && (item !== null || slot.agent === agent.name));
  if (rival) return `${rival.agent} is already at work on it.`;
  const unprepared = findSetupWait(world, agent, item);
  if (unprepared) return unprepared;
  // Wait until the last change is published. The log does not know its pull request yet, so this run would open a
  // second one.
  if (item !== null && isProposer(agent) && isPublishing(index, item))
    return 'The last change is still being published.';
  const sharer = agent.takesTurns && taken.find((slot) => findAgent(profile, slot.agent)?.takesTurns);
  if (sharer) return `${sharer.agent} is at work, and agents whose workspace is \`shared\` take turns.`;
  if (taken.length >= profile.maxConcurrent)
    return `${profile.maxConcurrent} runs are active, the most that \`maxConcurrent\` allows.`;
  return findRoomWait(world, { agent: agent.name, item }, taken);
}

/** Starts one job in each hour that waits for the limit on requests to lift, since no event tells of that. */
function limitDrafts(world: World, taken: readonly Slot[]): Draft[] {
  const { launches, limitedUntil } = world.index;
  const queued = launches.filter((launch) => !taken.includes(launch));
  const until = queued.map((launch) => findLimitWait(world, launch, taken)).find(Boolean);
  if (!until || (limitedUntil && !notBefore(world.now, limitedUntil))) return [];
  const reason = `New work waits for GitHub's limit on requests, which lifts at ${until.slice(11, 16)} UTC.`;
  return [{ kind: 'notice/limited', issue: null, reason, detail: { until }, effects: [{ type: 'await_limit' }] }];
}

/** Starts the queued launches that now fit, oldest first, and repeats those that no run answered. */
export function startWaiting(world: World): Draft[] {
  const { index, profile, now } = world;
  if (world.repoPause) return [];
  const taken = listTaken(index);
  const started = index.launches.flatMap((launch): Draft[] => {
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
  return [...started, ...limitDrafts(world, taken)];
}
