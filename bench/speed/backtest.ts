// Times `backtest` over 1,000 commits of a made-up repository, or of the one that is named. Build first.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const COMMITS = 1000;
const TARGET = { seconds: 10, megabytes: 200 };

const data = (text: string): string => `data ${text.length}\n${text}\n`;

function commit(at: number): string {
  const lines = Array.from({ length: 300 }, (_, line) => `const value${line} = ${line % 15 === 0 ? at : line};\n`).join(
    '',
  );
  const paths = [`src/part${at % 200}.js`, `test/part${at % 200}.test.js`, `docs/page${at % 50}.md`];
  const files = paths.map((path) => `M 100644 inline ${path}\n${data(lines)}`).join('');
  return `commit refs/heads/main\ncommitter Bench <bench@example.com> ${at} +0000\n${data(`Change ${at}`)}${files}`;
}

/** Rewrites 4 MB of CSV, in files that are small enough to be compared as text. */
function largeCommit(at: number): string {
  const table = Array.from({ length: 40_000 }, (_, row) => `${row},${at},${row * at},a cell\n`).join('');
  const files = [1, 2, 3, 4].map((part) => `M 100644 inline data/${part}.csv\n${data(`${part}\n${table}`)}`).join('');
  return `commit refs/heads/main\ncommitter Bench <bench@example.com> ${at} +0000\n${data(`Data ${at}`)}${files}`;
}

function measure(what: string, folder: string, commits: number): object {
  const tellPeak =
    'data:text/javascript,import{readFileSync as r}from"node:fs";process.on("exit",()=>console.error(r("/proc/self/status","utf8")))';
  const args = ['--import', tellPeak, 'bin/open-autonomy.js', 'backtest', folder, '--commits', `${commits}`, '--json'];
  const began = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: 2 ** 26 });
  const [seconds, megabytes] = [(performance.now() - began) / 1000, Number(/VmHWM:\s*(\d+)/.exec(stderr)?.[1]) / 1024];
  const met = seconds < TARGET.seconds && megabytes < TARGET.megabytes;
  const { length } = JSON.parse(stdout).commits;
  return { what, commits: length, seconds: seconds.toFixed(1), megabytes: Math.round(megabytes), met };
}

function measureMadeUp(what: string, commits: number, write: (at: number) => string): object {
  const scratch = mkdtempSync(join(tmpdir(), 'open-autonomy-bench-'));
  try {
    execFileSync('git', ['init', '--quiet', '--initial-branch=main', scratch]);
    execFileSync('git', ['-C', scratch, 'fast-import', '--quiet'], {
      input: Array.from({ length: commits + 1 }, (_, at) => write(at)).join(''),
    });
    return measure(what, scratch, commits);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

const [, , named] = process.argv;
console.table(
  named
    ? [measure(named, named, COMMITS)]
    : [measureMadeUp('small changes', COMMITS, commit), measureMadeUp('4 MB of CSV each', 50, largeCommit)],
);
