/** Plays and audits a range of seeds, and counts what they reached. */
import { findEnd, threadHeads } from './audit/ends.ts';
import { audit, type Violation } from './audit/index.ts';
import { outrunRestraints } from './audit/merges.ts';
import { type Ground, type HistoryOptions, playHistory } from './history.ts';
import type { Weather } from './weather.ts';
import { US } from './world/state.ts';
import type { World } from './world/world.ts';

type Counts = Record<string, number>;

export interface Campaign {
  histories: number;
  failures: { seed: number; violations: Violation[] }[];
  reached: Record<'activity' | 'faults' | 'merges' | 'ends' | 'decisions', Counts>;
}

function tally({ reached }: Campaign, world: World, weather: Weather): void {
  const add = (counts: Counts, name: string, count = 1): void => {
    counts[name] = (counts[name] ?? 0) + count;
  };
  for (const [fault, count] of weather.met) add(reached.faults, fault, count);
  for (const topic of threadHeads(world)) add(reached.ends, findEnd(world, topic) ?? 'none');
  for (const { by } of outrunRestraints(world))
    add(reached.merges, `a hold came too late for ${by === US ? 'the gate' : 'auto-merge'}`);
  for (const entry of world.journal) {
    if (entry.type === 'recorded') add(reached.decisions, `${entry.record.stage}/${entry.record.decision}`);
    if (entry.type === 'job_ended') add(reached.activity, 'jobs');
    if (entry.type === 'model_started') add(reached.activity, 'model runs');
    if (entry.type === 'lost_race') add(reached.activity, 'races for the log');
    if (entry.type === 'merged')
      add(reached.merges, entry.by === US ? 'by the gate' : entry.by === 'host' ? 'by auto-merge' : 'by a maintainer');
  }
}

export async function runCampaign(
  ground: Ground,
  { seed: first, histories }: { seed: number; histories: number },
  options: HistoryOptions & { onProgress?: (campaign: Campaign) => void } = {},
): Promise<Campaign> {
  const reached = { activity: {}, faults: {}, merges: {}, ends: {}, decisions: {} };
  const campaign: Campaign = { histories: 0, failures: [], reached };
  for (let seed = first; seed < first + histories; seed += 1) {
    const { world, weather } = await playHistory(ground, seed, options);
    const violations = audit(world);
    if (violations.length > 0) campaign.failures.push({ seed, violations });
    campaign.histories += 1;
    tally(campaign, world, weather);
    options.onProgress?.(campaign);
  }
  return campaign;
}

export async function buildTrace(ground: Ground, seed: number, options: HistoryOptions = {}): Promise<string> {
  const lines: string[] = [];
  await playHistory(ground, seed, { ...options, onTrace: (line) => lines.push(line) });
  return lines.join('\n');
}
