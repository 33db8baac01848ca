/** Every setting of the policy, once: its type, its default and its meaning. The manual's reference is made from this. */

import {
  anyText,
  closed,
  described,
  either,
  flag,
  list,
  loose,
  mapOf,
  oneOf,
  optional,
  orNull,
  positive,
  type Static,
  shaped,
  type TObject,
  type TProperties,
  type TSchema,
  type TUnsafe,
  Type,
  text,
  whole,
} from '../schema/parts.ts';

/** From the strictest to the freest. */
export const LEVELS = ['audit-only', 'pm-comment', 'review-only', 'develop-only', 'auto-merge'] as const;
export const MERGE_METHODS = ['squash', 'merge', 'rebase'] as const;

export const HARNESSES = ['claude-code', 'codex', 'builtin', 'command', 'acp', 'copilot', 'opencode'] as const;
export const SURFACES = ['slack', 'discord', 'telegram', 'webhook'] as const;

export const CHAT_SURFACES = ['slack', 'discord', 'telegram'] as const;
export const PRESETS = ['browser', 'database', 'process'] as const;
export const ALERT_KINDS = ['dependabot', 'code_scanning'] as const;
export const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'] as const;

/** A file may leave any key out. The type is that of the resolved policy, in which each has a value. */
function section<P extends TProperties>(description: string, keys: P): TUnsafe<Static<TObject<P>>> {
  return Type.Unsafe(orNull(loose(keys, description)));
}

function setting<T extends TSchema>(schema: T, usual: Static<T>, description: string): T {
  return { ...schema, default: usual, description };
}

function table<T extends TSchema>(value: T, description: string): TUnsafe<Record<string, Static<T>>> {
  return Type.Unsafe({ ...orNull(mapOf(value)), default: {}, description });
}

/** The same keys for one agent, with no defaults of their own. */
function byAgent<P extends TProperties>(
  keys: P,
  description: string,
): TUnsafe<Record<string, Partial<Static<TObject<P>>>>> {
  const plain = Object.entries(keys).map(([key, { default: _, ...schema }]) => [key, schema]);
  return Type.Unsafe(table(section("One agent's settings.", Object.fromEntries(plain)), description));
}

const level = oneOf(...LEVELS);
const texts = list(text);
const globs = list(
  shaped(
    '^[^!\\\\][^\\\\]*$',
    "A path or glob from the repository's root, with `/` between folders and no leading `!`.",
  ),
);
const workflows = list(shaped('^[^/\\\\]+\\.ya?ml$', 'The name of a file in .github/workflows, such as ci.yml.'));
const runner = either(text, list(text, { minItems: 1 }));
const hosts = list(shaped('^(\\*\\.)?[A-Za-z0-9.-]+(:\\d+)?$', 'A host, with a port unless it is 80 or 443.'));
const scalars = mapOf(either(anyText, Type.Number(), flag));

export type McpServer = ({ command: string; args?: string[]; env?: Record<string, string> } | { url: string }) & {
  tools?: string[];
  agents?: string[];
};

const READERS = 'The agents that get it though they may not write. Those that propose changes always do.';
const preset = { enabled: setting(flag, false, 'Offers it.'), agents: setting(texts, [], READERS) };

const chatIds = loose(
  {
    slack: shaped('^[UW][A-Z0-9]+$', 'A member ID, such as U012AB3CD.'),
    discord: shaped('^[0-9]+$', 'A user ID, in quotes.'),
    telegram: either(shaped('^[0-9]+$', 'A user ID, which is a number.'), positive),
  },
  "A maintainer's account on each service.",
);

const mcpServer = loose(
  {
    command: described('The program to start.', text),
    args: described("The program's arguments.", list(anyText)),
    env: described("The program's environment.", mapOf(anyText)),
    url: shaped('^https?://\\S+$', 'An address that starts with http:// or https://.'),
    tools: described('The tools that agents get. `*` stands for all.', texts),
    agents: described(READERS, texts),
  },
  'A server has either `command` or `url`.',
);

const setupStep = loose(
  {
    name: text,
    id: text,
    if: either(anyText, flag),
    uses: described('An action, pinned to a commit.', text),
    with: scalars,
    run: described('A shell command.', text),
    shell: text,
    'working-directory': text,
    env: scalars,
    'timeout-minutes': whole(1, 360),
    'continue-on-error': flag,
  },
  'A workflow step with either `uses` or `run`.',
);

const rate = Type.Number({ minimum: 0, maximum: 100_000 });
/** Dollars for a million tokens. */
export const MODEL_RATES = {
  input_usd_per_mtok: rate,
  output_usd_per_mtok: rate,
  ...optional({ cache_read_usd_per_mtok: rate, cache_write_usd_per_mtok: rate, cache_write_1h_usd_per_mtok: rate }),
};
const MODEL_PRICE = closed(MODEL_RATES);

const budget = {
  max_usd_cents: Type.Optional(
    described(
      'The most that one run may spend, in US cents. By default 500 for an agent that proposes changes, and 200 for any other.',
      whole(1),
    ),
  ),
  max_requests: setting(whole(1), 200, 'The most model requests in one run.'),
};

const model = {
  harness: setting(oneOf(...HARNESSES), 'claude-code', 'The program that carries out a skill.'),
  ...optional({
    name: described(
      'The model, as its provider names it. By default `gpt-6.1-sol` for `codex`, and `claude-sonnet-5-5` for any other harness.',
      text,
    ),
    effort: described('How hard the model thinks. By default, as its harness or provider chooses.', oneOf(...EFFORTS)),
    price: described(
      'The price of a model that the table lacks: `{ input_usd_per_mtok, output_usd_per_mtok }`. A shared proxy takes prices only from its operator.',
      Type.Unsafe<Static<typeof MODEL_PRICE>>(MODEL_PRICE),
    ),
    base_url: shaped(
      '^https?://\\S+$',
      'The address of an OpenAI-compatible API that serves the model, with its `/v1`. A shared proxy takes addresses only from its operator.',
    ),
  }),
  api: setting(
    oneOf('auto', 'anthropic', 'openai'),
    'auto',
    "The wire format of the built-in harness. `auto` is Anthropic's for `claude*` models, and OpenAI's for others.",
  ),
  command: Type.Optional(described('The shell command of the `command` or the `acp` harness.', text)),
  mcp_servers: table(
    Type.Unsafe<McpServer>(mcpServer),
    'MCP servers by name: `{ command, args, env }` or `{ url }`, with the `tools` to offer, and any `agents` that get them though they may not write.',
  ),
};

const TEST_PATHS = [
  '**/{test,tests,Tests,spec,specs,__tests__,__snapshots__,__mocks__,testdata,e2e,*.Tests}',
  '**/*{.,_,-}{test,tests,spec,test-d}.*',
  '**/test{_,-}*.{py,rb,js,mjs,cjs,ts,sh,c,cc,cpp,R}',
  '**/{test,tests}.{py,rb,js,mjs,cjs,ts,sh,c,cc,cpp,rs,php}',
  '**/*{Test,Tests,Spec}.{java,kt,scala,groovy,cs,php,swift}',
];

export const POLICY_SECTIONS = {
  autonomy: section('How much the agents may do, and how often they may try.', {
    level: setting(level, 'develop-only', 'How much the agents may do.'),
    levels: section('Stricter levels for some work. The strictest that applies wins.', {
      labels: table(level, 'A stricter level for each label.'),
      paths: table(level, 'A stricter level for each path or glob.'),
    }),
    paused: setting(flag, false, 'Stops all agents and merges.'),
    allowed_paths: setting(globs, [], 'A change outside these paths is not published. An empty list allows any.'),
    auto_merge_paths: setting(
      globs,
      [],
      'The only paths that may merge without approval. An empty list sets no such limit.',
    ),
    max_develop_attempts: setting(whole(1), 3, 'Developer runs for one issue, all causes together.'),
    max_ci_retries: setting(whole(0), 2, 'Retries after failed checks.'),
    max_review_retries: setting(whole(0), 2, 'Retries after a review asks for changes.'),
    max_open_agent_prs: setting(whole(0), 5, 'Pull requests that the agents may have open at once.'),
    stale_run_minutes: setting(whole(1), 120, 'Minutes after which a run that is still going is cancelled.'),
    stale_needs_info_minutes: setting(
      whole(1),
      10_080,
      "Minutes to wait for an answer from an issue's author, before one reminder.",
    ),
    stale_pr_days: setting(whole(1), 30, 'Days after which an idle proposal is closed.'),
    trusted_bots: setting(texts, [], "Bots whose commands and issues count as a maintainer's."),
    intake: setting(
      oneOf('trusted', 'ready', 'anyone'),
      'trusted',
      'Which issues agents may start on. `trusted`: opened by a maintainer, labelled `ready` by one, or planned. `ready`: only the label counts. `anyone`: all.',
    ),
    triage_on: setting(
      oneOf('events', 'schedule'),
      'events',
      "When issues are triaged: as soon as one is opened or answered, or only on the triager's own schedule.",
    ),
    adopt_from: setting(
      texts,
      ['dependabot[bot]', 'renovate[bot]'],
      'Bots whose failing pull requests are repaired unasked.',
    ),
    merge_updates: setting(
      oneOf('none', 'patch', 'minor'),
      'none',
      'The largest version update by such a bot whose manifests need no approval.',
    ),
    max_findings_per_day: setting(
      whole(0),
      3,
      'Issues a day that report a failing default branch or a security alert.',
    ),
    pm_limit: setting(whole(1), 10, 'Issues that one run may triage.'),
    public_reviews_per_day: setting(whole(0), 5, 'Reviews a day that people without write access may ask for.'),
  }),
  ci: section('The checks that a proposal must pass.', {
    setup: setting(
      texts,
      [],
      'Shell commands that install dependencies. They run in the sandbox, before a model works on a change and before `commands`.',
    ),
    commands: setting(
      texts,
      [],
      'Shell commands, run in order on the proposal in a job that can only read. With no check at all, nothing is merged.',
    ),
    workflows: setting(
      workflows,
      [],
      "The repository's own workflows to dispatch on the proposal. One is refused that would give it secrets, OIDC or write scopes, may use a self-hosted runner, or calls another workflow. A run that skips a job has not passed, unless that job handles a failure.",
    ),
    required_checks: setting(
      texts,
      ['ci'],
      'Checks that must pass. We report `ci` when `commands` or `workflows` is set, and someone else must report any other.',
    ),
    optional_checks: setting(texts, [], 'Checks that are recorded, and never block.'),
    stale_after_minutes: setting(
      whole(1),
      60,
      'Minutes to wait for a check. Checks older than this run again before a merge.',
    ),
  }),
  proof: section('What the tests must show about a change.', {
    test_paths: setting(globs, TEST_PATHS, 'The files that are tests. A list of your own replaces this one.'),
    required_for: setting(texts, ['bug'], 'The labels of issues whose fix needs a test that fails without it.'),
  }),
  merge: section('How a proposal that passed is merged.', {
    mode: setting(
      oneOf('gate', 'native', 'manual'),
      'gate',
      "Who merges: our merge gate, GitHub's auto-merge, or a person.",
    ),
    method: Type.Optional(
      described('How it lands. By default the first of these that the repository allows.', oneOf(...MERGE_METHODS)),
    ),
    sign_off: setting(flag, false, "Adds `Signed-off-by` to the agents' commits and to each merge."),
    labels: setting(texts, [], "Labels to put on the agents' pull requests."),
    maintainer_block_labels: setting(
      texts,
      ['do-not-merge', 'human-required', 'agent-blocked', 'security'],
      'Labels that hold a merge, besides the usual ones and those of the profile.',
    ),
    exempt_labels: setting(texts, [], 'Labels that hold nothing. `human-required` and `agent-blocked` always hold.'),
    after_merge: setting(workflows, [], "Workflows to dispatch after a merge, since a bot's merge starts none."),
  }),
  risk: section("What always needs a maintainer's approval.", {
    human_required_paths: setting(globs, [], "Paths that need approval, besides the profile's."),
    human_required_topics: setting(
      texts,
      [],
      "Topics that need approval, besides the profile's. They count as whole words in the issue or in a changed path.",
    ),
    exempt_paths: setting(globs, [], 'Paths that need no approval, though the profile or their kind protects them.'),
    exempt_topics: setting(texts, [], "Topics of the profile's that need no approval here."),
    max_changed_lines: setting(whole(0), 800, 'The most added and removed lines that merge without approval.'),
    max_changed_files: setting(whole(0), 30, 'The most changed files that merge without approval.'),
  }),
  sandbox: section('What models, and the code that they wrote, can reach.', {
    enabled: setting(
      flag,
      true,
      'Turn it off only where a container does its job, or your tests cannot run in it. It is needed with `gh-actions.model_access: key`.',
    ),
    allow_hosts: setting(
      hosts,
      ['defaults'],
      'The hosts that they may connect to. `defaults` stands for the package registries of the common ecosystems.',
    ),
    allow_read: setting(
      list(shaped('^(~/|/)\\S', 'A path that starts with `/` or `~/`.')),
      [],
      'Files and folders that they may read, besides the system and your toolchains.',
    ),
  }),
  budget: section('What the agents may spend.', {
    max_daily_usd_cents: setting(
      whole(1),
      2000,
      'The most that all runs of one day (UTC) may spend together, in US cents.',
    ),
    ...budget,
    agents: byAgent(budget, "The same keys for single agents, by the agent's name."),
  }),
  model: section('What carries out the skills.', {
    ...model,
    agents: byAgent(model, "The same keys for single agents, by the agent's name."),
  }),
  tools: section('Further tools for the agents.', {
    browser: section('A browser without a window.', preset),
    database: section('Queries that only read.', {
      ...preset,
      url: Type.Optional(
        shaped(
          '^(?![a-z]+://[^/@]*:[^/@]*@)(?!.*[?&]password=).+$',
          'The path of a SQLite file, or a `postgres://` address without its password, which goes in `PGPASSWORD`.',
        ),
      ),
      tables: setting(
        list(shaped('^[\\w$]+(\\.[\\w$]+)?$', "A table's name, such as `orders` or `shop.orders`.")),
        [],
        'The tables that may be read.',
      ),
    }),
    process: section('Programs that go on running, such as a development server.', preset),
  }),
  skills: section('The skills that any agent may load.', {
    disabled: setting(texts, [], 'The skills in `.codex/skills` that are not offered.'),
  }),
  chat: section('Conversations, in the terminal and in chat.', {
    people: table(chatIds, "Who may talk to `chat serve`: by a maintainer's login, `{ slack, discord, telegram }`."),
    login: Type.Optional(
      described(
        "The GitHub account of `chat serve`, whose commands count as those of `people`. An administrator's need not be named.",
        text,
      ),
    ),
    max_usd_cents: setting(whole(1), 100, 'The most that one answer may cost, in US cents.'),
    max_daily_usd_cents: setting(whole(1), 1000, "The most that one machine's answers of one day (UTC) may cost."),
    confirm_seconds: setting(whole(1, 3600), 120, 'Seconds to wait for Allow or Deny. Silence is Deny.'),
    idle_minutes: setting(whole(1), 240, 'Minutes without a message after which a conversation starts afresh.'),
  }),
  human: section('How people are asked.', {
    maintainers_var: setting(
      Type.String({ pattern: '^[A-Za-z_]\\w*$' }),
      'PUBLIC_AGENT_MAINTAINERS',
      'The variable that lists whom to mention. It grants no authority.',
    ),
    sla_minutes: setting(whole(1), 1440, 'Minutes before an unanswered question is raised again.'),
    dashboard: setting(flag, true, 'On GitHub Actions, keeps one issue that lists what waits, runs and merged.'),
    surfaces: setting(list(oneOf(...SURFACES)), [], 'Where questions are also sent.'),
  }),
  planner: section('The labels of planned issues.', {
    issue_origin_label_prefix: setting(text, 'origin:', 'Starts the label that says where an issue came from.'),
    phase_label_prefix: setting(text, 'phase:', "Starts the label that names an issue's phase."),
    priority_labels: section('A label for each priority.', {
      high: setting(text, 'priority:high', 'The label for high priority.'),
      medium: setting(text, 'priority:medium', 'The label for medium priority.'),
      low: setting(text, 'priority:low', 'The label for low priority.'),
    }),
  }),
  'gh-actions': section('What shapes the workflows. Compile again after a change.', {
    model_access: setting(
      oneOf('proxy', 'key'),
      'proxy',
      "How a run reaches its model. `proxy`: through your model proxy, with no secret in the repository. `key`: with the provider's key, kept as an Actions secret.",
    ),
    runs_on: setting(
      Type.Unsafe<Record<'trusted' | 'work', string | string[]>>(
        either(runner, loose({ trusted: runner, work: runner })),
      ),
      { trusted: 'ubuntu-slim', work: 'ubuntu-latest' },
      'A runner for models and checks, or one each for `work` and for the `trusted` jobs. Never let those two share a machine that keeps state.',
    ),
    setup_steps: setting(
      list(setupStep),
      [],
      'Workflow steps that install tools, before an agent works and before the checks. Pin each action to a commit, and use no secret.',
    ),
    checks_timeout_minutes: setting(
      whole(1, 360),
      45,
      'Minutes that all runs of `ci.commands` for one commit may take together.',
    ),
    sweep_hours: setting(whole(1, 24), 8, 'Hours between sweeps, which make up for lost events.'),
    alerts: setting(list(oneOf(...ALERT_KINDS)), [], 'The security alerts that become issues.'),
    bot_name: setting(
      Type.String({ pattern: '^[^<>\\n]+$' }),
      'github-actions[bot]',
      "The author of the agents' commits.",
    ),
    bot_email: setting(
      Type.String({ pattern: '^[^<>\\s]+@[^<>\\s]+$' }),
      '41898282+github-actions[bot]@users.noreply.github.com',
      "The address on the agents' commits.",
    ),
    acts_directly: setting(
      texts,
      [],
      'Agents whose own job gets the scopes of their `tasks:*` and `agent:*` capabilities, for skills that call `gh`. No gate binds those calls, and the log does not record them.',
    ),
    oidc_audience: setting(text, 'open-autonomy', 'The audience of the OIDC token that the model proxy expects.'),
    ...optional({
      app_client_id: shaped(
        '^[\\w.]+$',
        'The client id of a GitHub App that merges, as a merge queue needs. Its private key is the secret `AUTONOMY_APP_PRIVATE_KEY` in `secrets_environment`.',
      ),
      secrets_environment: shaped('^\\w[\\w ./-]*$', 'The name of the GitHub environment that holds the secrets.'),
      model: described('Another spelling of `model.name`.', text),
      egress: described('An earlier spelling of `sandbox.allow_hosts`, which `upgrade` moves there.', hosts),
    }),
  }),
};

export const POLICY_SCHEMA = section('The policy of an open-autonomy installation.', {
  schema: Type.Optional(
    Type.Unsafe<string>({
      const: 'autonomy.policy.v1',
      description: 'The version of this format. A file without it is version 1.',
    }),
  ),
  ...POLICY_SECTIONS,
});
