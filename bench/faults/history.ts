/** One seeded history: a repository's rules, a storm of faults, and the calm in which it must come to rest. */

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describeInstallation, type Installation, loadProfile, type Profile, resolvePolicy } from '@open-autonomy/core';
import { Actions } from './actions.ts';
import { People } from './people.ts';
import { Random } from './random.ts';
import { HOUR, MINUTE, Scheduler } from './scheduler.ts';
import type { Stage } from './services.ts';
import { Weather } from './weather.ts';
import { toActor } from './world/host.ts';
import type { Rules } from './world/state.ts';
import { World } from './world/world.ts';

/** What all histories share. */
export interface Ground {
  profile: Profile;
  folder: string;
}

export interface HistoryOptions {
  tamper?: Stage['tamper'] | undefined;
  /** Replaces some of the rules that the seed chooses. */
  rules?: Partial<Rules> | undefined;
  onTrace?: (line: string) => void;
}

const MAX_TURNS = 100_000;
const MAX_CALM_ROUNDS = 16;

export async function prepareGround(): Promise<Ground> {
  const { profile } = await loadProfile(fileURLToPath(new URL('../../profiles/self-driving', import.meta.url)));
  const folder = mkdtempSync(join(tmpdir(), 'open-autonomy-faults-'));
  for (const { behavior } of profile.agents) {
    mkdirSync(dirname(join(folder, behavior.path)), { recursive: true });
    writeFileSync(join(folder, behavior.path), 'No model reads this.');
  }
  return { profile, folder };
}

export function clearGround({ folder }: Ground): void {
  rmSync(folder, { recursive: true, force: true });
}

export async function withGround<T>(use: (ground: Ground) => Promise<T>): Promise<T> {
  const ground = await prepareGround();
  return use(ground).finally(() => clearGround(ground));
}

function chooseRules(random: Random): Rules {
  return {
    level: random.weighted([
      [24, 'auto-merge'],
      [6, 'develop-only'],
      [1, 'review-only'],
    ]),
    mode: random.weighted([
      [6, 'gate'],
      [3, 'native'],
      [1, 'manual'],
    ]),
    protection: random.pick(['none', 'checks', 'strict']),
    maxAttempts: random.pick([1, 2, 3, 3]),
    maxConcurrent: random.pick([1, 2, 5]),
    maxOpenPulls: random.pick([1, 2, 5]),
    maxCents: random.pick([50, 120]),
    staleRunMinutes: random.pick([30, 120]),
    ownWorkflow: random.chance(0.15),
    outsideCheck: random.chance(0.15),
    deploys: random.chance(0.5),
    notifies: random.chance(0.3),
  };
}

function buildInstallation(profile: Profile, rules: Rules): Installation {
  const policy = resolvePolicy(profile.box, {
    autonomy: {
      level: rules.level,
      allowed_paths: ['src', 'package.json', 'AGENTS.md', '.github', '.open-autonomy', '.codex'],
      max_develop_attempts: rules.maxAttempts,
      max_open_agent_prs: rules.maxOpenPulls,
      stale_run_minutes: rules.staleRunMinutes,
    },
    ci: {
      commands: ['npm test'],
      workflows: rules.ownWorkflow ? ['test.yml'] : [],
      required_checks: rules.outsideCheck ? ['ci', 'lint'] : ['ci'],
    },
    merge: { mode: rules.mode, after_merge: rules.deploys ? ['deploy.yml'] : [] },
    budget: { max_usd_cents: rules.maxCents },
    human: { surfaces: rules.notifies ? ['slack'] : [] },
  });
  const variables = { MODEL_PROXY_URL: 'https://proxy.invalid', PUBLIC_AGENT_MAINTAINERS: 'owner' };
  return describeInstallation('0.0.0', { ...profile, maxConcurrent: rules.maxConcurrent }, policy, variables);
}

export async function playHistory(
  { profile, folder }: Ground,
  seed: number,
  { tamper = (services) => services, rules, onTrace }: HistoryOptions = {},
): Promise<{ world: World; weather: Weather }> {
  const random = new Random(seed);
  const scheduler = new Scheduler();
  const world = new World({ ...chooseRules(random), ...rules }, scheduler, random);
  if (onTrace) {
    const clock = (): string => new Date(scheduler.now).toISOString().slice(11, 21);
    world.trace = (who, what) => onTrace(`${clock()} ${who.padEnd(20)} ${what.replace(/\s+/g, ' ')}`);
    world.trace('rules', JSON.stringify(world.rules));
  }
  const weather = new Weather(random, scheduler);
  const stage = { world, weather, installation: buildInstallation(profile, world.rules), folder, tamper };
  const actions = new Actions(stage);
  const cron = (agent: string): unknown => actions.startAgent(agent, { kind: 'cron', actor: toActor('owner') });
  const sweep = (): void => actions.startControl('sweep');

  const people = new People(stage, actions);
  people.arrive();
  const storm = random.between(10 * MINUTE, 45 * MINUTE);
  scheduler.after(random.between(0, 2 * MINUTE), () => cron('pm'));
  scheduler.after(random.between(0, storm), () => cron('pm'));
  if (random.chance(0.1)) scheduler.after(random.between(0, 5 * MINUTE), () => cron('mentor'));
  for (const within of [10 * MINUTE, storm]) scheduler.after(random.between(0, within), sweep);
  let finite = await scheduler.run(storm, MAX_TURNS);

  weather.clear();
  world.trace?.('weather', 'the faults stop, and people leave');
  // Sweep until two rounds in a row are quiet. The runtime waits an hour at most, so it is then waiting for nothing.
  const calm = async (): Promise<void> => {
    world.settled = false;
    for (let round = 0, quiet = 0; finite && !world.settled && round < MAX_CALM_ROUNDS; round += 1) {
      const before = world.ourWrites;
      sweep();
      scheduler.after(random.between(0, MINUTE), () => cron('pm'));
      finite = await scheduler.run(HOUR + 2 * MINUTE, MAX_TURNS);
      const running = [...actions.runs.values()].some(({ status }) => status === 'running');
      quiet = world.ourWrites === before && !running ? quiet + 1 : 0;
      world.settled = finite && quiet === 2;
    }
  };
  await calm();
  if (world.settled && people.followStops()) await calm();
  return { world, weather };
}
