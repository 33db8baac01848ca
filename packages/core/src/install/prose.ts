import { listModelAgents } from '../policy/model-access.ts';
import type { Policy } from '../policy/policy.ts';
import { resolveBudget } from '../policy/policy.ts';
import type { Profile } from '../profile/profile.ts';

export function describeBudgets(profile: Profile, policy: Policy): string {
  const inDollars = (cents: number): string => `$${(cents / 100).toFixed(2)}`;
  const most = listModelAgents(profile).reduce(
    (cents, agent) => Math.max(cents, resolveBudget(policy, agent).max_usd_cents),
    0,
  );
  return `No run spends more than ${inDollars(most)}, and no day more than ${inDollars(policy.budget.max_daily_usd_cents)}.`;
}
