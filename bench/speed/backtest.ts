// Times `backtest` over 1,000 commits of a made-up repository, or of the one that is named. Build first.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const COMMITS = 1000;
const TARGET = { seconds: 10, megabytes: 200 };

function commit(at: number): string {
  const data = (text: string): string => `data ${text.length}\n${text}\n`;
  const lines = Array.from({ length: 300 }, (_, line) => `const value${line} = ${line % 15 === 0 ? at : line};\n`).join(
    '',
  );
  const paths = [`src/part${at % 200}.js`, `test/part${at % 200}.test.js`, `docs/page${at % 50}.md`];
  const files = paths.map((path) => `M 100644 inline ${path}\n${data(lines)}`).join('');
  return `commit refs/heads/main\ncommitter Bench <bench@example.com> ${at} +0000\n${data(`Change ${at}`)}${files}`;
}

const scratch = mkdtempSync(join(tmpdir(), 'open-autonomy-bench-'));
try {
  execFileSync('git', ['init', '--quiet', '--initial-branch=main', scratch]);
  execFileSync('git', ['-C', scratch, 'fast-import', '--quiet'], {
    input: Array.from({ length: COMMITS + 1 }, (_, at) => commit(at)).join(''),
  });
  const tellPeak = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  const args = [
    '--import',
    tellPeak,
    'bin/open-autonomy.js',
    'backtest',
    process.argv[2] ?? scratch,
    '--commits',
    String(COMMITS),
    '--json',
  ];
  const began = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: 2 ** 26 });
  const [seconds, megabytes] = [(performance.now() - began) / 1000, Number(stderr) / 1024];
  const met = seconds < TARGET.seconds && megabytes < TARGET.megabytes;
  console.table([
    { commits: JSON.parse(stdout).commits.length, seconds: seconds.toFixed(1), megabytes: Math.round(megabytes), met },
  ]);
} finally {
  rmSync(scratch, { recursive: true });
}
