/** Whether there is room for another change. Those under way are finished first. */

import { findAgent, plural } from '@open-autonomy/core';
import { findProposal, type LogIndex, type PendingLaunch } from '../log/log-index.ts';
import { isProposer } from '../shared/roles.ts';
import type { World } from '../situation.ts';

export type Slot = Pick<PendingLaunch, 'agent' | 'item' | 'wants'>;

/** The requests that one change may still need under either of GitHub's two limits, with a retry or two. */
const REQUESTS_A_CHANGE = 80;

export function listTaken({ runs, launches }: LogIndex): Slot[] {
  return [...runs, ...launches.filter(({ state }) => state === 'requested')];
}

function opensPull({ profile, index }: World, { agent, item }: Slot): boolean {
  const actor = findAgent(profile, agent);
  return !!actor && isProposer(actor) && (item === null || !findProposal(index, item));
}

function countOpening(world: World, taken: readonly Slot[]): number {
  return taken.filter((slot) => opensPull(world, slot)).length;
}

/** When the limit on requests lifts, if this would be a change too many for what is left of it. */
export function findLimitWait(world: World, slot: Slot, taken: readonly Slot[]): string | undefined {
  const { allowance, index } = world;
  if (!allowance || !opensPull(world, slot)) return undefined;
  const moving = Object.values(index.proposals).filter(({ item }) => !index.stops[item ?? 0]).length;
  // Never require more than half the limit, because the job that waits for it goes on at half.
  const needed = Math.min(allowance.limit / 2, REQUESTS_A_CHANGE * (moving + countOpening(world, taken) + 1));
  return allowance.left < needed ? allowance.resetsAt : undefined;
}

export function findRoomWait(world: World, slot: Slot, taken: readonly Slot[]): string | undefined {
  if (!opensPull(world, slot)) return undefined;
  const max = world.policy.autonomy.max_open_agent_prs;
  const open = Object.values(world.index.proposals).filter(({ isTheirs }) => !isTheirs).length;
  if (open + countOpening(world, taken) >= max)
    return `${plural(max, 'agent pull request')} ${max === 1 ? 'is' : 'are'} open or in work, the most that \`autonomy.max_open_agent_prs\` allows.`;
  const until = findLimitWait(world, slot, taken);
  return (
    until &&
    `GitHub allows few more requests this hour, and the work under way needs them. It starts by ${until.slice(11, 16)} UTC.`
  );
}
