/** What a month might cost, if agents made every change at the repository's own rate. */

import { estimateUsd } from '@open-autonomy/agent-model-proxy/estimate';
import {
  type Agent,
  holds,
  LEVELS,
  listModelAgents,
  type Policy,
  type Profile,
  resolveBudget,
  resolveModel,
} from '@open-autonomy/core';
import type { Git } from '@open-autonomy/git';

const MONTH_DAYS = 30;
const LONGEST_MONTH_DAYS = 31;
const WINDOW_DAYS = 180;
const DAY_SECONDS = 86_400;
const MAX_COMMITS = 100_000;
/** How many rounds of the developer, the checks and the reviewer one change is assumed to take. */
const ROUNDS = 1.5;

/** Thousands of tokens in one run, and its minutes. These are assumptions, and no real model has been measured. */
const ROLES = {
  triage: { level: 'audit-only', capability: 'agent:launch', runs: 1, minutes: 2, fresh: 40, cached: 200, output: 3 },
  development: {
    level: 'develop-only',
    capability: 'code:propose',
    runs: ROUNDS,
    minutes: 9,
    fresh: 120,
    cached: 1500,
    output: 25,
  },
  review: {
    level: 'review-only',
    capability: 'code:review',
    runs: ROUNDS,
    minutes: 3,
    fresh: 60,
    cached: 400,
    output: 6,
  },
} as const;
const CHECKS = { runs: ROUNDS + 1, minutes: 3 };
const USD_A_MINUTE = { trusted: 0.002, work: 0.006 };
/** How many trusted jobs run in an idle month, and for each agent's run. Each is billed as a minute. */
const TRUSTED_JOBS = { idle: 127, perRun: 2 };

export interface Forecast {
  changes_a_month: number;
  days_measured: number;
  /** The cost of Actions in a private repository. Null where Actions is not used. */
  actions_usd: number | null;
  /** Null if a model has no price. */
  model_usd: number | null;
  /** The most that the daily budget allows. */
  model_cap_usd: number;
  assumptions: string;
}

/** Counts the changes in the half year up to the newest commit. A shorter history counts as at least a month. */
async function measureRate(git: Git): Promise<{ changes: number; days: number } | undefined> {
  const args = ['log', '--first-parent', '--format=%ct', `--max-count=${MAX_COMMITS}`, 'HEAD', '--'];
  const times = (await git(args, { allow: [128] })).text.split('\n').filter(Boolean).map(Number);
  const [newest = 0, oldest = 0] = [times[0], times.at(-1)];
  const days = Math.round(Math.min(WINDOW_DAYS, Math.max(MONTH_DAYS, (newest - oldest) / DAY_SECONDS)));
  const changes = times.slice(0, -1).filter((time) => time >= newest - (days + 0.5) * DAY_SECONDS).length;
  return changes > 0 ? { changes, days } : undefined;
}

function priceRun(
  policy: Policy,
  agent: Agent,
  { fresh, cached, output }: Record<'fresh' | 'cached' | 'output', number>,
): number {
  const tokens = { cacheWrite: fresh * 1000, cacheRead: cached * 1000, output: output * 1000 };
  const usd = estimateUsd(resolveModel(policy, agent.name), tokens) ?? Number.NaN;
  return Math.min(usd, resolveBudget(policy, agent).max_usd_cents / 100);
}

/** Estimates a month's cost. Undefined without a history to measure, or an agent that would take part in a change. */
export async function forecastMonth(
  git: Git,
  { profile, policy }: { profile: Profile; policy: Policy },
  usesActions: boolean,
): Promise<Forecast | undefined> {
  const roles = Object.entries(ROLES).flatMap(([name, role]) => {
    const agent = listModelAgents(profile).find((one) => holds(one, role.capability));
    return agent && LEVELS.indexOf(policy.autonomy.level) >= LEVELS.indexOf(role.level)
      ? [{ ...role, name, usd: priceRun(policy, agent, role) }]
      : [];
  });
  const rate = roles.length > 0 ? await measureRate(git) : undefined;
  if (!rate) return undefined;
  const changes = (rate.changes * MONTH_DAYS) / rate.days;
  const hasChecks = roles.some(({ name }) => name === 'development');
  const monthly = <T extends { runs: number }>(all: T[], usd: (one: T) => number): number =>
    changes * all.reduce((sum, one) => sum + one.runs * usd(one), 0);
  const actions =
    TRUSTED_JOBS.idle * USD_A_MINUTE.trusted +
    monthly(
      [...roles, ...(hasChecks ? [CHECKS] : [])],
      ({ minutes }) => minutes * USD_A_MINUTE.work + TRUSTED_JOBS.perRun * USD_A_MINUTE.trusted,
    );
  const model = monthly(roles, ({ usd }) => usd);
  const cents = (usd: number): number => Math.round(usd * 100) / 100;
  const runs = roles.map(
    ({ name, runs, minutes, fresh, cached, output }) =>
      `${runs} of ${name} (${minutes} minutes; ${fresh}k new, ${cached}k cached and ${output}k output tokens)`,
  );
  return {
    changes_a_month: Math.round(changes * 10) / 10,
    days_measured: rate.days,
    actions_usd: usesActions ? cents(actions) : null,
    model_usd: Number.isNaN(model) ? null : cents(model),
    model_cap_usd: (policy.budget.max_daily_usd_cents * LONGEST_MONTH_DAYS) / 100,
    assumptions: [
      'It assumes list prices, no scheduled agent or conversation, and these runs for every change:',
      ...[...runs, ...(hasChecks ? [`${CHECKS.runs} of the checks (${CHECKS.minutes} minutes)`] : [])].map(
        (run) => `- ${run}`,
      ),
    ].join('\n'),
  };
}

export function describeForecast(forecast: Forecast): string {
  const {
    changes_a_month: changes,
    days_measured: days,
    actions_usd: actions,
    model_usd: model,
    model_cap_usd: cap,
  } = forecast;
  const dollars = (usd: number): string => `$${usd.toFixed(usd < 10 ? 2 : 0)}`;
  const capped = model !== null && model > cap ? 'so some work would wait' : 'whatever happens';
  return [
    `This repository had ${changes} change${changes === 1 ? '' : 's'} a month, in the ${days} days up to its newest commit. Such a month might cost:`,
    `- The model: ${model === null ? 'unknown, since it has no price' : `about ${dollars(model)}`}. The daily budget keeps a month under ${dollars(cap)}, ${capped}.`,
    ...(actions === null
      ? []
      : [
          `- Actions: about ${dollars(actions)} in a private repository, before free minutes. Nothing in a public one.`,
        ]),
    '',
    forecast.assumptions,
  ].join('\n');
}
