import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';

const run = (...args) => spawnSync(process.execPath, ['src/cli.mjs', ...args, 'sample.log'], { encoding: 'utf8' });

test('keeps a level and those above it', () => {
  assert.equal(run('--level', 'warn', '--count').stdout, '2\n');
});

test('exits 1 when nothing matches', () => {
  assert.equal(run('--match', 'network').status, 1);
});
