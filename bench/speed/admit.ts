// Times `admit` with a short log and with a long one: the whole job on the simulator, and the log's part alone. Build first.
import { execFile, execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { LOG_BRANCH } from '@open-autonomy/core';
import { emptyIndex, foldRecord, seal } from '@open-autonomy/gates';
import { gitLogStore } from '@open-autonomy/git';
import { type Repository, startGitHub } from '@open-autonomy/github-simulator';
import { compile } from '@open-autonomy/install/compile/compile';
import { INDEX_FILE, readIndex, readThread, recordFile } from '@open-autonomy/runtime';

const SIZES = [100, 100_000];
const RECORDS_IN_THREAD = 20;
const COMMITS = 100;
const ROUNDS = 7;
const TARGET = 1.5;

const scratch = mkdtempSync(join(tmpdir(), 'admit-speed-'));
const github = await startGitHub({});

function makeLog(url: string, records: number): void {
  execFileSync('git', ['init', '--quiet', '--bare', url]);
  const file = ([path, text]: [string, string]): string => `M 100644 inline ${path}\ndata ${text.length}\n${text}\n`;
  const stamp = { runId: '1', actor: 'control', now: '2026-01-05T08:00:00Z', version: '0', profile: 'p', secrets: [] };
  const index = emptyIndex();
  const commands: string[] = [];
  for (let seq = 1; seq <= records; seq += 1) {
    if ((seq - 1) % (records / COMMITS) === 0)
      commands.push(`commit refs/heads/${LOG_BRANCH}\ncommitter Bot <bot@example.com> ${seq} +0000\ndata 0\n`);
    const issue = Math.ceil(seq / RECORDS_IN_THREAD);
    const record = seal({ kind: 'notice/informed', issue, reason: 'A decision. '.repeat(10) }, { ...stamp, seq });
    foldRecord(index, record);
    commands.push(file(recordFile(record)));
  }
  commands.push(file([INDEX_FILE, JSON.stringify(index)]));
  execFileSync('git', ['fast-import', '--quiet'], { cwd: url, input: commands.join('') });
}

async function hosted(records: number, url: string): Promise<Repository> {
  const dir = mkdtempSync(join(scratch, 'installation-'));
  const { plan } = await compile({ profile: 'hello', target: 'gh-actions', dir });
  const files = Object.fromEntries(plan.files.map(({ path }) => [path, readFileSync(join(dir, path))]));
  const repository = await github.createRepository({ name: `log-${records}`, files });
  // Fetch the log as one pack, which is how GitHub keeps a long history.
  execFileSync('git', ['fetch', '--quiet', '--keep', url, LOG_BRANCH], { cwd: repository.gitDir });
  const login = `http.extraHeader=Authorization: Basic ${btoa(`owner:${github.token('owner')}`)}`;
  await promisify(execFile)(
    'git',
    ['-c', login, 'push', '--quiet', repository.cloneUrl, `FETCH_HEAD:refs/heads/${LOG_BRANCH}`],
    { cwd: repository.gitDir },
  );
  await repository.as('owner').openIssue({ title: 'Hello' });
  await github.runUntilIdle();
  return repository;
}

async function timeJob(repository: Repository): Promise<number> {
  await repository.as('owner').dispatch('greeter', { inputs: { issue_number: '1' } });
  await github.runUntilIdle();
  const [job] = repository.snapshot().runs.at(-1)?.jobs ?? [];
  if (job?.outputs.admitted !== 'true') throw new Error(`The agent was not admitted:\n${job?.log}`);
  return job.durationMs;
}

/**
 * Times one read and write of the log from an empty cache. The remote is plain git, whose check of a push walks the
 * whole tree.
 */
async function timeLog(url: string, round: number): Promise<number> {
  const start = performance.now();
  const store = gitLogStore({ remote: { url }, folder: mkdtempSync(join(scratch, 'cache-')) });
  const snapshot = await store.snapshot();
  await readIndex(snapshot);
  const thread = await readThread(snapshot, 1);
  const files = new Map([[`${LOG_BRANCH}/issue-1/decisions/round-${round}`, '']]);
  if (thread.length !== RECORDS_IN_THREAD || !(await store.commit(snapshot, files, 'Record')))
    throw new Error('The log gave a wrong answer.');
  return performance.now() - start;
}

try {
  const logs = [];
  for (const records of SIZES) {
    const url = join(scratch, `origin-${records}`);
    makeLog(url, records);
    logs.push({ url, repository: await hosted(records, url), job: [] as number[], log: [] as number[] });
  }
  // The sizes take turns, so that a change in the machine's load falls on both alike.
  for (let round = 0; round < ROUNDS; round += 1) {
    for (const { url, repository, job, log } of logs) {
      job.push(await timeJob(repository));
      log.push(await timeLog(url, round));
    }
  }
  const row = (what: string, times: number[][]): object => {
    const [short = 0, long = 0] = times.map((all) => Math.round(all.toSorted((a, b) => a - b)[ROUNDS >> 1] ?? 0));
    return {
      what,
      'ms at 100': short,
      'ms at 100,000': long,
      ratio: Number((long / short).toFixed(2)),
      met: long / short <= TARGET,
    };
  };
  console.table([
    row(
      'the admit job',
      logs.map(({ job }) => job),
    ),
    row(
      "the log's part alone",
      logs.map(({ log }) => log),
    ),
  ]);
} finally {
  await github.close();
  rmSync(scratch, { recursive: true, force: true });
}
