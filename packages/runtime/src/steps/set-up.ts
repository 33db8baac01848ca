/** Runs `ci.setup` for a model that proposes changes, before that model is paid. */

import { listDeveloperJobs, listDeveloperServices } from '@open-autonomy/core';
import { isProposer, RED_BRANCH } from '@open-autonomy/gates';
import { type CommandFailure, listSetup, runSetup, startLimit } from '../checks/run-commands.ts';
import type { StartingPoint } from '../ports/repository.ts';
import type { Sandbox } from '../ports/sandbox.ts';
import { startsAtBase } from '../results/change.ts';
import type { WorkServices } from '../services.ts';
import type { RunContext } from './run-context.ts';

/** The time that `ci.setup` gets. A set-up that takes longer is left for the agent to finish. */
export const SETUP_MINUTES = 10;

export interface SetupFailure {
  log: string;
  /** Whether the default branch fails too, with another issue about that, so that it is not this run's to mend. */
  failsOnBase: boolean;
}

export async function setUp(
  services: WorkServices & { sandbox: Sandbox },
  { pass, agent, run, model }: RunContext,
  start: StartingPoint,
): Promise<SetupFailure | undefined> {
  const { workspace, installation } = services;
  if (!model || !isProposer(agent)) return undefined;
  const { policy } = installation;
  const [jobs, needed] = [listDeveloperJobs(policy), listDeveloperServices(policy)];
  const attempt = async (): Promise<CommandFailure | undefined> => {
    await services.sandbox.useServices(needed);
    return runSetup(services, policy, jobs, startLimit(SETUP_MINUTES));
  };
  let failure = await attempt();
  if (listSetup(policy, jobs).length === 0) return undefined;
  if (failure && !failure.cutShort && run.item !== pass.index.findings[RED_BRANCH]) {
    await workspace.reset(run.base);
    const onBase = await attempt();
    if (onBase && !onBase.cutShort) return { log: onBase.log, failsOnBase: true };
    if (startsAtBase(run)) failure = onBase;
    else await workspace.open(start);
  }
  await workspace.settle();
  return failure && { log: failure.log, failsOnBase: false };
}
