import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { HarnessTask } from '@open-autonomy/runtime';
import { Ajv } from 'ajv';
import { onTestFinished } from 'vitest';
import type { ModelEntry } from '../../scenarios/src/model/script.ts';
import { startScriptedModel } from '../../scenarios/src/model/server.ts';
import { NO_SANDBOX, openSandbox } from '../src/index.ts';

export const SECRET = 'made-up-"secret"-value';
export const TOKEN = 'made-up-model-token';
export const PICTURE = {
  mediaType: 'image/png',
  bytes: Buffer.from(
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
    'base64',
  ),
};
export const DONE = { summary: 'Done' };
export const HEADER = 'Agent: developer\nItem: #1\nRun: 1\n';

const SCHEMA = {
  type: 'object',
  additionalProperties: false,
  required: ['summary'],
  properties: { summary: { type: 'string' }, verdict: { enum: ['pass'] }, escalate: { type: 'object' } },
};
const validate = new Ajv().compile(SCHEMA);

export type Files = Record<string, string | Uint8Array>;

/** A task in a fresh git repository that holds `files`. */
export function taskIn(files: Files = {}, changes: Partial<HarnessTask> = {}): HarnessTask {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'harness-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const [workspace, scratch, home] = ['workspace', 'scratch', 'home'].map((name) => join(root, name));
  for (const folder of [workspace, scratch, home]) mkdirSync(folder);
  execFileSync('git', ['init', '-q', workspace]);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(workspace, path)), { recursive: true });
    writeFileSync(join(workspace, path), content);
  }
  return {
    behavior: { kind: 'skill', path: '.codex/skills/developer/SKILL.md' },
    workspace,
    scratch,
    instructions: 'Keep changes small.',
    prompt: `${HEADER}\nAdd a usage line.`,
    resultSchema: SCHEMA,
    checkResult: (result) => (validate(result) ? [] : [new Ajv().errorsText(validate.errors)]),
    tools: { write: true, shell: true },
    model: undefined,
    sandbox: NO_SANDBOX,
    env: { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, HOME: home },
    redact: (text) => text.replaceAll(SECRET, '[redacted]'),
    transcriptFile: join(root, 'artifact', 'transcript.jsonl'),
    timeoutMs: 120_000,
    signal: new AbortController().signal,
    ...changes,
  };
}

export function modelAt(baseUrl: string, changes = {}): NonNullable<HarnessTask['model']> {
  return { harness: 'builtin', name: 'claude-test', api: 'auto', mcp_servers: {}, baseUrl, token: TOKEN, ...changes };
}

export async function scripted(entry: ModelEntry, options = {}) {
  const model = await startScriptedModel({ developer: [entry] }, options);
  onTestFinished(model.close);
  return model;
}

export async function serve(listener: RequestListener): Promise<string> {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export const read = (task: HarnessTask, path: string) => readFileSync(join(task.workspace, path), 'utf8');
export const has = (task: HarnessTask, path: string) => existsSync(join(task.workspace, path));

export function transcript(task: HarnessTask) {
  const lines = readFileSync(task.transcriptFile, 'utf8').trimEnd().split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** Ignores SIGTERM, and starts a child and a daemon that do too. Each writes its pid to `pids`. */
export const STUBBORN = `trap '' TERM
echo $$ >> pids
sleep 300 & echo $! >> pids
(setsid sh -c 'echo $$ >> pids; exec sleep 300' >/dev/null 2>&1 &)
wait
`;

export function pidsOf(task: HarnessTask): string[] {
  return has(task, 'pids') ? read(task, 'pids').trim().split('\n') : [];
}

export function isRunning(pid: string): boolean {
  return existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
}

export const MCP_SERVER = {
  command: process.execPath,
  args: [join(import.meta.dirname, 'mcp-server.mjs')],
  tools: ['word'],
};

/** The task, in a real sandbox that can read the test's own server. */
export async function sandboxed(task: HarnessTask, PATH = task.env.PATH): Promise<HarnessTask> {
  const env = { ...task.env, PATH };
  const sandbox = await openSandbox(
    { enabled: true, allow_hosts: [], allow_read: [import.meta.dirname], registries: [] },
    env,
  );
  onTestFinished(() => sandbox.close());
  return { ...task, env, sandbox };
}
