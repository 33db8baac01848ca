export const POLICY_SEED_TEMPLATE = `# This file is yours: no compile changes it. Jobs read it from the default branch, so an edit holds once it
# is merged. Only the \`gh-actions\` section needs another compile. The lines that are commented out show
# what holds now.
schema: autonomy.policy.v1

autonomy:
  # From the strictest: audit-only, pm-comment, review-only, develop-only, auto-merge.
  # level: {{autonomy.level}}
  # max_develop_attempts: {{autonomy.max_develop_attempts}}
  # max_open_agent_prs: {{autonomy.max_open_agent_prs}}

ci:
  # The commands that a proposal must pass, such as [npm ci, npm test].
  # commands: {{commands}}

budget:
  # The most that one run may spend.
  # max_usd_cents: {{budget.max_usd_cents}}
  # max_requests: {{budget.max_requests}}
`;

export const README_TEMPLATE = `# The agents of this repository

open-autonomy compiled this folder from the profile \`{{name}}\`, for \`{{substrate}}\`.

| Agent | Follows | May | Starts | Reviewed by |
| --- | --- | --- | --- | --- |
{{#each agents}}
| {{name}}{{#if isHuman}} (a person){{/if}} | \`{{behavior}}\` | {{may}} | {{starts}} | {{review}} |
{{/each}}

| To change | Edit |
| --- | --- |
| Limits, checks, models, and what needs approval | \`policy.yml\` in this folder |
| How an agent works | The file that it follows. A later compile keeps your edits. |
| The agents, their capabilities or their triggers | The profile. Then run \`open-autonomy compile\` again. |

\`generated.json\` lists the files that the compiler owns.
{{#if onGitHub}}

To stop everything, comment \`/agent pause repo\` on any issue, or set the repository variable
\`PUBLIC_AGENT_REPO_PAUSED\` to \`true\`.
{{/if}}
`;
