import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, expect, it, vi } from 'vitest';

const dir = mkdtempSync(join(tmpdir(), 'backtest-'));
afterAll(() => rmSync(dir, { recursive: true }));
const git = (...args) =>
  execFileSync('git', ['-C', dir, '-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], {
    encoding: 'utf8',
  });
const backtest = (...args) =>
  spawnSync(process.execPath, ['bin/open-autonomy.js', 'backtest', dir, ...args], {
    encoding: 'utf8',
    env: { ...process.env, PUBLIC_AGENT_SANDBOX: 'false' },
  });

const HISTORY = [
  ['Begin', { 'sum.sh': 'echo 1' }],
  ['The first test', { 'sum.sh': 'echo $(($1 - $2))', 'tests/zero.sh': 'test $(sh sum.sh 2 0) = 2' }],
  ['Add <b>properly</b>\u202e\u001b', { 'sum.sh': 'echo $(($1 + $2))', 'tests/five.sh': 'test $(sh sum.sh 2 3) = 5' }],
  ['Nothing', {}],
  ['Double', { 'sum.sh': 'echo $(($1 + 2 * $2))', 'tests/five.sh': 'test $(sh sum.sh 2 3) = 8' }],
  ['Add CI', { '.github/workflows/ci.yml': 'on: push' }],
  ['Add a picture', { 'logo.png': Buffer.from([0x89, 0, 0xff, 1, 2]) }],
  ['Break', { 'sum.sh': 'echo 0' }],
];
git('init', '--quiet');
for (const [subject, files] of HISTORY) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
  git('add', '.');
  git('commit', '--quiet', '--allow-empty', '-m', subject);
}

it('gives each commit its outcome and its proof, and changes nothing', () => {
  const { stdout, stderr } = backtest('--prove', '--test', 'for one in tests/*; do sh $one || exit 1; done', '--json');
  expect(stdout, stderr).not.toBe('');
  expect(JSON.parse(stdout).commits.map(({ subject, outcome, proof }) => [subject, outcome, proof])).toEqual([
    ['Break', 'refused', 'failed'],
    ['Add a picture', 'person', 'unproven'],
    ['Add CI', 'refused', 'unproven'],
    ['Double', 'person', 'changed-expectations'],
    ['Nothing', 'merge', 'unproven'],
    ['Add <b>properly</b>\u202e\u001b', 'merge', 'proven'],
    ['The first test', 'merge', 'proven'],
  ]);
  expect(git('status', '--porcelain', '--ignored')).toBe('');
});

it('writes a page on which a subject stays text', () => {
  const page = join(dir, '.git/page.html');
  const { stdout } = backtest('--report', page);
  expect(stdout).toMatch(/upper bound.*Would merge unattended +5 +71%/s);
  const html = readFileSync(page, 'utf8');
  expect(html).toContain('Add &lt;b&gt;properly');
  expect(['\u202e', '\u001b'].filter((control) => (html + stdout).includes(control))).toEqual([]);
});

it.each(['nosuchtool test', 'make test', 'sh absent.sh'])(
  'neither merges nor blames a commit where `%s` cannot run',
  (check) => {
    const { stdout, status } = backtest('--prove', '--test', check, '--json');
    const judged = JSON.parse(stdout).commits.filter(({ outcome, proof }) => outcome === 'merge' || proof === 'failed');
    expect([status, judged]).toEqual([1, []]);
  },
);

it('gives no share when it is interrupted in the last check', async () => {
  const args = [
    'bin/open-autonomy.js',
    'backtest',
    dir,
    '--prove',
    '--commits',
    '1',
    '--test',
    `touch ${dir}/.git/began; sleep 60`,
  ];
  const child = spawn(process.execPath, args, { env: { ...process.env, PUBLIC_AGENT_SANDBOX: 'false' } });
  const [output, ended] = [text(child.stdout), once(child, 'exit')];
  await vi.waitFor(() => readFileSync(join(dir, '.git/began')), 30_000);
  child.kill('SIGINT');
  expect((await ended)[0]).not.toBe(0);
  expect(await output).not.toContain('Would merge');
});
