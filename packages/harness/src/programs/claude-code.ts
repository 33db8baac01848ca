import { join } from 'node:path';
import { HARNESSES } from '@open-autonomy/core';
import { findProvider, isCloud } from '@open-autonomy/providers';
import { crashed, scratchFile } from '../file-contract.ts';
import { type ModelAccess, modelFailure, type Run, RunEnded } from '../run.ts';
import { locate } from './install.ts';
import { writeMcpConfig } from './mcp.ts';
import { environmentWithout, runWithEvents, withOneCorrection } from './session.ts';

const PROGRAM = HARNESSES['claude-code'].program;

interface ClaudeEvent {
  type?: string;
  subtype?: string;
  session_id?: string;
  is_error?: boolean;
  api_error_status?: number;
  result?: string;
  errors?: string[];
  structured_output?: unknown;
}

function toUserMessage(text: string, images: Run['images'] = []): string {
  const pictures = images.map(({ mediaType, bytes }) => ({
    type: 'image',
    source: { type: 'base64', media_type: mediaType, data: Buffer.from(bytes).toString('base64') },
  }));
  return `${JSON.stringify({ type: 'user', message: { role: 'user', content: [...pictures, { type: 'text', text }] } })}\n`;
}

export async function runClaudeCode(run: Run, model: ModelAccess): Promise<unknown> {
  const env = await environment(run, model);
  const program = await locate(run, PROGRAM, env);
  const flags = await flagsFor(run, model);
  let session: string | undefined;

  return withOneCorrection(run, async (text) => {
    const input = toUserMessage(text, session ? [] : run.images);
    let last: ClaudeEvent | undefined;
    const args = session ? [...flags, '--resume', session] : flags;
    const outcome = await runWithEvents<ClaudeEvent>(run, model, program, { args, env, input }, (event) => {
      // Keep the last event that has a result. A command that ends in the background starts one more turn, which need
      // not repeat it.
      if (event.type === 'result' && (event.structured_output !== undefined || last?.structured_output === undefined))
        last = event;
    });
    if (!last) throw crashed(PROGRAM.title, outcome);
    session = last.session_id;
    const message = last.result ?? last.errors?.join('; ') ?? String(last.subtype);
    if (last.subtype === 'error_max_structured_output_retries') {
      throw new RunEnded('invalid_result', `The result is not valid: ${message}`);
    }
    // Check `is_error` too, since a failed model call is reported with the subtype "success".
    if (last.is_error || last.subtype !== 'success') throw modelFailure(last.api_error_status, message);
    if (outcome.exitCode !== 0 && last.structured_output === undefined) throw crashed(PROGRAM.title, outcome);
    return last.structured_output;
  });
}

async function flagsFor(run: Run, model: ModelAccess): Promise<string[]> {
  const { write, shell } = run.tools;
  const tools = ['Read', 'Glob', 'Grep', ...(write ? ['Edit', 'Write'] : []), ...(shell ? ['Bash'] : [])];
  // File tools get no rule: a bare rule would allow them outside the workspace too.
  const allowed = [...(shell ? ['Bash'] : []), ...Object.keys(run.toolServers).map((name) => `mcp__${name}`)];
  return [
    ['--print', '--verbose'],
    ['--input-format', 'stream-json'],
    ['--output-format', 'stream-json'],
    ['--model', model.name],
    model.effort ? ['--effort', model.effort] : [],
    // Load no settings, since a repository's could run hooks or send the token to another address.
    ['--setting-sources', ''],
    ['--disable-slash-commands', '--strict-mcp-config'],
    ['--mcp-config', await writeMcpConfig(run)],
    ['--permission-mode', write ? 'acceptEdits' : 'dontAsk'],
    ['--permission-prompts', 'none'],
    ['--tools', tools.join(',')],
    allowed.length > 0 ? ['--allowedTools', allowed.join(',')] : [],
    ['--append-system-prompt-file', await scratchFile(run, 'instructions.md', run.instructions)],
    ['--json-schema', JSON.stringify(run.resultSchema)],
  ].flat();
}

async function environment(run: Run, model: ModelAccess): Promise<Record<string, string>> {
  return {
    ...environmentWithout(run, /^(ANTHROPIC_|CLAUDE)/),
    ANTHROPIC_BASE_URL: model.baseUrl,
    ANTHROPIC_API_KEY: model.token,
    // A cloud may refuse a feature that is still in beta.
    ...(isCloud(findProvider(model)) && { CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS: '1' }),
    // The small model is the same as the main one, since the run's token is good for one model only.
    ANTHROPIC_DEFAULT_HAIKU_MODEL: model.name,
    CLAUDE_CONFIG_DIR: join(run.scratch, 'claude'),
    CLAUDE_ENV_FILE: await scratchFile(run, 'claude-shell.sh', 'unset ANTHROPIC_API_KEY ANTHROPIC_BASE_URL\n'),
    // Cap the output, since the proxy reserves its price before each call and the default can exceed a whole budget.
    CLAUDE_CODE_MAX_OUTPUT_TOKENS: '16000',
    // These retries are for a reply that breaks off. Our fetch waits out outages.
    CLAUDE_CODE_MAX_RETRIES: '4',
    API_TIMEOUT_MS: String(run.timeoutMs),
    // A command would otherwise move to the background, and the model go on without its output.
    CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
    BASH_DEFAULT_TIMEOUT_MS: '600000',
    CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
    CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
    // An `@path` in an issue would otherwise attach that file.
    CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_ERROR_REPORTING: '1',
    DISABLE_TELEMETRY: '1',
  };
}
