import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Files, type Repository, startGitHub } from '@open-autonomy/github-simulator';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { runAct } from './act.ts';

const PROGRAM = fileURLToPath(new URL('../../../bin/open-autonomy.js', import.meta.url));
const root = mkdtempSync(join(tmpdir(), 'act-test-'));
const installed = join(root, 'installed');
const installation: Files = {};

beforeAll(() => {
  execFileSync(process.execPath, [PROGRAM, 'compile', 'hello', 'gh-actions', installed]);
  for (const entry of readdirSync(installed, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) installation[relative(installed, path)] = readFileSync(path);
  }
});
afterAll(() => rmSync(root, { recursive: true, force: true }));

interface Case {
  script?: string;
  labels?: string[];
  branch?: string;
}

/** A repository with the hello profile and one issue, whose opening started nothing. */
async function stage({ script, labels, branch }: Case) {
  const github = await startGitHub();
  onTestFinished(() => github.close());
  const greeter = Object.keys(installation).find((path) => path.endsWith('greeter.mjs')) ?? '';
  const files = { ...installation, ...(script && { [greeter]: script }) };
  const repo = await github.createRepository({ files, settings: { actionsEnabled: false } });
  await repo.as('owner').openIssue({ title: 'Hello there', labels });
  if (branch) await repo.as('owner').push({ branch, files: { 'a.txt': 'a\n' } });
  repo.settings.actionsEnabled = true;
  return { github, repo };
}

/** What a maintainer sees afterwards. Links and markers name the run, which differs. */
async function outcomeIn(repo: Repository) {
  const listing = ['ls-tree', '-r', '--name-only', 'agent-sessions'];
  const paths = repo.tip('agent-sessions')
    ? execFileSync('git', listing, { cwd: repo.gitDir, encoding: 'utf8' }).split('\n')
    : [];
  const records = [];
  for (const path of paths.filter((name) => name.includes('/decisions/'))) {
    const { stage, decision } = JSON.parse((await repo.readFile(path, 'agent-sessions')) ?? '');
    records.push(`${stage}: ${decision}`);
  }
  const [issue] = repo.snapshot().issues;
  const comments = issue?.comments.map(
    ({ author, body }) => `${author}: ${body.replace(/<!--.*?-->|http\S+/gs, '').trim()}`,
  );
  return { records, comments, labels: issue?.labels };
}

async function underAct(given: Case) {
  const { github, repo } = await stage(given);
  const { jobs, log } = await runAct({
    github,
    repo,
    scratch: mkdtempSync(join(root, 'act-')),
    workflowFile: join(installed, '.github/workflows/greeter.yml'),
    event: 'workflow_dispatch',
    ref: `refs/heads/${given.branch ?? 'main'}`,
    payload: {
      inputs: { issue_number: '1' },
      repository: { default_branch: 'main' },
      sender: { login: 'owner', type: 'User' },
    },
  });
  expect(log).not.toMatch(/^Error: (?!Job '\w+' failed)/m);
  expect(github.unmodelled()).toEqual([]);
  return { log, result: { jobs, ...(await outcomeIn(repo)) } };
}

async function inSimulator(given: Case) {
  const { github, repo } = await stage(given);
  await repo.as('owner').dispatch('greeter', { ref: given.branch, inputs: { issue_number: '1' } });
  // act runs one workflow, so the simulator must not go on to those that this one dispatches.
  const ended = new AbortController();
  github.onEvent((event) => event.type === 'run' && event.workflow === 'greeter' && event.conclusion && ended.abort());
  await github.runUntilIdle({ signal: ended.signal });
  const ran = repo.snapshot().runs[0]?.jobs.filter(({ conclusion }) => conclusion !== 'skipped') ?? [];
  return { jobs: Object.fromEntries(ran.map(({ id, conclusion }) => [id, conclusion])), ...(await outcomeIn(repo)) };
}

async function agreed(given: Case) {
  const [act, simulated] = await Promise.all([underAct(given), inSimulator(given)]);
  expect(act.result, act.log).toEqual(simulated);
  return act.result;
}

test('a script agent runs under act, and leaves the same comment and records as in the simulator', async () => {
  const { jobs, comments, labels, records } = await agreed({});
  expect(jobs).toEqual({ admit: 'success', work: 'success', apply: 'success' });
  expect(comments).toContainEqual(expect.stringMatching(/^github-actions\[bot\]: .*Hello, and thanks for writing/s));
  expect(labels).toContain('greeted');
  expect(records).toEqual(expect.arrayContaining(['dispatch: admitted', 'run: completed']));
});

test('both run apply after a script that fails', async () => {
  const { jobs, labels } = await agreed({ script: 'process.exit(3);\n' });
  expect(jobs).toEqual({ admit: 'success', work: 'failure', apply: 'success' });
  expect(labels).not.toContain('greeted');
});

test('both stop after admit on a paused issue', async () => {
  expect((await agreed({ labels: ['agent-paused'] })).jobs).toEqual({ admit: 'success' });
});

test('both run nothing when dispatched on another branch', async () => {
  expect(await agreed({ branch: 'topic' })).toEqual({ jobs: {}, records: [], comments: [], labels: [] });
});
