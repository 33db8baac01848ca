import { listModelAgents } from '../policy/model-key.ts';
import type { Policy } from '../policy/policy.ts';
import { resolveBudget } from '../policy/policy.ts';
import type { Agent, Profile, Substrate, Trigger } from '../profile/profile.ts';

export function policySeed({ autonomy, ci, budget }: Policy): string {
  return `# This file is yours: no compile changes it. Jobs read it from the default branch, so an edit holds once it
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

function inCell(text: string): string {
  return text.replaceAll('|', '\\|').replaceAll('`', "'");
}

function describe(trigger: Trigger): string {
  if (trigger.kind === 'dispatch') return 'when launched';
  return trigger.kind === 'cron' ? `at \`${trigger.cron}\`` : `on \`${trigger.event}\``;
}

function agentRow({ name, kind, behavior, capabilities, triggers, review = '' }: Agent): string {
  const may = capabilities.map(({ name, scope }) => `\`${inCell(scope ? `${name}@${scope}` : name)}\``).join(', ');
  const who = kind === 'human' ? `${name} (a person)` : name;
  return `| ${who} | \`${inCell(behavior.path)}\` | ${may} | ${triggers.map(describe).join(', ')} | ${review} |`;
}

const HOW_TO_STOP = `
To stop everything, comment \`/agent pause repo\` on any issue, or set the repository variable
\`PUBLIC_AGENT_REPO_PAUSED\` to \`true\`.
`;

export function readme(profile: Profile, substrate: Substrate): string {
  return `# The agents of this repository

open-autonomy compiled this folder from the profile \`${inCell(profile.name)}\`, for \`${substrate}\`.

| Agent | Follows | May | Starts | Reviewed by |
| --- | --- | --- | --- | --- |
${profile.agents.map(agentRow).join('\n')}

| To change | Edit |
| --- | --- |
| Limits, checks, models, and what needs approval | \`policy.yml\` in this folder |
| How an agent works | The file that it follows. A later compile keeps your edits. |
| The agents, their capabilities or their triggers | The profile. Then run \`open-autonomy compile\` again. |

\`generated.json\` lists the files that the compiler owns.
${substrate === 'gh-actions' ? HOW_TO_STOP : ''}`;
}

export function describeBudgets(profile: Profile, policy: Policy): string {
  const inDollars = (cents: number): string => `$${(cents / 100).toFixed(2)}`;
  const most = listModelAgents(profile).reduce(
    (cents, agent) => Math.max(cents, resolveBudget(policy, agent).max_usd_cents),
    0,
  );
  return `No run spends more than ${inDollars(most)}, and no day more than ${inDollars(policy.budget.max_daily_usd_cents)}.`;
}
