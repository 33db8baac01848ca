// Times `status`, `why`, `report` and the dashboard's pages on a log of 40,000 records. Build first.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { type DecisionRecord, type Draft, foldRecords, seal } from '../../packages/gates/src/index.ts';
import { INDEX_FILE, recordFile } from '../../packages/runtime/src/log/layout.ts';

const RECORDS = 40_000;
const TARGET = { seconds: 2, megabytes: 200 };
const PROGRAM = resolve('bin/open-autonomy.js');
/** The timed program gets only PATH, because NODE_OPTIONS or extra certificates would add to its time. */
const ENV = { PATH: process.env.PATH };

/** The twenty records of one merged change. */
function lifeOf(issue: number, at: string): Draft[] {
  const [head, branch] = [issue.toString(16).padStart(40, 'a'), `agent/issue-${issue}`];
  const about = {
    issue,
    pr: issue + 1,
    head,
    reason: `What was decided about #${issue}, in a sentence of about the usual length for such a reason.`,
  };
  const request = { cause: 'flow' as const, by: 'owner', at };
  const checks = { checks: [{ name: 'ci', state: 'passed' as const }] };
  const run = (agent: string): Draft[] => [
    {
      kind: 'dispatch/requested',
      ...about,
      agent,
      detail: { request },
      effects: [{ type: 'launch', agent, item: issue }],
    },
    {
      kind: 'dispatch/admitted',
      ...about,
      agent,
      detail: { assignment: { run: { id: '1', attempt: 1 }, request, metered: true, base: head } },
    },
    {
      kind: 'run/completed',
      ...about,
      agent,
      detail: { ends: '', ending: 'completed', spend: { usd_cents: 30, requests: 20 } },
    },
  ];
  return [
    ...run('pm'),
    { kind: 'pm_triage/develop', ...about },
    ...run('developer'),
    {
      kind: 'publish/accepted',
      ...about,
      agent: 'developer',
      evidence: ['path:src/a.js'],
      detail: { branch, tree: head },
    },
    { kind: 'publish/opened', ...about, agent: 'developer', detail: { branch } },
    { kind: 'ci/requested', ...about },
    { kind: 'ci/commands_passed', ...about, detail: checks },
    { kind: 'ci/passed', ...about, detail: checks },
    ...run('reviewer'),
    {
      kind: 'review/pass',
      ...about,
      risk: 'low',
      detail: { findings: [] },
      effects: [{ type: 'comment', item: issue, body: about.reason.repeat(4) }],
    },
    { kind: 'merge_gate/in_line', ...about },
    { kind: 'merge_gate/approved', ...about },
    { kind: 'merge_gate/merged', ...about, detail: { merge_sha: head } },
    { kind: 'close/closed', ...about, detail: { branch } },
  ];
}

/** Writes a log whose records are spread over the last year. */
function writeLog(folder: string): void {
  const records: DecisionRecord[] = [];
  for (let issue = 1; records.length < RECORDS; issue += 2) {
    const now = new Date(Date.now() - (1 - records.length / RECORDS) * 365 * 86_400_000).toISOString();
    for (const draft of lifeOf(issue, now)) {
      if (draft.kind === 'run/completed') draft.detail.ends = records.at(-1)?.id ?? '';
      records.push(
        seal(draft, {
          seq: records.length + 1,
          runId: String(issue),
          actor: 'control',
          now,
          version: '0.2.0',
          profile: 'self-driving',
          secrets: [],
        }),
      );
    }
  }
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commit = (files: string[][]): string =>
    `commit refs/heads/agent-sessions\ncommitter Bench <bench@example.com> 0 +0000\ndata 0\n${files.map(([path, text = '']) => `M 100644 inline ${path}\n${data(text)}`).join('')}`;
  const commits = Array.from({ length: RECORDS / 20 }, (_, at) =>
    commit(records.slice(at * 20, at * 20 + 20).map(recordFile)),
  );
  const input = commits.join('') + commit([[INDEX_FILE, JSON.stringify({ ...foldRecords(records), live: [] })]]);
  execFileSync('git', ['-C', folder, 'fast-import', '--quiet'], { input });
}

function toRow(what: string, began: number, kilobytes: number): object {
  const [seconds, megabytes] = [(performance.now() - began) / 1000, kilobytes / 1024];
  return {
    what,
    seconds: seconds.toFixed(2),
    megabytes: Math.round(megabytes),
    met: seconds < TARGET.seconds && megabytes < TARGET.megabytes,
  };
}

function timeCommand(cwd: string, ...args: string[]): object {
  const tellPeak =
    'data:text/javascript,import{readFileSync as r}from"node:fs";process.on("exit",()=>console.error(r("/proc/self/status","utf8")))';
  const began = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ['--import', tellPeak, PROGRAM, ...args], {
    cwd,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(stderr);
  return toRow(args.join(' '), began, peakIn(stderr));
}

function peakIn(status: string): number {
  return Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]);
}

async function timeDashboard(cwd: string, path: string, wanted: string): Promise<object> {
  const began = performance.now();
  const server = spawn(process.execPath, [PROGRAM, 'dashboard'], { cwd, env: ENV });
  try {
    const url = new URL(String(await once(server.stdout, 'data')).trim());
    const page = await fetch(`${url.origin}${path}${url.search}`);
    if (!(await page.text()).includes(wanted)) throw new Error(`The page ${path} lacks ${wanted}.`);
    return toRow(
      `dashboard, from its start to ${path}`,
      began,
      peakIn(readFileSync(`/proc/${server.pid}/status`, 'utf8')),
    );
  } finally {
    server.kill();
  }
}

const scratch = process.argv[2] ?? mkdtempSync(join(tmpdir(), 'open-autonomy-bench-'));
try {
  const git = (...args: string[]): unknown =>
    execFileSync('git', ['-C', scratch, '-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', ...args]);
  git('init', '--quiet', '--initial-branch=main');
  execFileSync(process.execPath, [PROGRAM, 'compile', 'self-driving', 'local', scratch]);
  git('add', '--all');
  git('commit', '--quiet', '--message', 'Install');
  writeLog(scratch);
  git(
    'commit',
    '--quiet',
    '--allow-empty',
    '--message',
    `Merge\n\nDecision-Log: ${git('rev-parse', 'agent-sessions')}`,
  );
  console.table([
    timeCommand(scratch, 'status'),
    timeCommand(scratch, 'why', '2001'),
    timeCommand(scratch, 'why', '2002'),
    timeCommand(scratch, 'report'),
    timeCommand(scratch, 'report', '--trust'),
    await timeDashboard(scratch, '/', '#3999'),
    await timeDashboard(scratch, '/1/figures', 'Merged'),
  ]);
} finally {
  if (!process.argv[2]) rmSync(scratch, { recursive: true });
}
