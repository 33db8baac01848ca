import type { World } from '../situation.ts';
import { dollars } from '../text/format.ts';

/** The day's cap. A run's budget is set aside when it is admitted, so runs that race cannot pass the cap together. */

export type Grant = { kind: 'granted'; cents: number } | { kind: 'wait'; reason: string };

/** `promised` are the cents that launches which are not yet admitted will ask for. */
export function grantBudget({ policy, index, now }: World, wants: number, promised = 0): Grant {
  const day = now.slice(0, 10);
  const cap = policy.budget.max_daily_usd_cents;
  const spent = index.spent?.day === day ? index.spent.cents : 0;
  const reserved = index.runs.reduce(
    (sum, run) => sum + (run.startedAt.startsWith(day) ? (run.reserved ?? 0) : 0),
    promised,
  );
  const left = cap - spent - reserved;
  if (wants <= left) return { kind: 'granted', cents: wants };
  // Most of a reservation comes back, so it is worth waiting for. A run on much less than its budget would not finish.
  if (reserved === 0 && left >= Math.min(wants, cap) / 2) return { kind: 'granted', cents: left };

  const limit = `Of the ${dollars(cap)} that \`budget.max_daily_usd_cents\` allows for a day, ${dollars(spent)} is spent`;
  const reason =
    reserved > 0
      ? `${limit}, and ${dollars(reserved)} is set aside for other runs. It starts when there is room.`
      : `${limit}. It starts after midnight UTC, or when the cap is raised.`;
  return { kind: 'wait', reason };
}
