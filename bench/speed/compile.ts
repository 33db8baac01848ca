// Times `compile` as a whole process, against `node -e 0` in the same run. Build first.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const PROGRAM = fileURLToPath(new URL('../../bin/open-autonomy.js', import.meta.url));
const ROUNDS = 15;
const scratch = mkdtempSync(join(tmpdir(), 'compile-speed-'));

/** Pairs of a proposer and its reviewer. Each agent has a skill of its own, and each proposer its own schedule. */
function writeProfile(agents: number): string {
  const folder = join(scratch, `agents-${agents}`);
  const lines = ['schema: autonomy.ir.v1', 'targets: [gh-actions]', 'agents:'];
  for (let index = 0; index < agents; index++) {
    const name = `agent${index}`;
    mkdirSync(join(folder, 'skills', name), { recursive: true });
    writeFileSync(join(folder, 'skills', name, 'SKILL.md'), `---\nname: ${name}\n---\nDo job ${index}.\n`);
    const proposer = [
      'capabilities: [code:propose, tasks:converse]',
      `review: agent${index + 1}`,
      `triggers: [{ cron: "${index % 59} ${index % 23} * * ${index % 7}" }]`,
    ];
    const reviewer = ['capabilities: [code:review]', 'triggers: [{ dispatch: true, params: { REF: subject.ref } }]'];
    const keys = [`behavior: ${name}`, `timeout: ${10 + (index % 50)}`, ...(index % 2 === 0 ? proposer : reviewer)];
    lines.push(`  ${name}:`, ...keys.map((line) => `    ${line}`));
  }
  writeFileSync(join(folder, 'ir.yml'), `${lines.join('\n')}\n`);
  return folder;
}

function run(args: string[]): { ms: number; stderr: string } {
  const start = performance.now();
  // NODE_OPTIONS or extra certificates would slow the baseline, and so flatter the ratios.
  const { status, stderr } = spawnSync(process.execPath, args, {
    env: { PATH: process.env.PATH },
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status !== 0) throw new Error(`node ${args.join(' ')} failed:\n${stderr}`);
  return { ms: performance.now() - start, stderr };
}

function compile(profile: string, nodeFlags: string[] = []): { ms: number; stderr: string } {
  const repository = join(scratch, 'repository');
  rmSync(repository, { recursive: true, force: true });
  spawnSync('git', ['init', '-q', repository]);
  return run([...nodeFlags, PROGRAM, 'compile', profile, 'gh-actions', repository]);
}

function peakMegabytes(profile: string): number {
  const report = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  return Number(compile(profile, ['--import', report]).stderr.trim().split('\n').at(-1)) / 1024;
}

try {
  const [medium, large] = [writeProfile(500), writeProfile(5000)];
  // The fastest round is the one that other processes disturbed least.
  const best = { bare: Infinity, selfDriving: Infinity, medium: Infinity, large: Infinity };
  for (let round = 0; round < ROUNDS; round++) {
    best.bare = Math.min(best.bare, run(['-e', '0']).ms);
    best.selfDriving = Math.min(best.selfDriving, compile('self-driving').ms);
    best.medium = Math.min(best.medium, compile(medium).ms);
    if (round % 5 === 0) best.large = Math.min(best.large, compile(large).ms);
  }
  const rows = [
    { what: 'self-driving, times node -e 0', measured: best.selfDriving / best.bare, target: 5.5 },
    { what: 'self-driving, peak MB', measured: peakMegabytes('self-driving') },
    { what: '500 agents, times node -e 0', measured: best.medium / best.bare },
    { what: '5,000 agents, times 500 agents', measured: best.large / best.medium },
  ];
  console.table(rows.map((row) => ({ ...row, measured: Number(row.measured.toFixed(1)) })));
  console.log(
    `Node ${process.version}, fastest ms:`,
    Object.entries(best)
      .map(([name, ms]) => `${name} ${ms.toFixed(0)}`)
      .join(', '),
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
