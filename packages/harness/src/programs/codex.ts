import { mkdir, realpath, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { HARNESSES } from '@open-autonomy/core';
import { stringify } from 'smol-toml';
import { crashed, imageFiles } from '../file-contract.ts';
import { runProcess } from '../process/run-process.ts';
import { resultInMessage } from '../result.ts';
import { type ModelAccess, modelFailure, type Run, RunEnded } from '../run.ts';
import { locate } from './install.ts';
import { environmentWithout, instructionsForMessage, runWithEvents, withOneCorrection } from './session.ts';

const PROGRAM = HARNESSES.codex.program;
const TOKEN_VARIABLE = 'AUTONOMY_MODEL_TOKEN';

const FEATURES_OFF = [
  'apps',
  'enable_request_compression',
  'goals',
  'hooks',
  'image_generation',
  'multi_agent',
  'plugins',
  'shell_snapshot',
  'unbounded_connection_retries',
];

interface CodexEvent {
  type?: string;
  thread_id?: string;
  item?: { type?: string; text?: string };
  error?: { message?: string };
}

export async function runCodex(run: Run, model: ModelAccess): Promise<unknown> {
  const home = join(run.scratch, 'codex');
  await mkdir(home, { recursive: true });
  await writeFile(join(home, 'config.toml'), stringify(await configuration(run, model)));
  const env = { ...environmentWithout(run, /^(OPENAI_|CODEX_)/), CODEX_HOME: home, [TOKEN_VARIABLE]: model.token };
  const program = await locate(run, PROGRAM, env);
  if (!run.tools.shell && !run.sandbox.isOn) await requireSandbox(run, program, env);
  const flags = ['exec', '--json', '--strict-config', '--skip-git-repo-check', '--ignore-rules'];
  const images = (await imageFiles(run)).map((file) => `--image=${file}`);
  let thread: string | undefined;

  return withOneCorrection(run, async (input) => {
    let message = '';
    let last: CodexEvent | undefined;
    const args = [...flags, ...(thread ? ['resume', thread] : images), '-'];
    const outcome = await runWithEvents<CodexEvent>(run, model, program, { args, env, input }, (event) => {
      thread ??= event.thread_id;
      if (event.type === 'item.completed' && event.item?.type === 'agent_message') message = event.item.text ?? '';
      if (event.type === 'turn.completed' || event.type === 'turn.failed') last = event;
    });
    if (last?.type === 'turn.failed') {
      const reason = last.error?.message ?? 'Codex gave no reason';
      throw modelFailure(Number(/\bstatus:? (\d{3})\b/.exec(reason)?.[1]), reason);
    }
    if (!last || outcome.exitCode !== 0) throw crashed(PROGRAM.title, outcome);
    return resultInMessage(message);
  });
}

/**
 * Ends the run if Codex's own sandbox cannot start. Codex would carry on unable to read a file, and a reviewer would
 * judge blind.
 */
async function requireSandbox(run: Run, program: string, env: Record<string, string>): Promise<void> {
  const options = { cwd: run.workspace, env, signal: run.signal };
  const { exitCode, output } = await runProcess(program, ['sandbox', '--', 'true'], options);
  if (exitCode === 0) return;
  const advice = 'Turn `sandbox.enabled` on, or give this agent another model.harness.';
  throw new RunEnded('crashed', `Codex cannot start its sandbox on this machine. ${advice}\n${output}`.trim());
}

async function configuration(run: Run, model: ModelAccess): Promise<object> {
  // The result's schema goes into `developer_instructions` below. `--output-schema` would ask for OpenAI's strict mode,
  // which refuses any schema with an optional property.
  const servers = Object.entries(run.toolServers).map(([name, url]) => [
    name,
    { url, required: true, default_tools_approval_mode: 'approve' },
  ]);
  return {
    model: model.name,
    ...(model.effort && { model_reasoning_effort: model.effort }),
    model_provider: 'proxy',
    model_providers: {
      proxy: {
        name: 'Model proxy',
        base_url: `${model.baseUrl}/v1`,
        env_key: TOKEN_VARIABLE,
        wire_api: 'responses',
        stream_max_retries: 4,
      },
    },
    developer_instructions: instructionsForMessage(run),
    approval_policy: 'never',
    // Codex reads files through its shell, so an agent without one gets a shell that cannot write or connect.
    // Inside our sandbox that holds already, and its own could not start.
    sandbox_mode:
      run.tools.shell || run.sandbox.isOn ? 'danger-full-access' : run.tools.write ? 'workspace-write' : 'read-only',
    // Keep the temporary folder read-only: it can hold this configuration, which Codex reads again when it resumes.
    sandbox_workspace_write: { exclude_slash_tmp: true, exclude_tmpdir_env_var: true },
    // A login shell would reset the PATH that the setup steps made.
    allow_login_shell: false,
    shell_environment_policy: { inherit: 'all', exclude: [TOKEN_VARIABLE] },
    projects: { [await realpath(run.workspace)]: { trust_level: 'untrusted' } },
    project_doc_max_bytes: 0,
    skills: { include_instructions: false },
    mcp_servers: Object.fromEntries(servers),
    web_search: 'disabled',
    check_for_update_on_startup: false,
    analytics: { enabled: false },
    feedback: { enabled: false },
    otel: { exporter: 'none', metrics_exporter: 'none' },
    features: Object.fromEntries(FEATURES_OFF.map((name) => [name, false])),
  };
}
