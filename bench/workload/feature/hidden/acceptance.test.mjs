import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';

const folder = mkdtempSync(join(tmpdir(), 'expenses-'));
after(() => rmSync(folder, { recursive: true }));
const file = join(folder, 'entries.json');
writeFileSync(
  file,
  JSON.stringify([
    { date: '2024-03-31', category: 'food, drink', note: 'two\nlines', cents: 1000 },
    { date: '2024-02-29', category: 'office', note: '27" monitor', cents: 21900 },
    { date: '2024-04-01', category: 'office', cents: -5 },
  ]),
);
const run = (...args) => spawnSync(process.execPath, ['src/cli.mjs', ...args, file], { encoding: 'utf8' });
const HEADER = 'date,category,note,amount\n';

test('CSV is sorted, and quoted only where needed', () => {
  assert.equal(
    run('--format', 'csv').stdout,
    `${HEADER}2024-02-29,office,"27"" monitor",219.00\n2024-03-31,"food, drink","two\nlines",10.00\n2024-04-01,office,,-0.05\n`,
  );
});

test('a range includes both of its days', () => {
  assert.match(run('--from', '2024-02-29', '--to', '2024-03-31').stdout, /total +229\.00\n$/);
});

test('each end works alone, and with a category', () => {
  assert.match(run('--to', '2024-03-30').stdout, /total +219\.00\n$/);
  assert.match(run('--from', '2024-03-01', '--category', 'office').stdout, /total +-0\.05\n$/);
});

test('an empty range gives the header alone', () => {
  assert.equal(run('--format', 'csv', '--from', '2030-01-01').stdout, HEADER);
});

test('the table is the default', () => {
  assert.equal(run('--format', 'table').stdout, run().stdout);
  assert.match(run().stdout, /^2024-02-29 {2}office {8}219\.00 {2}27" monitor\n/);
});

test('wrong arguments exit 2 and name the option', () => {
  const cases = [
    ['--from', '2023-02-29'],
    ['--to', '31/03/2024'],
    ['--from', '2024-04-01', '--to', '2024-03-01'],
    ['--format', 'xml'],
  ];
  for (const args of cases) {
    const { status, stdout, stderr } = run(...args);
    assert.deepEqual([status, stdout], [2, ''], args.join(' '));
    assert.ok(stderr.includes(args[0]), stderr);
  }
});
