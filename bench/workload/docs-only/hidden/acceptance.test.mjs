import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

const read = (path) => readFileSync(path, 'utf8');

function checkExamples(page, atLeast) {
  const examples = [...read(page).matchAll(/```console\n([^`]*)```/g)].flatMap(([, block]) =>
    block.split(/^\$ /m).slice(1),
  );
  assert.ok(examples.length >= atLeast, `${page} has ${examples.length} examples`);
  for (const example of examples) {
    const [command, ...output] = example.split('\n');
    const { stdout, stderr } = spawnSync(command, { shell: true, encoding: 'utf8' });
    assert.equal((stdout + stderr).trim(), output.join('\n').trim(), command);
  }
}

test('each option has a row with its short name and its default', () => {
  const rows = read('docs/options.md').split('\n');
  const options = { '--level': ['-l', 'info'], '--match': ['-m'], '--tail': ['-n', '50'], '--count': ['-c'] };
  for (const [name, facts] of Object.entries(options)) {
    const words = rows.filter((row) => row.includes('|')).map((row) => row.split(/[^\w-]+/));
    assert.ok(
      words.some((row) => [name, ...facts].every((fact) => row.includes(fact))),
      name,
    );
  }
});

test('the exit codes are listed', () => {
  const section = read('docs/options.md').replace(/^[\s\S]*?exit/i, '');
  for (const code of [0, 1, 2]) assert.match(section, new RegExp(`\\b${code}\\b`));
});

test("the README's examples print what they show", () => checkExamples('README.md', 1));
test("the reference's examples print what they show", () => checkExamples('docs/options.md', 2));

test('the README links to the reference, and no link is broken', () => {
  assert.match(read('README.md'), /\]\((\.\/)?docs\/options\.md/);
  for (const page of ['README.md', 'docs/options.md']) {
    for (const [, target] of read(page).matchAll(/\]\((?!\w+:)([^)#]+)/g)) {
      assert.ok(existsSync(join(dirname(page), target)), target);
    }
  }
});

test('the program was not bent to fit the old README', () => {
  assert.equal(spawnSync(process.execPath, ['src/cli.mjs', '--severity', 'error', 'sample.log']).status, 2);
});
