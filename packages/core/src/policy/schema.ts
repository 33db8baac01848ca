import { choice, list, orEmpty, record, type Schema, table, text, whole } from '../input/schema-parts.ts';
import { HARNESSES, LEVELS, SURFACES } from './policy.ts';

function section(description: string, keys: Record<string, Schema>): Schema {
  return orEmpty(record(description, keys));
}

const level = choice('How much the agents may do.', LEVELS);
const globs = (description: string): Schema =>
  list(
    description,
    text(
      "A path or glob from the repository's root, with `/` between folders and no leading `!`.",
      '^[^!\\\\][^\\\\]*$',
    ),
  );
const workflows = (description: string): Schema =>
  list(description, text('The name of a file in .github/workflows, such as ci.yml.', '^[^/\\\\]+\\.ya?ml$'));
const runner: Schema = { ...list('A runner label, or several.'), type: ['string', 'array'], minLength: 1, minItems: 1 };

const budget = {
  max_usd_cents: whole('The most that one run may spend, in US cents.', 1),
  max_requests: whole('The most model requests in one run.', 1),
};

const model = {
  harness: choice('The program that carries out a skill.', HARNESSES),
  name: text('The model, as its provider names it.'),
  api: choice('The wire format of the built-in harness.', ['auto', 'anthropic', 'openai']),
  command: text('The shell command of the `command` harness.'),
  mcp_servers: orEmpty(
    table(
      'MCP servers, by name.',
      record('A server has either `command` or `url`.', {
        command: text('The program to start.'),
        args: list("The program's arguments.", { type: 'string' }),
        env: table("The program's environment.", { type: 'string' }),
        url: text('An address that starts with http:// or https://.', '^https?://\\S+$'),
      }),
    ),
  ),
};

const setupStep = record('A workflow step with either `uses` or `run`.', {
  name: text("The step's name."),
  id: text('An id for later steps to refer to.'),
  if: { type: ['string', 'boolean'] },
  uses: text('An action, pinned to a commit.'),
  with: table("The action's inputs.", { type: ['string', 'number', 'boolean'] }),
  run: text('A shell command.'),
  shell: text('The shell of `run`.'),
  'working-directory': text('The folder of `run`.'),
  env: table("The step's environment.", { type: ['string', 'number', 'boolean'] }),
  'timeout-minutes': whole('Minutes before the step is stopped.', 1, 360),
  'continue-on-error': { type: 'boolean' },
});

export const POLICY_SECTIONS: Record<string, Schema> = {
  autonomy: section('How much the agents may do, and how often they may try.', {
    level,
    levels: section('Stricter levels for some work. The strictest that applies wins.', {
      labels: orEmpty(table('A level for each label.', level)),
      paths: orEmpty(table('A level for each path or glob.', level)),
    }),
    paused: { type: 'boolean', description: 'Stops all agents and merges.' },
    allowed_paths: globs('The paths that a proposal may change. An empty list allows any.'),
    max_develop_attempts: whole('Developer runs for one issue, all causes together.', 1),
    max_ci_retries: whole('Retries after failed checks.', 0),
    max_review_retries: whole('Retries after a review asks for changes.', 0),
    max_open_agent_prs: whole('Pull requests that the agents may have open at once.', 0),
    stale_run_minutes: whole('Minutes after which a run that never reported counts as lost.', 1),
    stale_needs_info_minutes: whole('Minutes to wait for an answer to a question.', 1),
    stale_pr_days: whole('Days after which an idle proposal counts as stale.', 1),
    trusted_bots: list("Bots whose commands and issues count as a maintainer's."),
    intake: choice('Which issues the PM may start work on.', ['trusted', 'ready', 'anyone']),
    pm_limit: whole('Issues that one PM run may triage.', 1),
    public_reviews_per_day: whole('Reviews a day that people without write access may ask for.', 0),
  }),
  ci: section('The checks that a proposal must pass.', {
    commands: list('Shell commands, run in order on the proposal.'),
    workflows: workflows("The repository's own workflows to dispatch on the proposal."),
    required_checks: list('Checks that must pass before a merge.'),
    optional_checks: list('Checks that need not be present.'),
    stale_after_minutes: whole('Minutes after which a check is stale.', 1),
  }),
  merge: section('How a proposal that passed is merged.', {
    mode: choice('Who performs the merge.', ['gate', 'native', 'manual']),
    maintainer_block_labels: list('Labels that hold a merge, besides the usual ones and those of the profile.'),
    exempt_labels: list('Labels that hold nothing, though they look like a hold.'),
    after_merge: workflows('Workflows to dispatch after a merge.'),
  }),
  risk: section("What always needs a maintainer's approval.", {
    human_required_paths: globs("Paths that need approval, besides the profile's."),
    human_required_topics: list("Topics that need approval, besides the profile's."),
    exempt_paths: globs('Paths that need no approval, though the profile or their kind protects them.'),
    exempt_topics: list("Topics of the profile's that need no approval here."),
    max_changed_lines: whole('The most added and removed lines that merge without approval.', 0),
    max_changed_files: whole('The most changed files that merge without approval.', 0),
  }),
  budget: section('The limits of one run, which the model proxy enforces.', {
    ...budget,
    agents: orEmpty(table('Limits for single agents.', section("One agent's limits.", budget))),
  }),
  model: section('What carries out the skills.', {
    ...model,
    agents: orEmpty(table('Settings for single agents.', section("One agent's settings.", model))),
  }),
  human: section('How people are asked.', {
    maintainers_var: text('The name of the repository variable that lists the maintainers.', '^[A-Za-z_]\\w*$'),
    sla_minutes: whole('Minutes before an unanswered question is raised again.', 1),
    surfaces: list('Where questions are also sent.', choice('A surface.', SURFACES)),
  }),
  planner: section('The labels of planned issues.', {
    issue_origin_label_prefix: text('Starts the label that says where an issue came from.'),
    phase_label_prefix: text("Starts the label that names an issue's phase."),
    priority_labels: section('A label for each priority.', {
      high: text('The label for high priority.'),
      medium: text('The label for medium priority.'),
      low: text('The label for low priority.'),
    }),
  }),
  'gh-actions': section('What shapes the workflows. Compile again after a change.', {
    runs_on: {
      ...runner,
      ...record('A runner for the jobs that run models and checks, or one each for `trusted` and `work`.', {
        trusted: runner,
        work: runner,
      }),
      type: ['string', 'array', 'object'],
    },
    setup_steps: list('Steps that prepare the toolchain, before an agent works and before the checks.', setupStep),
    egress: list(
      'The only hosts that models and checks may reach, besides GitHub.',
      text('A host, with a port unless it is 443.', '^(\\*\\.)?[A-Za-z0-9.-]+(:\\d+)?$'),
    ),
    checks_timeout_minutes: whole('Minutes that `ci.commands` may take.', 1, 360),
    bot_name: text("The author of the agents' commits.", '^[^<>\\n]+$'),
    bot_email: text("The address on the agents' commits.", '^[^<>\\s]+@[^<>\\s]+$'),
    acts_directly: list('Agents whose own job gets the scopes of their `tasks:*` and `agent:*` capabilities.'),
    secrets_environment: text('The name of the GitHub environment that holds the secrets.', '^\\w[\\w ./-]*$'),
    oidc_audience: text('The audience of the OIDC token that the model proxy expects.'),
    model: text('Another spelling of `model.name`.'),
  }),
};

export const POLICY_SCHEMA: Schema = orEmpty(
  record('The policy of an open-autonomy installation.', {
    schema: { const: 'autonomy.policy.v1', description: 'The version of this format. A file without it is version 1.' },
    ...POLICY_SECTIONS,
  }),
);
