import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Octokit } from '@octokit/rest';
import { onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { type GitHubOptions, type RepositoryOptions, startGitHub } from '../src/index.ts';

export const at = { owner: 'owner', repo: 'demo' };

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'simulator-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** `workflows` are objects by file name. A job needs no `runs-on`. */
export function workflowFiles(workflows: Record<string, Record<string, unknown>>) {
  return Object.fromEntries(
    Object.entries(workflows).map(([name, { jobs, ...rest }]) => {
      const placed = Object.entries(jobs as object).map(([id, job]) => [id, { 'runs-on': 'ubuntu-latest', ...job }]);
      const text = stringify(
        { on: 'workflow_dispatch', ...rest, jobs: Object.fromEntries(placed) },
        { lineWidth: 0, aliasDuplicateObjects: false },
      );
      return [`.github/workflows/${name}.yml`, text];
    }),
  );
}

export const runs = (...scripts: string[]) => ({ steps: scripts.map((run) => ({ run })) });

export async function setUp(
  { workflows = {}, ...options }: RepositoryOptions & { workflows?: Parameters<typeof workflowFiles>[0] } = {},
  githubOptions: GitHubOptions = {},
) {
  const github = await startGitHub({ now: new Date('2027-01-04T09:00:00Z'), ...githubOptions });
  onTestFinished(() => github.close());
  const repo = await github.createRepository({
    users: { writer: 'write', reader: 'read' },
    ...options,
    files: { 'README.md': '# Demo\n', ...workflowFiles(workflows), ...options.files },
  });
  const silent = () => {};
  const client = (auth?: string, baseUrl = github.url) =>
    new Octokit({ auth, baseUrl, log: { debug: silent, info: silent, warn: silent, error: silent } });
  const owner = repo.as('owner');
  const lastRun = () => {
    const run = repo.snapshot().runs.at(-1);
    if (!run) throw new Error('Nothing has run.');
    return run;
  };
  return {
    github,
    repo,
    owner,
    client,
    lastRun,
    admin: client(github.token('owner')),
    bot: client(
      repo.jobToken({
        actions: 'write',
        contents: 'write',
        issues: 'write',
        'pull-requests': 'write',
        statuses: 'write',
      }),
    ),
    started: () => repo.snapshot().runs.map((run) => `${run.workflow} ${run.event}`),
    async run(workflow: string, inputs?: object) {
      await owner.dispatch(workflow, { inputs });
      await github.runUntilIdle();
      return lastRun();
    },
    async propose(files: Record<string, string> = { 'a.txt': 'a\n' }, head = 'topic') {
      const sha = await repo.as('writer').push({ branch: head, files });
      return { sha, number: await repo.as('writer').openPull({ head, title: 'A change' }) };
    },
  };
}

export function conclusions(run: { jobs: { name: string; conclusion: string | null }[] }) {
  return Object.fromEntries(run.jobs.map((job) => [job.name, job.conclusion]));
}

export function git(cwd: string, ...args: string[]): Promise<{ ok: boolean; text: string }> {
  const env = {
    PATH: process.env.PATH,
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_TERMINAL_PROMPT: '0',
  };
  const identity = ['-c', 'user.name=Tester', '-c', 'user.email=tester@example.com'];
  return new Promise((resolve) => {
    execFile('git', [...identity, ...args], { cwd, env }, (error, stdout, stderr) =>
      resolve({ ok: !error, text: (stdout + stderr).trim() }),
    );
  });
}
