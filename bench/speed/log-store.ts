// Times what one job does with the decision log, from an empty cache: read the index and one thread, then append.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gitLogStore, LOG_BRANCH } from '@open-autonomy/runtime';

const SIZES = [100, 10_000, 100_000];
const RECORDS_IN_THREAD = 20;
const COMMITS = 100;
const ROUNDS = 7;
const scratch = mkdtempSync(join(tmpdir(), 'log-speed-'));

const folderOf = (thread: number): string => `${LOG_BRANCH}/issue-${thread}`;

function record(seq: number): [path: string, text: string] {
  const id = createHash('sha256').update(String(seq)).digest('hex').slice(0, 16);
  const text = JSON.stringify({ id, seq, reason: 'The checks passed. '.repeat(40) });
  return [`${folderOf(Math.ceil(seq / RECORDS_IN_THREAD))}/decisions/${seq}-ci-${id}.json`, text];
}

function makeLog(records: number): string {
  const url = join(scratch, `origin-${records}`);
  execFileSync('git', ['init', '--quiet', '--bare', url]);
  const file = ([path, text]: [string, string]): string => `M 100644 inline ${path}\ndata ${text.length}\n${text}\n`;
  const commands: string[] = [];
  for (let seq = 1; seq <= records; seq++) {
    if ((seq - 1) % (records / COMMITS) === 0) {
      commands.push(`commit refs/heads/${LOG_BRANCH}\ncommitter Bot <bot@example.com> ${seq} +0000\ndata 0\n`);
      commands.push(file(['index.json', JSON.stringify({ seq })]));
    }
    commands.push(file(record(seq)));
  }
  execFileSync('git', ['fast-import', '--quiet'], { cwd: url, input: commands.join('') });
  return url;
}

function kilobytesIn(folder: string): number {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.reduce((sum, { parentPath, name }) => sum + statSync(join(parentPath, name)).size, 0) / 1024;
}

async function job(url: string, seq: number): Promise<{ ms: number; kilobytes: number }> {
  const folder = mkdtempSync(join(scratch, 'cache-'));
  const start = performance.now();
  const store = gitLogStore({ remote: { url }, folder });
  const snapshot = await store.snapshot();
  await snapshot.readFile('index.json');
  const thread = await snapshot.readFolders([folderOf(1)]);
  const files = new Map([record(seq), ['index.json', JSON.stringify({ seq })]]);
  const written = await store.commit(snapshot, files, 'Record');
  if (thread.size !== RECORDS_IN_THREAD || !written) throw new Error('The log gave a wrong answer.');
  return { ms: performance.now() - start, kilobytes: kilobytesIn(folder) };
}

try {
  const logs = SIZES.map((records) => ({ records, url: makeLog(records), times: [] as number[], kilobytes: 0 }));
  // The sizes take turns, so that a change in the machine's load falls on all alike.
  for (let round = 1; round <= ROUNDS; round++) {
    for (const log of logs) {
      const { ms, kilobytes } = await job(log.url, log.records + round);
      log.times.push(ms);
      log.kilobytes = kilobytes;
    }
  }
  const median = (times: number[]): number => Math.round(times.toSorted((a, b) => a - b)[ROUNDS >> 1] ?? 0);
  console.table(
    logs.map(({ records, times, kilobytes }) => ({
      records,
      'median ms': median(times),
      'cache KB': Math.round(kilobytes),
    })),
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
