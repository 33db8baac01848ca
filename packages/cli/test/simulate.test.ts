import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { PACKAGE_ROOT } from '@open-autonomy/install/package-files';
import { startScriptedModel } from '@open-autonomy/scenarios';
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';

let cwd: string;
beforeEach(() => {
  cwd = mkdtempSync(join(tmpdir(), 'simulate-'));
  mkdirSync(join(cwd, 'tmp'));
});
afterEach(() => rmSync(cwd, { recursive: true }));

function start(...args: string[]) {
  const env = { PATH: process.env.PATH, TMPDIR: join(cwd, 'tmp'), ANTHROPIC_API_KEY: 'made-up-key' };
  return spawn(process.execPath, [join(PACKAGE_ROOT, 'bin/open-autonomy.js'), ...args], { cwd, env });
}

async function run(...args: string[]) {
  const child = start(...args);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { stdout, stderr, status };
}

function write(files: Record<string, string>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  }
}

function contents(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  return paths.map((path) => [path, statSync(join(folder, path)).mtimeMs]);
}

test("a sample issue goes through a folder's own policy to a merge, and nothing there is changed or deployed", async () => {
  write({
    'app/.gitignore': '.env\n',
    'app/.env': 'KEY=private\n',
    'app/check.sh': 'test ! -e .env\n',
    'app/.github/workflows/deploy.yml': `{ on: [push, workflow_dispatch], jobs: { ship: { runs-on: ubuntu-latest, steps: [{ run: "touch ${cwd}/deployed" }] } } }`,
    'app/.open-autonomy/policy.yml': `
      autonomy: { allowed_paths: ["src/**", "docs/**"] }
      ci: { commands: [sh check.sh], required_checks: [ci, coverage] }
      merge: { after_merge: [deploy.yml] }
      model: { agents: { reviewer: { harness: codex, name: our-own-model } } }`,
  });
  spawnSync('git', ['init', '--quiet', 'app'], { cwd });
  await run('compile', 'self-driving', 'gh-actions', 'app');
  const before = contents(join(cwd, 'app'));

  const { status, stdout, stderr } = await run(
    'simulate',
    'app',
    '--json',
    '--keep',
    'kept',
    '--report',
    'out/page.html',
  );
  expect(status, stderr).toBe(0);
  expect(stderr).toMatch(/owner comments on #2: \/agent approve/);
  expect(stderr).toMatch(/Nothing here reports the required check `coverage`/);
  const report = JSON.parse(stdout);
  expect(report).toMatchObject({
    passed: true,
    issues: [{ number: 1, state: 'closed', labels: [], comments: expect.any(Array) }],
    pulls: [{ number: 2, head: 'agent/issue-1', base: 'main', state: 'closed', merged: true }],
    model_runs: [
      { agent: 'developer', item: 1, requests: 2, prompt: expect.stringContaining('Add a note about rehearsals') },
      { agent: 'reviewer', requests: 1 },
    ],
  });
  expect(report.runs).toContainEqual(expect.objectContaining({ workflow: 'deploy', conclusion: 'success' }));
  expect(spawnSync('git', ['--git-dir', report.repository, 'show', 'main:docs/rehearsal-note.md']).status).toBe(0);
  expect(readFileSync(join(cwd, 'out/page.html'), 'utf8')).toContain('Add a note about rehearsals');
  expect(contents(join(cwd, 'app'))).toEqual(before);
  expect(existsSync(join(cwd, 'deployed'))).toBe(false);
  expect(readdirSync(join(cwd, 'tmp'))).toEqual([]);
});

test("a check that fails here fails the sample, and the terminal shows the check's output", async () => {
  const policy = '{ autonomy: { max_develop_attempts: 1 }, ci: { commands: [echo "$TOOL is missing"; exit 1] } }';
  write({ 'app/.open-autonomy/policy.yml': policy });
  const { status, stdout } = await run('simulate', 'app', '--env', 'TOOL=cargo');
  expect(status).toBe(1);
  expect(stdout).toMatch(/The log of autonomy-checks\/verify.*cargo is missing.*expected "merged", found "open"/s);
  expect(readdirSync(join(cwd, 'app'))).toEqual(['.open-autonomy']);
});

test('run inside an installation that has no developer, it starts the agents that there are', async () => {
  await run('compile', 'hello', 'gh-actions', '.');
  const { status, stdout } = await run('simulate');
  expect(status, stdout).toBe(0);
  expect(stdout).toContain('✓ greeter/apply');
});

test('--endpoint sends the calls through the proxy to that API, at the price given', async () => {
  const model = await startScriptedModel({
    pm: [{ result: { summary: 'Nothing to do.' }, usage: { input_tokens: 1000, output_tokens: 100 } }],
  });
  onTestFinished(model.close);
  write({ 'pm.yml': '{ id: pm, steps: [{ open_issue: { title: Hello } }, { schedule: pm }] }' });
  const flags = ['--model', 'my-model', '--endpoint', `${model.url}/v1`, '--price', '10,100'];
  const { status, stdout, stderr } = await run('simulate', '--scenario', 'pm.yml', '--json', ...flags);
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ model: 'real', model_runs: [{ agent: 'pm', requests: 1, usd_cents: 2 }] });
  expect(model.runs).toHaveLength(1);
});

test('an unmet expectation exits with 1 and names its line, in a file saved with a BOM and CRLF', async () => {
  const lines = ['id: unmet', 'steps:', '  - open_issue: { title: "Red \\e[31mtext" }', 'expect:', '  pull_count: 1'];
  write({ 'unmet.yml': `\uFEFF${lines.join('\r\n')}` });
  const { status, stdout } = await run('simulate', '--scenario', 'unmet.yml');
  expect(status).toBe(1);
  expect(stdout).toContain('unmet.yml:5:15: expect.pull_count: expected 1, found 0');
  expect(stdout).toContain('Red text');
});

test('an interruption ends the jobs and leaves nothing behind', async () => {
  const steps = '[{ open_issue: { title: Hello } }, { schedule: pm }]';
  write({ 'hang.yml': `{ id: hang, model: { pm: [{ hang: true }] }, steps: ${steps} }` });
  const child = start('simulate', '--scenario', 'hang.yml');
  child.stdout.on('data', (chunk) => String(chunk).includes('asks its model') && child.kill('SIGINT'));
  expect(await once(child, 'close')).toEqual([130, null]);
  expect(readdirSync(join(cwd, 'tmp'))).toEqual([]);
});

test.each([
  [['--scenario', 'absent.yml'], 1, 'There is no scenario file at absent.yml.'],
  [['--scenario', 'typo.yml'], 1, /typo\.yml:3:5: error: .*\n[\s\S]*open_issue/],
  [['--scenario', 'policy.yml'], 1, /auto-merge/],
  [['typo.yml'], 1, '--scenario typo.yml'],
  [['--report', 'tmp'], 1, 'tmp is a folder'],
  [['--model', 'claude-no-such-model'], 1, '--price'],
  [['--model', 'x', '--endpoint', 'http://127.0.0.1:1/v1'], 2, '--endpoint needs --price'],
  [['--model', 'x', '--price', 'free'], 2, 'two numbers'],
])('simulate %j is refused with its cause', async (args, expected, message) => {
  write({
    'typo.yml': 'id: typo\nsteps:\n  - open_isue: { title: A }\n',
    'policy.yml': '{ id: a, repo: { policy: { autonomy: { level: automerge } } }, steps: [{ schedule: pm }] }',
  });
  const { status, stderr } = await run('simulate', ...args);
  expect({ status, hasStack: /^\s+at /m.test(stderr) }).toEqual({ status: expected, hasStack: false });
  expect(stderr).toMatch(message);
  expect(readdirSync(join(cwd, 'tmp'))).toEqual([]);
});
