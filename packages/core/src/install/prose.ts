import { listModelAgents } from '../policy/model-key.ts';
import type { Policy } from '../policy/policy.ts';
import { resolveBudget } from '../policy/policy.ts';
import type { Profile } from '../profile/profile.ts';

export function policySeed({ autonomy, ci, budget }: Policy): string {
  return `# yamllint disable-file
# This file is yours: no compile changes it. Jobs read it from the default branch, so an edit holds once it
# is merged. Only the \`gh-actions\` section needs another compile. The lines that are commented out show
# what holds now.
schema: autonomy.policy.v1

autonomy:
  # From the strictest: audit-only, pm-comment, review-only, develop-only, auto-merge.
  # level: ${autonomy.level}
  # max_develop_attempts: ${autonomy.max_develop_attempts}
  # max_open_agent_prs: ${autonomy.max_open_agent_prs}

ci:
  # What installs the dependencies, such as [npm ci], and what a proposal must pass, such as [npm test].
  # setup: ${JSON.stringify(ci.setup)}
  # commands: ${JSON.stringify(ci.commands)}

budget:
  # The most that all runs of one day may spend, in cents, and the most requests of one run.
  # max_daily_usd_cents: ${budget.max_daily_usd_cents}
  # max_requests: ${budget.max_requests}
`;
}

export function describeBudgets(profile: Profile, policy: Policy): string {
  const inDollars = (cents: number): string => `$${(cents / 100).toFixed(2)}`;
  const most = listModelAgents(profile).reduce(
    (cents, agent) => Math.max(cents, resolveBudget(policy, agent).max_usd_cents),
    0,
  );
  return `No run spends more than ${inDollars(most)}, and no day more than ${inDollars(policy.budget.max_daily_usd_cents)}.`;
}
