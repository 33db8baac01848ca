/** What the sandbox adds to a run: opening it, `ci.setup`, the agent's program, saving the change, and closing it. */

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { DEFAULT_POLICY } from '@open-autonomy/core';
import { gitWorkspace } from '@open-autonomy/git';
import { openSandbox } from '@open-autonomy/harness';

const ROUNDS = 9;
const env = { PATH: process.env.PATH ?? '', HOME: homedir() };
const head = execFileSync('git', ['rev-parse', 'HEAD'], { encoding: 'utf8' }).trim();

async function timeRun(enabled: boolean): Promise<number> {
  const cwd = mkdtempSync(join(tmpdir(), 'open-autonomy-sandbox-bench-'));
  const workspace = gitWorkspace({ remote: { url: resolve('.git') }, folder: cwd });
  await workspace.open({ start: head });
  const began = performance.now();
  const sandbox = await openSandbox({ ...DEFAULT_POLICY.sandbox, enabled }, env);
  workspace.confine(sandbox, env);
  await sandbox.shell('true', { cwd, env, timeoutMs: 60_000 });
  await workspace.settle();
  await sandbox.shell('echo >> README.md', { cwd, env, timeoutMs: 60_000 });
  await workspace.capture(join(cwd, '.git/captured'), []);
  await sandbox.close();
  const ms = performance.now() - began;
  rmSync(cwd, { recursive: true });
  return ms;
}

const added: number[] = [];
for (let round = 0; round < ROUNDS; round++) added.push((await timeRun(true)) - (await timeRun(false)));
console.log(
  `The sandbox adds ${Math.round(added.sort((a, b) => a - b)[(ROUNDS - 1) / 2] ?? 0)} ms (median of ${ROUNDS}).`,
);
