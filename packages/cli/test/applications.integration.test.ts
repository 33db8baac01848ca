import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { parseScenario } from '@open-autonomy/scenarios';
import { inProcessAction } from '@open-autonomy/simulation/in-process';
import { localScheduler } from '@open-autonomy/simulation/local-scheduler';
import { simulate } from '@open-autonomy/simulation/simulate';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { stringify } from 'yaml';
import { cli, folderWith, git } from './adoption.ts';

const { POSTGRES_BIN, REDIS_BIN } = process.env;

beforeEach(() => {
  // No engine of this machine is asked.
  const engines = folderWith({ docker: '#!/bin/sh\nexit 1\n', podman: '#!/bin/sh\nexit 1\n' });
  for (const name of ['docker', 'podman']) chmodSync(join(engines, name), 0o755);
  vi.stubEnv('PATH', [engines, POSTGRES_BIN, REDIS_BIN, process.env.PATH].join(':'));
});

const workflow = (jobs) => stringify({ on: 'pull_request', jobs });
const job = (runs, more) => ({
  'runs-on': 'ubuntu-latest',
  ...more,
  steps: [{ uses: 'actions/checkout@v4' }, ...runs.map((run) => ({ run }))],
});
const TEST = "import assert from 'node:assert';\nimport test from 'node:test';\nimport * as app from './app.mjs';\n";
const SHELL = "import { execSync } from 'node:child_process';\nconst ask = (line) => String(execSync(line)).trim();\n";

async function initialised(files, ...args) {
  const dir = folderWith(files);
  git(dir, 'init', '--quiet');
  const { stderr, code } = await cli(dir, ['init', '--level', 'auto-merge', ...args]);
  return { dir, stderr, code };
}

async function develop(dir, shell, { policy, ...options } = {}) {
  const scenario = {
    id: 'application',
    repo: { policy },
    model: {
      developer: [{ shell, result: { summary: 'Count in twos.' } }],
      reviewer: [{ result: { summary: 'Fine.', verdict: 'pass', risk: 'low' } }],
    },
    steps: [
      { open_issue: { title: 'Count in twos', body: 'Please.' } },
      { dispatch: { workflow: 'developer', inputs: { issue_number: 1 } } },
    ],
    expect: { pulls: { 2: { state: 'merged' } } },
  };
  const report = await simulate(parseScenario('a.yml', stringify(scenario)), {
    dir,
    ...(!options.substrate && { action: inProcessAction }),
    ...options,
  });
  expect(report.failures, JSON.stringify(report.pulls.map(({ comments }) => comments))).toEqual([]);
  return report;
}

const addTest = (assertion, folder = '.') => `echo "test('twos', () => ${assertion});" >> ${folder}/app.test.mjs`;

it('an application with PostgreSQL goes from its CI to a merge, though its set-up fills the database', async () => {
  const services = { db: { image: 'postgres:16', env: { POSTGRES_PASSWORD: 'pw' }, ports: ['5432:5432'] } };
  const env = { PGHOST: 'localhost', PGUSER: 'postgres', PGPASSWORD: 'pw' };
  const { dir } = await initialised({
    '.github/workflows/ci.yml': workflow({
      test: job(['psql -c "create table visits (n int)"', 'npm config get fund', 'node --test'], { services, env }),
    }),
    'app.mjs': `${SHELL}export const visit = (n) => ask(\`psql -Atqc "insert into visits values (1); select sum(n) from visits"\`);\n`,
    'app.test.mjs': `${TEST}test('first', () => assert.equal(app.visit(1), '1'));\n`,
  });
  // It could not pass on a database that an earlier run had used.
  await develop(dir, [
    "sed -i 's/values (1)/values ($\\{n})/' app.mjs",
    addTest("assert.equal(app.visit(2), '3')"),
    'node --test',
  ]);
});

it('an application with Redis does too, on the local scheduler', async () => {
  const { dir } = await initialised(
    {
      '.github/workflows/ci.yml': workflow({
        test: job(['node --test'], { services: { cache: { image: 'redis:7', ports: [6379] } } }),
      }),
      'app.mjs': `${SHELL}export const visit = (n) => ask(\`redis-cli incrby visits 1\`);\n`,
      'app.test.mjs': `${TEST}test('first', () => assert.equal(app.visit(1), '1'));\n`,
    },
    '--target',
    'local',
  );
  await develop(dir, ["sed -i 's/visits 1/visits $\\{n}/' app.mjs", addTest("assert.equal(app.visit(2), '3')")], {
    substrate: localScheduler,
  });
});

it('a pnpm monorepo runs the jobs that a change touches, each in a tree of its own, and reports them by name', async () => {
  const member = (name) => ({
    [`packages/${name}/package.json`]: JSON.stringify({ name, scripts: { unit: 'node --test' } }),
    [`packages/${name}/app.mjs`]: 'export const step = (n) => n + 1;\n',
    [`packages/${name}/app.test.mjs`]: `${TEST}test('steps', () => assert.ok(app.step(1) > 1));\n`,
  });
  const { dir } = await initialised({
    '.github/workflows/ci.yml': workflow({
      patched: job([
        'pnpm install --no-lockfile',
        "sed -i 's/$/ /' README.md",
        'mkdir -p node_modules && touch node_modules/old',
      ]),
      clean: job(['git diff --exit-code', '[ ! -e node_modules/old ]']),
    }),
    'README.md': '# Steps\n',
    'package.json': '{ "private": true }',
    'pnpm-workspace.yaml': 'packages: [packages/*]\n',
    ...member('api'),
    ...member('web'),
  });
  const own = (name) => ({
    working_directory: `packages/${name}`,
    paths: [`packages/${name}`],
    commands: ['pnpm run unit'],
  });
  const report = await develop(
    dir,
    ["sed -i 's/+ 1/+ 2/' packages/api/app.mjs", addTest('assert.equal(app.step(1), 3)', 'packages/api')],
    {
      policy: { ci: { jobs: { api: own('api'), web: own('web') } } },
    },
  );
  const { log } = report.runs.flatMap(({ jobs }) => jobs).find(({ id }) => id === 'verify');
  expect(log.match(/(?<=The job )\w+/g)).toEqual(['patched', 'clean', 'api']);
  expect(JSON.stringify(report.pulls[0])).toContain(
    'It passes the checks: `patched`, `clean`, `api`. It touches no path of `web`.',
  );
});

describe('the gate shows that it can fail', () => {
  const SOURCE = { 'app.mjs': 'export function add(a, b) {\n  return a + b;\n}\n' };
  it.each([
    ['a real test', 0, 'a test fails: adds', 'assert.equal(app.add(1, 2), 3)', 'node --test'],
    ['a test that asserts nothing', 1, 'would let any change through', 'app.add(1, 2)', 'node --test'],
    ['a linter alone', 1, 'none of them runs tests', 'assert.equal(app.add(1, 2), 3)', 'node --check app.mjs'],
    ['a test that fails', 1, 'fail before any agent', 'assert.equal(app.add(1, 2), 4)', 'node --test'],
  ])('%s', async (_, code, said, body, command) => {
    const files = { ...SOURCE, 'app.test.mjs': `${TEST}test('adds', () => ${body});\n` };
    expect(await initialised(files, '--test', command, '--verify')).toMatchObject({
      code,
      stderr: expect.stringContaining(said),
    });
  });

  it('a test behind a linter that refuses most broken copies', async () => {
    const steps = Array.from({ length: 40 }, (_, at) => `  seen.push(${at});\n`).join('');
    const files = {
      'app.mjs': `export function add(a, b, seen = new Array()) {\n${steps}  return a + b;\n}\n`,
      'app.test.mjs': `${TEST}test('adds', () => assert.equal(app.add(1, 2), 3));\n`,
      'tools/all': "! grep -E 'false|undefined' app.mjs && node --test\n",
    };
    expect(await initialised(files, '--test', 'sh tools/all', '--verify')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('a test fails: adds'),
    });
  });

  it("`provision` asks GitHub's runner, and fails with its reason", async () => {
    const files = { ...SOURCE, 'app.test.mjs': `${TEST}test('adds', () => app.add(1, 2));\n` };
    const steps = [
      { cli: { args: ['provision'], exit_code: 1, output: { contains: 'would let any change through' } } },
    ];
    const scenario = {
      id: 'gate',
      repo: { files, policy: { ci: { commands: ['node --test'] } } },
      steps,
      expect: { jobs: [{ job: 'autonomy-checks/report', conclusion: 'success', count: 0 }] },
    };
    expect((await simulate(parseScenario('a.yml', stringify(scenario)), { action: inProcessAction })).failures).toEqual(
      [],
    );
  });
});
