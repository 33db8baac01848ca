import type { Agent, Installation } from '@open-autonomy/core';
import { resolveBudget, resolveModel } from '@open-autonomy/core';
import type { ActiveRun, RecordedSpend } from '@open-autonomy/gates';
import type { BudgetRequest, Spend } from '../ports/budgets.ts';

/** The time that a run may wait for a runner and spend on its set-up before its ticket and token lapse. */
const SPARE_MINUTES = 45;

export function describeBudget({ policy }: Installation, agent: Agent, run: ActiveRun): BudgetRequest {
  const { max_usd_cents: usual, max_requests: maxRequests } = resolveBudget(policy, agent);
  return {
    agent: agent.name,
    item: run.item ?? undefined,
    model: resolveModel(policy, agent.name),
    maxUsdCents: run.reserved ?? usual,
    maxRequests,
    pad: run.pad,
    lifetimeMinutes: agent.timeoutMinutes + SPARE_MINUTES,
  };
}

export function toRecordedSpend({ usdCents, requests }: Spend): RecordedSpend {
  return { usd_cents: usdCents, requests };
}
