/** What a run may reach, spend and use. */

import {
  anyText,
  closed,
  described,
  flag,
  list,
  loose,
  mapOf,
  oneOf,
  optional,
  type Static,
  shaped,
  Type,
  text,
  whole,
} from '../../schema/parts.ts';
import { HARNESS_NAMES } from '../harnesses.ts';
import { byAgent, hosts, section, setting, table, texts } from './setting.ts';

export const PRESETS = ['browser', 'database', 'process'] as const;
const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'] as const;

export type McpServer = ({ command: string; args?: string[]; env?: Record<string, string> } | { url: string }) & {
  tools?: string[];
  agents?: string[];
};

const READERS = 'The agents that get it though they may not write. Those that propose changes always do.';
const preset = { enabled: setting(flag, false, 'Offers it.'), agents: setting(texts, [], READERS) };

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

const rate = Type.Number({ minimum: 0, maximum: 100_000 });
/** Dollars for a million tokens. */
export const MODEL_RATES = {
  input_usd_per_mtok: rate,
  output_usd_per_mtok: rate,
  ...optional({ cache_read_usd_per_mtok: rate, cache_write_usd_per_mtok: rate, cache_write_1h_usd_per_mtok: rate }),
};
const MODEL_PRICE = closed(MODEL_RATES);

const REGISTRY = closed({
  url: shaped(
    '^(https://[^\\s/@?#]+|http://(localhost|127\\.0\\.0\\.1):\\d{4,5})(/[^\\s?#]*)?$',
    'An address that starts with https://, with no password in it.',
  ),
  secret: shaped(
    '^(?!GITHUB_|GH_|AUTONOMY_|MODEL_|(ANTHROPIC|OPENAI|OPENROUTER)_)[A-Z_][A-Z0-9_]*$',
    'The name of the secret that holds a read-only token of the registry, such as `NPM_READ_TOKEN`.',
  ),
  ...optional({
    username: described('With it, the token is sent as a password. Without it, as a bearer token.', text),
    default_for: described('The tool that takes all its packages from here.', oneOf('npm', 'pip', 'maven')),
  }),
});
export type Registry = Static<typeof REGISTRY>;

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
  harness: setting(oneOf(...HARNESS_NAMES), 'claude-code', 'The program that carries out a skill.'),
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

export const RUNS = {
  sandbox: section('What models, and the code that they wrote, can reach.', {
    enabled: setting(
      flag,
      true,
      'Turn it off only where a container does its job, or your tests cannot run in it. It is needed unless `gh-actions.model_access` is `proxy`.',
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
    registries: setting(
      list(REGISTRY, { maxItems: 20 }),
      [],
      'Private registries that they may read: `{ url, secret }`, with any `username` and `default_for`. The token stays outside the sandbox.',
    ),
  }),
  budget: section('What the agents may spend.', {
    max_daily_usd_cents: setting(
      whole(1),
      2000,
      'The most that all runs and conversations of one day (UTC) may spend together, in US cents.',
    ),
    max_split_usd_cents: setting(
      whole(1),
      2000,
      'The most that all parts of one split issue may spend together, in US cents.',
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
};
