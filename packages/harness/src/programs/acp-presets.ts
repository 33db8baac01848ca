import { join } from 'node:path';
import { HARNESSES } from '@open-autonomy/core';
import { OWN_SERVER } from '../builtin/tools.ts';
import { scratchFile } from '../file-contract.ts';
import type { ModelAccess, Run } from '../run.ts';
import { chooseWireFormat } from '../wire-format.ts';
import { readCommand } from './command.ts';
import { locate } from './install.ts';
import { environmentWithout } from './session.ts';

/** How each known program that speaks the Agent Client Protocol is started, so that it ignores the repository's settings. */

export interface AcpProgram {
  title: string;
  program: string;
  args: string[];
  env: Record<string, string>;
  /** Paths in the workspace to hide, because the program would obey them whatever it is told. */
  hidden?: string[];
}

/** The output cap of each call. The proxy reserves the price of this many tokens beforehand. */
const MAX_OUTPUT_TOKENS = 16_000;
const CONTEXT_TOKENS = 200_000;

/** The files that Copilot loads over this protocol, even with `--no-custom-instructions`. */
const COPILOT_OBEYS = [
  ...['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', '.mcp.json', '.claude', '.agents'],
  ...[
    'copilot-instructions.md',
    'copilot',
    'instructions',
    'hooks',
    'skills',
    'agents',
    'extensions',
    'mcp.json',
    'lsp.json',
  ].map((name) => `.github/${name}`),
];

async function copilot(run: Run, model: ModelAccess): Promise<AcpProgram> {
  const format = chooseWireFormat(model);
  const { write, shell } = run.tools;
  const env = {
    ...environmentWithout(run, /^COPILOT_/),
    COPILOT_HOME: join(run.scratch, 'copilot'),
    COPILOT_OFFLINE: 'true',
    COPILOT_AUTO_UPDATE: 'false',
    COPILOT_MODEL: model.name,
    COPILOT_PROVIDER_TYPE: format === 'anthropic' ? 'anthropic' : 'openai',
    COPILOT_PROVIDER_WIRE_API: format === 'responses' ? 'responses' : 'completions',
    COPILOT_PROVIDER_BASE_URL: format === 'anthropic' ? model.baseUrl : `${model.baseUrl}/v1`,
    COPILOT_PROVIDER_API_KEY: model.token,
  };
  const tools = [
    ...['view', 'glob', 'grep', 'rg'],
    ...(write ? ['create', 'edit', 'apply_patch'] : []),
    ...(shell ? ['bash', 'read_bash', 'stop_bash'] : []),
    ...run.furtherTools.map(({ name, origin = { server: OWN_SERVER, name } }) => `${origin.server}-${origin.name}`),
  ];
  const args = [
    ...['--acp', '--no-custom-instructions', '--no-ask-user', '--disable-builtin-mcps'],
    ...['--secret-env-vars=COPILOT_PROVIDER_API_KEY', `--available-tools=${tools.join(',')}`],
    ...(model.effort ? ['--reasoning-effort', model.effort] : []),
  ];
  return {
    title: HARNESSES.copilot.program.title,
    program: await locate(run, HARNESSES.copilot.program, env),
    args,
    env,
    hidden: COPILOT_OBEYS,
  };
}

const OPENCODE_PACKAGES = {
  anthropic: '@ai-sdk/anthropic',
  responses: '@ai-sdk/openai',
  completions: '@ai-sdk/openai-compatible',
};
const OPENCODE_OFF = [
  'PROJECT_CONFIG',
  'CLAUDE_CODE',
  'EXTERNAL_SKILLS',
  'DEFAULT_PLUGINS',
  'AUTOUPDATE',
  'MODELS_FETCH',
  'LSP_DOWNLOAD',
];

async function opencode(run: Run, model: ModelAccess): Promise<AcpProgram> {
  const only = (isAllowed: boolean): string => (isAllowed ? 'allow' : 'deny');
  const settings = {
    model: `proxy/${model.name}`,
    // The small model is the same as the main one, since the run's token is good for one model only.
    small_model: `proxy/${model.name}`,
    enabled_providers: ['proxy'],
    provider: {
      proxy: {
        npm: OPENCODE_PACKAGES[chooseWireFormat(model)],
        options: { baseURL: `${model.baseUrl}/v1`, apiKey: model.token },
        models: {
          [model.name]: {
            limit: { context: CONTEXT_TOKENS, output: MAX_OUTPUT_TOKENS },
            modalities: { input: ['text', 'image'], output: ['text'] },
          },
        },
      },
    },
    permission: {
      ...Object.fromEntries(
        ['webfetch', 'websearch', 'task', 'skill', 'question', 'external_directory'].map((name) => [name, 'deny']),
      ),
      edit: only(run.tools.write),
      bash: only(run.tools.shell),
    },
    agent: { title: { disable: true } },
    ...{ share: 'disabled', snapshot: false, lsp: false, formatter: false },
  };
  const env = {
    ...environmentWithout(run, /^OPENCODE_/),
    ...Object.fromEntries(OPENCODE_OFF.map((name) => [`OPENCODE_DISABLE_${name}`, 'true'])),
    ...Object.fromEntries(
      ['CONFIG', 'DATA', 'STATE'].map((name) => [`XDG_${name}_HOME`, join(run.scratch, 'opencode-home', name)]),
    ),
    OPENCODE_CONFIG: await scratchFile(run, 'opencode.json', JSON.stringify(settings)),
  };
  return {
    title: HARNESSES.opencode.program.title,
    program: await locate(run, HARNESSES.opencode.program, env),
    args: ['acp', '--pure'],
    hidden: ['.opencode', 'opencode.json', 'opencode.jsonc'],
    env,
  };
}

export async function prepareAcpProgram(run: Run, model: ModelAccess): Promise<AcpProgram> {
  if (model.harness === 'copilot') return copilot(run, model);
  if (model.harness === 'opencode') return opencode(run, model);
  const command = readCommand(model);
  return { ...command, title: 'model.command', env: { ...run.env, ...command.env } };
}
