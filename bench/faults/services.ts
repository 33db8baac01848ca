/** The ports that a job is given. Each call goes through that job, so that a fault can strike it. */

import type { Installation } from '@open-autonomy/core';
import { COMMENT_WORDING } from '@open-autonomy/gates';
import { goalSteps } from '@open-autonomy/goals';
import type { CodeHost, Jobs, LogSnapshot, StepServices, WorkflowRun } from '@open-autonomy/runtime';
import type { SimulatedJob } from './job.ts';
import { SECOND } from './scheduler.ts';
import type { Weather } from './weather.ts';
import { type Edit, fakeLog, fakeRepository } from './world/git.ts';
import { fakeHost, toActor } from './world/host.ts';
import { fakeBudgets } from './world/proxy.ts';
import { type JobFacts, US } from './world/state.ts';
import { JOB_TOKEN } from './world/workspace.ts';
import { TRUNK, type World } from './world/world.ts';

export interface Stage {
  world: World;
  weather: Weather;
  installation: Installation;
  /** Holds the profile's skills, and the folders that jobs hand over. */
  folder: string;
  /** Changes what a job is given. */
  tamper: (services: StepServices, world: World, job: JobFacts) => StepServices;
}

/**
 * A shorter sleep is taken for a backoff, and gets a seeded length. Its own is random, and would keep the seed from
 * replaying.
 */
const BACKOFF = 3 * SECOND;

export function buildServices(
  { world, installation, tamper }: Stage,
  job: SimulatedJob,
  { jobs, edits, ownWorkflows }: { jobs: Jobs; edits: Map<string, Edit>; ownWorkflows: WorkflowRun[] },
): StepServices {
  const { facts } = job;
  const surface = job.remote<Pick<StepServices, 'notify'>>('host', {
    notify({ item, text }) {
      world.note({ type: 'notified', item, text });
      return [{ surface: 'slack', delivered: true, detail: '' }];
    },
  });
  const host = job.remote<CodeHost>('host', fakeHost(world, facts, ownWorkflows));
  const services: StepServices = {
    installation,
    host: Object.assign(host, {
      self: toActor(US),
      defaultBranch: TRUNK,
      wording: COMMENT_WORDING,
      judgeWorkflow: () => [],
    }),
    goals: goalSteps,
    repository: job.remote('git', fakeRepository(world, facts, edits)),
    log: job.remote(
      'git',
      fakeLog(world, (snapshot) => job.remote<LogSnapshot>('git', snapshot)),
    ),
    jobs,
    budgets: job.remote('proxy', fakeBudgets(world, facts)),
    run: { id: facts.run, attempt: 1 },
    secrets: [JOB_TOKEN],
    notify: (notice) => surface.notify(notice).catch(() => [{ surface: 'slack', delivered: false, detail: '' }]),
    say(line) {
      world.printed.push(line);
      job.trace(`> ${line}`);
    },
    sleep: (ms) => job.later(ms < BACKOFF ? world.random.between(0, SECOND) : ms, () => {}),
  };
  return tamper(services, world, facts);
}
