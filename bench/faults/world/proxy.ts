/** The budgets port, and the metering behind it. */
import { type Budgets, HostError } from '@open-autonomy/runtime';
import type { Instant } from './host.ts';
import type { JobFacts } from './state.ts';
import type { World } from './world.ts';

const CENTS_A_REQUEST = 10;

export function fakeBudgets(world: World, job: JobFacts): Instant<Budgets> {
  return {
    open({ maxUsdCents }) {
      const ticket = `oa_ticket_${world.newSha()}`;
      const unused = { cents: 0, requests: 0, exhausted: false, redeemed: false, closed: false };
      world.budgets.push({ ...unused, run: job.run, maxCents: maxUsdCents, ticket, token: `oa_run_${world.newSha()}` });
      return ticket;
    },

    redeem(ticket) {
      const budget = world.budgets.find((known) => known.ticket === ticket);
      if (!budget || budget.redeemed || budget.closed) throw new HostError('refused', 'The ticket is used or revoked.');
      budget.redeemed = true;
      return { baseUrl: 'https://proxy.invalid', token: budget.token };
    },

    close({ id }) {
      const budget = world.budgets.find(({ run }) => run === id);
      if (!budget) return undefined;
      budget.closed = true;
      return { usdCents: budget.cents, requests: budget.requests, exhausted: budget.exhausted };
    },
  };
}

/** One request to the model. False when the proxy refuses it. */
export function spend(world: World, token: string): boolean {
  const budget = world.budgets.find((known) => known.token === token);
  if (!budget || budget.closed) return false;
  budget.exhausted = budget.cents + CENTS_A_REQUEST > budget.maxCents;
  if (budget.exhausted) return false;
  budget.cents += CENTS_A_REQUEST;
  budget.requests += 1;
  return true;
}
