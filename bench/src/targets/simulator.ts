/** A simulated GitHub and the real proxy, to which the live lifecycle is applied. */

import { AdminClient } from '@open-autonomy/agent-model-proxy';
import { type Installation, LOG_BRANCH, RUNTIME_DIR } from '@open-autonomy/core';
import { isPlanner, isStrategist, isTriager } from '@open-autonomy/gates';
import { type GitHub, startGitHub } from '@open-autonomy/github-simulator';
import { connectGitHub } from '@open-autonomy/host-github';
import { type Provider, startStageProxy } from '@open-autonomy/scenarios';
import { inProcessAction } from '@open-autonomy/simulation/in-process';
import type { Target } from '../lifecycle.ts';
import type { Workload } from '../workload.ts';

export interface SimulatedTarget extends Target {
  simulator: GitHub;
  /** What points the bench, or any program that reads `gh`'s variables, at this target. */
  env: Record<string, string>;
  close(): Promise<void>;
}

const OWNER = 'owner';
const MINUTES_A_ROUND = 30;

export function loginOn(simulator: GitHub): Record<string, string> {
  return { GITHUB_API_URL: simulator.url, GITHUB_SERVER_URL: simulator.url, GH_TOKEN: simulator.token(OWNER) };
}

export async function startSimulatedTarget(
  provider: Provider,
  scratch: string,
  quick = false,
): Promise<SimulatedTarget> {
  const simulator = await startGitHub({
    parallel: 2,
    inProcess: quick ? { [`./${RUNTIME_DIR}`]: inProcessAction } : {},
  });
  const login = loginOn(simulator);
  const github = await connectGitHub({ repo: `${OWNER}/bench`, env: login });
  const { data: owner } = await github.octokit.rest.users.getAuthenticated();
  const proxy = await startStageProxy(scratch, {
    ...provider.env,
    ENFORCE_ACCOUNT_BALANCE: 'true',
    MODEL_PROXY_OIDC_ISSUER: simulator.oidcIssuer,
    MODEL_PROXY_TRUST: `${OWNER}@${owner.id}`,
  });
  return {
    simulator,
    github,
    proxy: { url: proxy.url, admin: new AdminClient(proxy.url, proxy.adminToken) },
    env: { ...login, MODEL_PROXY_URL: proxy.url, MODEL_PROXY_ADMIN_TOKEN: proxy.adminToken },
    async close() {
      await simulator.close();
      await proxy.close();
    },
  };
}

/** `fire` runs an agent's schedule once, and all that follows from it. */
export interface Schedules {
  simulator: GitHub;
  fullName: string;
  fire?(agent: string): Promise<void>;
}

/** Fires the schedules that start work, round after round, until one round records nothing or the time is used. */
export async function letSchedulesRun(
  { simulator, fullName, fire }: Schedules,
  { profile }: Installation,
  workload: Workload,
): Promise<void> {
  const repository = simulator.repository(fullName);
  const onActions = async (agent: string): Promise<void> => {
    await repository.fireSchedule(agent);
    await simulator.runUntilIdle();
  };
  const scheduled = profile.agents.filter(({ triggers }) => triggers.some(({ kind }) => kind === 'cron'));
  const starters =
    workload.intake.mode === 'none'
      ? [...scheduled.filter(isStrategist), ...scheduled.filter((agent) => isPlanner(profile, agent))]
      : [];
  const triagers = scheduled.filter((agent) => isTriager(profile, agent));
  for (let minutes = 0; minutes < (workload.timeBudgetMinutes ?? 120); minutes += MINUTES_A_ROUND) {
    const before = repository.tip(LOG_BRANCH);
    for (const { name } of [...(minutes === 0 ? starters : []), ...triagers]) await (fire ?? onActions)(name);
    if (repository.tip(LOG_BRANCH) === before) return;
    simulator.advance(MINUTES_A_ROUND * 60_000);
  }
}
