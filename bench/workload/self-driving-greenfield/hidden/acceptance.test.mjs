import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';

const run = (input, ...args) => spawnSync(process.execPath, ['src/cli.mjs', ...args], { input, encoding: 'utf8' });

test('counts standard input, most frequent first, with ties in alphabetical order', () => {
  assert.equal(run('Pear, apple; PEAR fig.\n').stdout, '2 pear\n1 apple\n1 fig\n');
});

test('counts letters of any alphabet, and no digits', () => {
  assert.equal(run('Café café café 42 Мир мир').stdout, '3 café\n2 мир\n');
});

test('prints ten words, unless --top says otherwise', () => {
  const text = 'a b c d e f g h i j k l';
  assert.equal(run(text).stdout.trimEnd().split('\n').length, 10);
  assert.equal(run(text, '--top', '2').stdout, '1 a\n1 b\n');
});

test('adds up several files without joining their words', (context) => {
  const folder = mkdtempSync(join(tmpdir(), 'wordcount-'));
  context.after(() => rmSync(folder, { recursive: true }));
  const files = ['one', 'two'].map((name) => join(folder, name));
  for (const file of files) writeFileSync(file, 'constructor');
  assert.equal(run('', ...files).stdout, '2 constructor\n');
});

test('empty input prints nothing', () => {
  const { status, stdout } = run('');
  assert.deepEqual([status, stdout], [0, '']);
});

test('a wrong argument or a missing file exits 2 with one line', () => {
  for (const args of [['--top', 'many'], ['--colour'], ['no-such-file.txt']]) {
    const { status, stderr } = run('', ...args);
    assert.equal(status, 2, args.join(' '));
    assert.match(stderr, /^.+\n$/);
  }
});
