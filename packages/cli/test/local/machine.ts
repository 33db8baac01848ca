/** A maintainer's machine: a clone with `self-driving` compiled for `local`, the built program, and a scripted model. */
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { probeSandbox } from '@open-autonomy/harness';
import { PACKAGE_ROOT } from '@open-autonomy/install/package-files';
import { startScriptedModel } from '@open-autonomy/scenarios';
import { onTestFinished, vi } from 'vitest';
import { stringify } from 'yaml';
import { makeRepository, scratchFolder } from '../../../substrate-local/test/repository.ts';

export const KEY = 'made-up-provider-key';
export const PASS = [{ result: { summary: 'Fine', verdict: 'pass', risk: 'low' } }];

export function eventually<T>(look: () => T | Promise<T>): Promise<T> {
  return vi.waitFor(look, { timeout: 120_000, interval: 100 });
}

export async function machine({ files = {}, policy = {}, script = {}, profile = 'self-driving', onRequest } = {}) {
  const repo = makeRepository({ 'README.md': '# Demo\n', 'test.sh': 'exit 0\n', ...files });
  const model = await startScriptedModel(script, { onRequest });
  onTestFinished(() => model.close());
  const home = scratchFolder();
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    TMPDIR: scratchFolder(),
    ...((await probeSandbox()).kind === 'missing' && { PUBLIC_AGENT_SANDBOX: 'false' }),
    ANTHROPIC_API_KEY: KEY,
    ANTHROPIC_BASE_URL: model.url,
  };

  function launch(...args: string[]) {
    const child = spawn(process.execPath, [join(PACKAGE_ROOT, 'bin/open-autonomy.js'), ...args], {
      cwd: repo.root,
      env,
      // In a process group of its own, as under a shell.
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const seen = { stdout: '', output: '' };
    child.stdout.on('data', (chunk) =>
      Object.assign(seen, { stdout: seen.stdout + chunk, output: seen.output + chunk }),
    );
    child.stderr.on('data', (chunk) => Object.assign(seen, { output: seen.output + chunk }));
    const ended = new Promise((resolve) => child.on('close', (code) => resolve({ code, ...seen })));
    onTestFinished(async ({ task }) => {
      child.kill();
      await ended;
      if (task.result?.state === 'fail') console.log(`$ open-autonomy ${args.join(' ')}\n${seen.output}`);
    });
    return { child, seen, ended };
  }
  const oa = (...args: string[]) => launch(...args).ended;
  const json = async (...args: string[]) => JSON.parse((await oa(...args, '--json')).stdout);
  const decisions = () =>
    repo
      .git('grep', '-h', '-A1', '^  "stage"', 'agent-sessions', '--', 'agent-sessions')
      .split('\n--\n')
      .map((lines) => [...lines.matchAll(/: "(.+)",/g)].map(([, word]) => word).join('/'));

  await oa('compile', profile, 'local', '.');
  const defaults = {
    autonomy: { level: 'auto-merge' },
    ci: { commands: ['sh test.sh'] },
    model: { harness: 'builtin' },
  };
  repo.commit({ '.open-autonomy/policy.yml': stringify({ ...defaults, ...policy }) });
  return { repo, model, env, home, launch, oa, json, decisions };
}
