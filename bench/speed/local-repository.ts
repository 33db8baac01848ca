import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { startScriptedModel } from '@open-autonomy/scenarios';

export const PROGRAM = resolve('bin/open-autonomy.js');

export interface LocalRepository {
  root: string;
  env: Record<string, string | undefined>;
  /** Runs the program. The processor's time includes that of all which it starts. */
  time(...args: string[]): Promise<{ seconds: number; processorSeconds: number; stdout: string }>;
  close(): Promise<void>;
}

/** A local installation at `auto-merge`, whose developer runs `shell` and whose reviewer passes everything. */
export async function makeLocalRepository(files: Record<string, string>, shell: string[]): Promise<LocalRepository> {
  const folder = mkdtempSync(join(tmpdir(), 'open-autonomy-bench-'));
  const root = join(folder, 'repository');
  const model = await startScriptedModel({
    developer: [{ shell, result: { summary: 'Done.' } }],
    reviewer: [{ result: { summary: 'Fine.', verdict: 'pass', risk: 'low' } }],
    ask: [{ result: 'It is a small repository.' }],
  });
  const env = { PATH: process.env.PATH, HOME: folder, ANTHROPIC_API_KEY: 'made-up-key', ANTHROPIC_BASE_URL: model.url };
  const policy = { autonomy: { level: 'auto-merge' }, ci: { commands: ['true'] }, model: { harness: 'builtin' } };
  for (const [path, text] of Object.entries({ ...files, '.open-autonomy/policy.yml': JSON.stringify(policy) })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const git = (...args: string[]): unknown => execFileSync('git', args, { cwd: root, env });
  git('init', '--quiet', '--initial-branch=main');
  git('config', 'user.name', 'Bench');
  git('config', 'user.email', 'bench@example.com');
  execFileSync(process.execPath, [PROGRAM, 'compile', 'self-driving', 'local', root], { env });
  git('add', '--all');
  git('commit', '--quiet', '--message', 'Install');
  return {
    root,
    env,
    async time(...args) {
      const timed = ['-c', 'TIMEFORMAT="%R %U %S"; time "$@" 2>&1', 'bash', process.execPath, PROGRAM, ...args];
      const { stdout, stderr } = await promisify(execFile)('bash', timed, { cwd: root, env, maxBuffer: 2 ** 26 });
      const [seconds = 0, user = 0, system = 0] = stderr.trim().split(' ').map(Number);
      return { seconds, processorSeconds: user + system, stdout };
    },
    async close() {
      await model.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
