/** Puts a scheduler together from this machine's adapters. */

import { join } from 'node:path';
import { listModels, type ModelSettings, SURFACES, UserError, VARIABLES, type Variables } from '@open-autonomy/core';
import { goalSteps, type ScratchTools } from '@open-autonomy/goals';
import { openSandbox } from '@open-autonomy/harness';
import { PACKAGE_ROOT } from '@open-autonomy/install/package-files';
import { surfaceSecrets } from '@open-autonomy/runtime';
import {
  findCheckout,
  type LockHolder,
  listHandedValues,
  runEnvironment,
  Scheduler,
  type SchedulerSettings,
  schedulerLock,
  secretsIn,
  takeLock,
  undoInterruptedLanding,
  watchFrom,
} from '@open-autonomy/substrate-local';
import { type EmbeddedProxy, embeddedProxy, proxySettings } from './embedded-proxy.ts';
import { goalsBeforeLanding } from './goals-before-landing.ts';
import type { EngineOptions } from './options.ts';
import { type LocalRepository, withRepository } from './repository.ts';

export interface Engine {
  scheduler: Scheduler;
  local: LocalRepository;
  proxy: EmbeddedProxy;
  /** How the goals' checks are run. */
  tools: ScratchTools;
}

export interface EngineRequest
  extends EngineOptions,
    Pick<SchedulerSettings, 'say' | 'leavesGoals' | 'aroundStep' | 'now'> {
  /** The command that others are told holds the lock. */
  command: string;
  variables?: Variables;
  /** Whether new and answered tasks are triaged unasked. */
  watchesBacklog?: boolean;
}

function refuseSecond({ command, pid, since }: LockHolder): never {
  throw new UserError(
    `\`open-autonomy ${command}\` has been running in this repository since ${since.slice(0, 19).replace('T', ' ')} UTC, as process ${pid}. A repository has one scheduler, so stop that one first.`,
  );
}

/** Stops before any work when no run could get a budget or a sandbox. */
export async function requireModels({ proxy, tools }: Engine, models: ModelSettings[]): Promise<void> {
  const objections = await proxy.objections(models);
  const hint = 'Run `open-autonomy model setup`, or set that in your environment. `open-autonomy doctor` checks it.';
  if (objections.length > 0) throw new UserError([...objections, hint].join('\n'));
  if (models.length > 0) await (await tools.openSandbox()).close();
}

export async function requireAllModels(engine: Engine): Promise<void> {
  await requireModels(engine, listModels((await engine.scheduler.stepRunner.base()).installation));
}

/** Gives `use` the repository's one scheduler. If another process has it, `otherwise` is called instead. */
export async function withEngine<T>(
  request: EngineRequest,
  use: (engine: Engine) => Promise<T>,
  otherwise: (holder: LockHolder, local: LocalRepository) => Promise<T> = refuseSecond,
): Promise<T> {
  const { dir, command, codeHost, variables = process.env, say, leavesGoals, aroundStep, now } = request;
  const checkout = await findCheckout(dir);
  const settings = proxySettings(variables, checkout.stateDir);
  const keys = [
    ...settings.providers.map(({ apiKey }) => apiKey),
    ...surfaceSecrets(SURFACES).map((name) => variables[name]),
  ];
  const withheld = [...secretsIn(variables), ...keys].filter((secret) => secret !== undefined);
  const env = runEnvironment(variables, request.env, withheld);
  const handedValues = listHandedValues(variables, request.env);
  const secrets = [...withheld, ...handedValues];
  let scheduler: Scheduler;
  const tools: ScratchTools = {
    env: { ...env, CI: 'true' },
    openSandbox: async () =>
      openSandbox((await scheduler.stepRunner.base()).installation.policy.sandbox, env, {
        clone: checkout.root,
        variables,
      }),
    secrets,
  };
  const beforeLanding = goalsBeforeLanding(checkout.gitDir, tools);

  return withRepository({ dir, codeHost, variables, beforeLanding }, async (local) => {
    if (local.runsOnActions) {
      throw new UserError(
        'This repository runs on GitHub Actions. To run it here instead, compile its profile for `local`, and commit and push that.',
      );
    }
    await watchFrom(local);
    const lock = takeLock(schedulerLock(checkout), command);
    if ('holder' in lock) return otherwise(lock.holder, local);
    const proxy = embeddedProxy(settings, variables);
    try {
      if (local.name === 'local-git') await undoInterruptedLanding(checkout.gitDir);
      scheduler = new Scheduler({
        backend: local,
        // Turn off triage on events unless it is wanted, so that a command for one thing spends nothing on the rest of
        // the backlog.
        variables: request.watchesBacklog ? variables : { ...variables, [VARIABLES.triageOn]: 'schedule' },
        secrets: local.remote.token ? [...secrets, local.remote.token] : secrets,
        handedValues,
        clone: checkout.root,
        worker: { file: join(PACKAGE_ROOT, 'dist/cli/worker.js'), env },
        goals: goalSteps,
        budgetsFor: proxy.budgetsFor,
        urlOf: local.urlOf,
        say,
        leavesGoals,
        aroundStep,
        now,
      });
      return await use({ scheduler, local, proxy, tools });
    } finally {
      await proxy.close();
      lock.release();
    }
  });
}
