import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';

const run = (...args) => spawnSync(process.execPath, ['src/cli.mjs', ...args, 'sample.json'], { encoding: 'utf8' });

test('lists the oldest entry first, and ends with the total', () => {
  assert.match(run().stdout, /^2024-01-01[\s\S]*total +303\.45\n$/);
});

test('filters by category', () => {
  assert.match(run('--category', 'travel').stdout, /total +84\.45\n$/);
});
