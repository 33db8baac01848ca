import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { resolvePolicy } from '@open-autonomy/core';
import { proofVerdict } from '@open-autonomy/gates';
import { gitWorkspace } from '@open-autonomy/git';
import { startTrials } from '@open-autonomy/runtime';
import { expect, onTestFinished } from 'vitest';
import { prover } from '../src/index.ts';

function shell(command, { cwd, env, timeoutMs }) {
  return new Promise((resolve) => {
    const child = spawn('bash', ['-c', command], { cwd, env, detached: true });
    const timer = setTimeout(() => process.kill(-child.pid, 'SIGKILL'), timeoutMs);
    let output = '';
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (chunk) => {
        output += chunk;
      });
    child.on('close', (code) => {
      clearTimeout(timer);
      resolve({ exitCode: code ?? undefined, output });
    });
  });
}

/** Proves the change from `before` to `after` with real git and real runners. Null removes a file. */
export async function prove(commands, before, after, { wrap = (run) => run, ...layer } = {}) {
  const root = mkdtempSync(join(tmpdir(), 'proof-'));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const git = (...args) =>
    String(execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@b', ...args], { cwd: root })).trim();
  git('init', '-q');
  const [base, head] = [before, after].map((files) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      if (text === null) rmSync(join(root, path));
      else writeFileSync(join(root, path), text);
    }
    git('add', '-A');
    git('commit', '-qm', 'a');
    return git('rev-parse', 'HEAD');
  });
  const policy = resolvePolicy({ ci: { commands: [commands].flat() } }, layer);
  const workspace = gitWorkspace({ remote: { url: join(root, '.git') }, folder: root });
  await workspace.open({ start: head });
  const env = { PATH: process.env.PATH, HOME: process.env.HOME };
  const runner = {
    sandbox: { shell: wrap(shell), async useServices() {} },
    prover,
    workspace,
    env,
    signal: new AbortController().signal,
    say() {},
    secrets: [],
  };
  const judge = await prover.prepareProof({ ...runner, policy, base, head, deadline: Infinity });
  const own = await startTrials(runner, policy, 30, { present: head })(head, 'the change');
  expect(own.log).toBeUndefined();
  const proof = await judge(own.jobs);
  return { ...proof, verdict: proofVerdict(proof), parts: proof.hunks.map(({ start, state }) => `${start} ${state}`) };
}
