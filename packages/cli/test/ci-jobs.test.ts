// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are expressions of workflows
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { folderReader, loadInstallation } from '@open-autonomy/core';
import { protectedMatcher } from '@open-autonomy/gates';
import { readCoverage } from '@open-autonomy/install/ci/coverage';
import { openProject } from '@open-autonomy/install/init/project';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { cli, folderWith, git, replaceIn, write } from './adoption.ts';

const CI = '.github/workflows/ci.yml';
const job = (id, steps, more = '') =>
  `  ${id}:\n${more.includes('runs-on') ? '' : '    runs-on: ubuntu-latest\n'}${more && `    ${more}\n`}    steps:\n      - uses: actions/checkout@v4\n${steps.map((step) => `      - ${step}\n`).join('')}`;
const ci = (...jobs) => ({ [CI]: `on: [push, pull_request, workflow_dispatch]\njobs:\n${jobs.join('')}` });
const PACKAGE = { 'package.json': '{ "scripts": { "test": "node --test", "lint": "true" } }' };
const VENV = expect.stringContaining('-m venv');

function cover(files) {
  const read = (save) =>
    readCoverage(
      openProject(folderWith(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text)])))),
    );
  const coverage = read((text) => text);
  expect(read((text) => `\ufeff${text.replaceAll('\n', '\r\n')}`).jobs).toEqual(coverage.jobs);
  return coverage;
}

async function initialise(files, ...args) {
  const dir = folderWith(files);
  git(dir, 'init', '--quiet');
  const { code, stdout, stderr } = await cli(dir, ['init', ...args]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return { dir, stdout, ...(await loadInstallation(folderReader(dir))) };
}

describe('a job of the CI becomes a job of the checks', () => {
  it.each([
    [
      'a gem',
      job('test', ['{ uses: ruby/setup-ruby@v1, with: { bundler-cache: true } }', 'run: bundle exec rake']),
      { setup: expect.arrayContaining([expect.stringContaining('bundle install')]), commands: ['bundle exec rake'] },
    ],
    [
      'packages that an action installs',
      job('test', ['{ uses: pnpm/action-setup@v4, with: { run_install: true } }', 'run: pnpm test']),
      { setup: ['pnpm install --recursive'], commands: ['pnpm test'] },
    ],
    [
      'packages that an action installs, with its arguments',
      job('test', [
        '{ uses: pnpm/action-setup@v4, with: { run_install: "[{ cwd: web, args: [--frozen-lockfile] }, {}]" } }',
        'run: pnpm test',
      ]),
      { setup: ['pnpm install --dir web --frozen-lockfile', 'pnpm install'], commands: ['pnpm test'] },
    ],
    [
      'checks that look like reports',
      job(
        'test',
        [
          ...[
            'node -v',
            'go version',
            'npm install coveralls',
            'npm ls',
            'go test -v',
            'tox -vv',
            './gradlew build --info',
          ],
          ...['npm test && npx codecov', 'cargo llvm-cov --codecov'],
        ].map((line) => `run: ${line}`),
      ),
      {
        setup: ['npm install coveralls'],
        commands: ['go test -v', 'tox -vv', './gradlew build --info', 'npm test', 'cargo llvm-cov --codecov'],
      },
    ],
    [
      'the row that also lints',
      job(
        'test',
        [
          '{ uses: actions/setup-node@v5, with: { node-version: "${{ matrix.node }}" } }',
          'run: npm i -fg corepack && corepack enable',
          'run: npm test',
          '{ run: npm run lint, if: matrix.node == 20 }',
        ],
        'strategy: { matrix: { node: [20, 22] } }',
      ),
      { commands: ['npm test', 'npm run lint'] },
    ],
    [
      'folders',
      job('test', ['run: cmake -B ${{ github.workspace }}/b', '{ run: ctest, working-directory: b }']),
      { commands: ['cmake -B $GITHUB_WORKSPACE/b', 'cd b && ctest'] },
    ],
    [
      'the newest usual Linux row, in a virtual environment',
      job(
        'test',
        [
          '{ uses: actions/setup-python@v5, with: { python-version: "${{ matrix.python }}" } }',
          'run: pip install tox',
          "run: tox -e ${{ format('py{0}', matrix.python) }}",
          `{ run: winget x, if: "startsWith(matrix.os, 'windows')" }`,
          'uses: codecov/codecov-action@v5',
        ],
        'runs-on: ${{ matrix.os }}\n    strategy: { matrix: { os: [windows-latest, ubuntu-latest], python: [3.9, 3.10, 3.15-dev] } }',
      ),
      {
        env: { PATH: '$GITHUB_WORKSPACE/.venv/bin:$PATH' },
        setup: [VENV, 'pip install tox'],
        commands: ['tox -e py3.10'],
      },
    ],
    [
      'a service, at the port that the runner would choose',
      job(
        'test',
        ['{ run: npm test, env: { URL: "pg://localhost:${{ job.services.db.ports[5432] }}" } }'],
        'services: { db: { image: "postgres:16", env: { POSTGRES_PASSWORD: a }, ports: [5432] } }',
      ),
      {
        services: { db: { image: 'postgres:16', env: { POSTGRES_PASSWORD: 'a' }, ports: ['5432'] } },
        commands: ['URL=pg://localhost:5432 npm test'],
      },
    ],
    [
      'what a step leaves for the next: a variable and a server',
      job('test', ['run: echo "MODE=a b" >> $GITHUB_ENV', 'run: node server.js &', 'run: npm test']),
      { commands: ['export MODE="a b"\nnode server.js &\n(\nexport MODE="a b"\nnpm test\n)'] },
    ],
    [
      'only the steps of a pull request',
      job('test', [
        'run: npm test',
        `{ run: npm run upload, if: "github.ref == 'refs/heads/main'" }`,
        'run: npm publish',
      ]),
      { commands: ['npm test'] },
    ],
  ])('%s', (_, written, expected) => {
    expect(cover(ci(written)).jobs).toEqual({ test: expected });
  });

  it('through a local workflow and a composite action, with their inputs', () => {
    const { jobs, accounts, tools } = cover({
      [CI]: 'on: pull_request\njobs:\n  call: { uses: ./.github/workflows/shared.yml, with: { suite: unit } }\n',
      '.github/workflows/shared.yml': `on: { workflow_call: { inputs: { suite: { type: string } } } }\njobs:\n${job('test', ['{ uses: ./.github/setup, with: { node: 22 } }', 'run: npm run test:${{ inputs.suite }}'])}`,
      '.github/setup/action.yml':
        'inputs: { node: {}, flags: { default: --silent } }\nruns:\n  using: composite\n  steps:\n    - { uses: actions/setup-node@v4, with: { node-version: "${{ inputs.node }}" } }\n    - { run: "npm ci ${{ inputs.flags }}", shell: bash }\n',
    });
    expect(jobs).toEqual({ 'call-test': { setup: ['npm ci --silent'], commands: ['npm run test:unit'] } });
    expect(accounts).toMatchObject([{ job: 'ci.yml/call/test', status: 'covered' }]);
    expect(tools).toMatchObject([{ step: { with: { 'node-version': '22' } } }]);
  });
});

it.each([
  ['no check', 'its `if`', job('other', ['run: make deploy'], "if: github.event_name == 'push'")],
  ['no check', 'publishes or deploys', job('other', ['run: make deploy'])],
  ['no check', 'publishes or deploys', job('other', ['run: ./ship.sh'], 'environment: production')],
  ['no check', 'allowed to fail', job('other', ['run: npm test'], 'continue-on-error: true')],
  ['not covered', 'windows-latest', job('other', ['run: npm test'], 'runs-on: windows-latest')],
  ['not covered', 'acme/prepare', job('other', ['uses: acme/prepare@v1', 'run: npm test'])],
  ['not covered', 'browser', job('other', ['run: npx playwright install', 'run: npm test'])],
  ['not covered', 'github.com', job('other', ['run: pre-commit run --all-files'])],
  ['not covered', '`make rpm` runs Docker', job('other', ['run: make rpm'])],
  ['not covered', 'secrets.KEY', job('other', ['run: ./test.sh ${{ secrets.KEY }}'])],
  ['not covered', 'acme/shared', '  other: { uses: acme/shared/.github/workflows/ci.yml@v1 }\n'],
])('a job is "%s", and the table says why: %s', (status, why, written) => {
  const { jobs, accounts } = cover({
    ...ci(job('test', ['run: npm test']), written),
    Makefile: 'rpm:\n\t@docker build .\n',
  });
  expect(Object.keys(jobs)).toEqual(['test']);
  expect(accounts[1]).toMatchObject({ job: 'ci.yml/other', status, why: expect.stringContaining(why) });
  expect(!!accounts[1].fix).toBe(status === 'not covered');
});

it.each([
  ['an unquoted glob', 'on:\n  push:\n    paths:\n      - *.js\n', 'line 4'],
  ['a tab', 'on: push\njobs:\n\ttest: {}\n', 'line 3'],
  ['a job with no runner', 'on: push\njobs:\n  test:\n    steps: [{ run: a }]\n', 'line 4'],
])('a workflow that cannot be read is named with its line: %s', (_, text, line) => {
  expect(cover({ [CI]: text }).accounts).toMatchObject([
    { job: 'ci.yml', status: 'not covered', why: expect.stringContaining(line) },
  ]);
});

it('a workflow with 101 aliases is read', () => {
  const steps = ['&step { run: npm test }', ...Array(101).fill('*step')];
  expect(cover(ci(job('test', steps))).jobs.test.commands).toHaveLength(102);
});

describe('init', () => {
  it('takes the tests from the manifest where it cannot follow the job, with its service, and has that job watched', async () => {
    const tests = job('tests', ['uses: acme/prepare@v1', 'run: npm test'], 'services: { cache: { image: redis } }');
    const { policy, stdout } = await initialise({ ...PACKAGE, ...ci(job('lint', ['run: npm run lint']), tests) });
    expect(policy.ci.jobs).toMatchObject({
      'own-tests': { commands: ['npm run lint', 'npm test'], services: { cache: { image: 'redis' } } },
      lint: { commands: ['npm run lint'] },
    });
    expect(policy.merge.after_merge).toEqual(['ci.yml']);
    expect(stdout).toMatch(
      /ci.yml\/tests +not covered +it uses the action acme\/prepare\n +to cover it: ci.workflows: \[ci.yml\]/,
    );
  });

  it('starts no workflow after a merge that might deploy', async () => {
    const jobs = [
      job('test', ['run: npm test'], 'runs-on: macos-14'),
      job('ship', ['run: make deploy'], "if: github.ref == 'refs/heads/main'"),
    ];
    expect((await initialise({ ...PACKAGE, ...ci(...jobs) })).policy.merge.after_merge).toEqual([]);
  });

  it("keeps each toolchain's version, the runner's image and the cache, and fetches what the sandbox could not", async () => {
    const steps = [
      '{ uses: actions/setup-java@v4, with: { java-version: 17, distribution: temurin, cache: gradle } }',
      '{ uses: actions/setup-go@v5, with: { go-version: "1.22" } }',
      '{ uses: pnpm/action-setup@v4, with: { version: 9 } }',
      'run: ./gradlew test',
    ];
    const { dir, policy } = await initialise({ gradlew: '', ...ci(job('test', steps, 'runs-on: ubuntu-22.04')) });
    expect(policy['gh-actions']).toMatchObject({
      runs_on: { work: 'ubuntu-22.04' },
      setup_steps: [
        { with: { 'java-version': '17', distribution: 'temurin', cache: 'gradle' } },
        { with: { 'go-version': '1.22' } },
        { with: { version: '9' } },
        { run: expect.stringContaining('gradlew --version') },
      ],
    });
    const { verify } = parse(readFileSync(join(dir, '.github/workflows/autonomy-checks.yml'), 'utf8')).jobs;
    expect(verify).toMatchObject({ 'runs-on': 'ubuntu-22.04', 'cache-mode': 'read' });
  });

  it('has security code wait, also where it is added later', async () => {
    const isProtected = protectedMatcher(await initialise(PACKAGE));
    const names =
      'login.py password.py csrf_middleware.py session.py signing.py permissions.py web/LoginController.java'.split(
        ' ',
      );
    expect(names.filter((name) => !isProtected(`src/${name}`))).toEqual([]);
    expect(['src/author.py', 'src/designing.py', 'src/oracle.py'].filter(isProtected)).toEqual([]);
  });

  it('has Oxfmt leave our files alone', async () => {
    const { dir } = await initialise({ 'package.json': '{ "scripts": { "test": "oxfmt --check && node --test" } }' });
    expect(readFileSync(join(dir, '.prettierignore'), 'utf8')).toContain('/.codex/');
  });
});

it('doctor checks a clone with no remote, and says when the CI has changed. `init --from-ci` keeps an edited job', async () => {
  const { dir } = await initialise({
    ...PACKAGE,
    ...ci(job('test', ['run: npm test']), job('lint', ['run: npm run lint'])),
  });
  const statuses = async () =>
    Object.fromEntries(
      JSON.parse((await cli(dir, ['doctor', '--json'])).stdout).findings.map(({ check, status }) => [check, status]),
    );
  expect(await statuses()).toMatchObject({
    drift: 'pass',
    runtime: 'pass',
    checks: 'pass',
    'your CI': 'pass',
    github: 'fail',
  });

  replaceIn(dir, '.open-autonomy/policy.yml', '- npm test', '- npm test -- --mine');
  write(dir, ci(job('test', ['run: npm test']), job('types', ['run: npx tsc'])));
  expect(await statuses()).toMatchObject({ 'your CI': 'fail' });
  await cli(dir, ['init', '--from-ci']);
  expect((await loadInstallation(folderReader(dir))).policy.ci.jobs).toEqual({
    test: { commands: ['npm test -- --mine'] },
    types: { commands: ['npx tsc'] },
  });
  expect(await statuses()).toMatchObject({ 'your CI': 'pass' });
});

describe('what only looks like a report, a version or a deployment', () => {
  const commandsOf = (...jobs) => Object.values(cover(ci(...jobs)).jobs).flatMap(({ commands }) => commands);

  it.each([
    'npm run lint | tee -a $GITHUB_STEP_SUMMARY',
    'npm run build && echo ok >> $GITHUB_STEP_SUMMARY',
    'node --test test/publish.test.js',
    'go test ./deploy/...',
    'pytest tests/deploy',
    'npx eslint deploy/',
  ])('`%s` is kept', (line) => expect(commandsOf(job('a', [`run: ${line}`]))).toEqual([line]));

  it.each([
    'npx gh-pages -d dist',
    'rsync -a dist/ web@host.invalid:/srv',
    'node scripts/publish.js',
    'npm test && ./deploy.sh',
  ])('`%s` is left out by name', (line) => {
    const { jobs, accounts } = cover(ci(job('a', ['run: npm test', `run: ${line}`])));
    expect(jobs.a.commands).toEqual(['npm test']);
    expect(accounts[0].why).toContain(line);
  });

  it('every shard runs, on one version', () => {
    const steps = [
      '{ uses: actions/setup-node@v4, with: { node-version: "${{ matrix.node }}" } }',
      'run: node --test --test-shard=${{ matrix.shard }}/2',
    ];
    expect(commandsOf(job('test', steps, 'strategy: { matrix: { node: [20, 22], shard: [1, 2] } }'))).toEqual([
      'node --test --test-shard=1/2',
      'node --test --test-shard=2/2',
    ]);
  });

  it('a job that avoids running twice is a check', () => {
    const once =
      "if: github.event_name == 'push' || github.event.pull_request.head.repo.full_name != github.repository";
    expect(commandsOf(job('test', ['run: npm test'], once))).toEqual(['npm test']);
  });

  it('a workflow stops being started after merges once it may do more than check, and own jobs stay', async () => {
    const jobs = [
      job('test', ['run: npm test']),
      job('lint', ['run: npm run lint']),
      job('win', ['run: npm test'], 'runs-on: windows-latest'),
    ];
    const { dir, policy } = await initialise({ ...PACKAGE, ...ci(...jobs) });
    expect(policy.merge.after_merge).toEqual(['ci.yml']);
    replaceIn(dir, '.open-autonomy/policy.yml', '    lint:', '    extra:');
    write(
      dir,
      ci(
        ...jobs,
        job('extra', ['run: npm run typecheck']),
        job('site', [`{ run: ./up, if: "github.ref == 'refs/heads/main'" }`]),
      ),
    );
    const { stdout } = await cli(dir, ['init', '--from-ci']);
    const after = (await loadInstallation(folderReader(dir))).policy;
    expect(after.merge.after_merge).toEqual([]);
    expect(after.ci.jobs).toMatchObject({
      extra: { commands: ['npm run lint'] },
      'ci-extra': { commands: ['npm run typecheck'] },
    });
    expect(stdout).toMatch(/ci.yml\/lint +not covered +lint was removed/);
  });
});

it('a deleted policy stops an upgrade, and `init` then writes it with its checks', async () => {
  const { dir, policy } = await initialise({ ...PACKAGE, ...ci(job('test', ['run: npm test'])) });
  rmSync(join(dir, '.open-autonomy/policy.yml'));
  expect(await cli(dir, ['upgrade', '--apply'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('git restore'),
  });
  await cli(dir, ['init']);
  expect((await loadInstallation(folderReader(dir))).policy).toEqual(policy);
});

it.each([
  ['npm run specs', ['npm ci']],
  ['npm ci && npm run specs', []],
])("`init --test '%s'` has the packages installed once", async (command, setup) => {
  const files = { 'package.json': '{ "devDependencies": { "tape": "5" } }', 'package-lock.json': '{}' };
  expect((await initialise(files, '--test', command)).policy.ci).toMatchObject({ setup, commands: [command] });
});

it('says which checks only other rows run, and which variable only a run can tell', () => {
  const { accounts } = cover(
    ci(
      job(
        'test',
        ['run: cargo test', `{ run: cargo miri test, if: "matrix.rust == 'nightly'" }`],
        'strategy: { matrix: { rust: [stable, nightly] } }',
      ),
      job('other', ['{ run: sh test.sh "$WHERE", env: { WHERE: "${{ steps.find.outputs.place }}" } }']),
    ),
  );
  expect(accounts).toMatchObject([
    { status: 'covered', why: expect.stringContaining('only other rows run `cargo miri test`') },
    { status: 'not covered', why: expect.stringContaining('variable WHERE') },
  ]);
});
