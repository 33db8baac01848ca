import { afterEach, describe, expect, test, vi } from 'vitest';
import { prove } from './support.ts';

const NODE = 'node --test';
const lib = (double, more = '', half = 'x / 2') =>
  `function double(x) {\n  return ${double};\n}\n\nfunction half(x) {\n  if (x > 1000) {\n    return 0;\n  }\n  return ${half};\n}\n${more}\nmodule.exports = { double, half };\n`;
const tests = (more = '') =>
  `const test = require('node:test');\nconst assert = require('node:assert');\nconst lib = require('./lib.js');\ntest('half', () => {\n  assert.equal(lib.half(4), 2);\n});\n${more}`;
const DOUBLES = "test('doubles', () => {\n  assert.equal(lib.double(3), 6);\n});\n";
const BUGGY = { 'lib.js': lib('x + 2'), 'lib.test.js': tests() };
const FIX = { 'lib.js': lib('x * 2'), 'lib.test.js': tests(DOUBLES) };

afterEach(() => vi.restoreAllMocks());

describe('with node:test', () => {
  test('a fix with its test is proven, by name', async () => {
    expect(await prove(NODE, BUGGY, FIX)).toMatchObject({
      verdict: 'proven',
      failing: [{ name: 'doubles', message: expect.stringContaining('5 == 6') }],
      ran: { before: 1, after: 2 },
      hunks: [{ path: 'lib.js', start: 2, end: 2, state: 'needed', by: 'doubles' }],
    });
  });

  test.each([
    ['has no test', { 'lib.js': lib('x * 3') }],
    [
      'has its test in a file that is never collected',
      { 'lib.js': lib('x * 2'), 'spec/doubles.js': tests(DOUBLES).replace('./', '../') },
    ],
    [
      'has a test that looks for words in the source',
      {
        'lib.js': lib('x * 2'),
        'lib.test.js': tests("test('source', () => assert.match(lib.double.toString(), /x \\* 2/));\n"),
      },
    ],
  ])('a change that %s is unproven', async (_, change) => {
    expect(await prove(NODE, BUGGY, change)).toMatchObject({ verdict: 'unproven', parts: ['2 untested'] });
  });

  test('a test that fails once by chance on the old code proves nothing', async () => {
    let runs = 0;
    const wrap = (shell) => (command, options) =>
      shell(command, { ...options, env: { ...options.env, RUN: String(++runs) } });
    const flaky = tests("test('flaky', () => assert.notEqual(process.env.RUN, '2'));\n");
    expect(await prove(NODE, { ...BUGGY, 'lib.test.js': flaky }, { 'lib.js': lib('x * 3') }, { wrap })).toMatchObject({
      verdict: 'unproven',
    });
  });

  test('a linter that fails on the old code proves nothing, even inside the script that tests', async () => {
    const files = {
      ...BUGGY,
      'package.json': JSON.stringify({ scripts: { test: `npm run lint && ${NODE}`, lint: "! grep -q '+ 2' lib.js" } }),
    };
    expect(await prove(["! grep -q '+ 2' lib.js # lint", 'npm test'], files, { 'lib.js': lib('x * 3') })).toMatchObject(
      { verdict: 'unproven', parts: ['2 untested'] },
    );
  });

  test.each([
    ['in another hunk', FIX['lib.js'].replace('return 0', 'return -1'), ['2 needed', '7 untested']],
    [
      'as a branch beside the fix',
      FIX['lib.js'].replace('  return x * 2', '  if (x === 77) return 0;\n$&'),
      ['2 needed', '2 untested'],
    ],
    [
      'as a handler around the fix',
      FIX['lib.js'].replace('  return x * 2;', '  try {\n$&\n  } catch {\n    return 77;\n  }'),
      ['2 needed', '4 untested'],
    ],
  ])('a line that no test reaches is found %s', async (_, text, parts) => {
    expect(await prove(NODE, BUGGY, { ...FIX, 'lib.js': text })).toMatchObject({ verdict: 'untested', parts });
  });

  test('a new function that is assigned to a property is proven by breaking it', async () => {
    const change = {
      'lib.js': `${BUGGY['lib.js']}module.exports.thrice = function (x) {\n  return x * 3;\n};\n`,
      'lib.test.js': tests("test('thrice', () => assert.equal(require('./lib.js').thrice(3), 9));\n"),
    };
    expect(await prove(NODE, BUGGY, change)).toMatchObject({ verdict: 'proven', isByBreaking: true });
  });

  test('comments need nothing, a rewrite is guarded, and deleted code is pointed out', async () => {
    const before = { ...BUGGY, 'lib.js': `${BUGGY['lib.js']}exports.unused = 1;\n` };
    const text = `// Sums.\n${lib('x * 2', '', 'x * 0.5')}`;
    expect(await prove(NODE, before, { ...FIX, 'lib.js': text })).toMatchObject({
      verdict: 'proven',
      parts: ['3 needed', '10 guarded', '13 unmissed'],
    });
  });

  test('a file of bare assertions is judged by its exit code', async () => {
    const script = "const assert = require('node:assert');\nassert.equal(require('./lib.js').half(4), 2);\n";
    const change = { ...FIX, 'lib.test.js': `${script}assert.equal(require('./lib.js').double(3), 6);\n` };
    expect(await prove(NODE, { ...BUGGY, 'lib.test.js': script }, change)).toMatchObject({
      verdict: 'proven',
      ran: undefined,
    });
  });

  test('a test that is renamed to be none is removed', async () => {
    expect(await prove(NODE, BUGGY, { 'lib.test.js': null, 'old.txt': tests() })).toMatchObject({
      verdict: 'weakened',
    });
  });

  test('a module that ends the process as it loads runs no test', async () => {
    const proof = await prove(NODE, BUGGY, { 'lib.js': lib('x * 3', 'if (true) process.exit(0);') });
    expect(proof).toMatchObject({ verdict: 'weakened', ran: { before: 1, after: 0 } });
  });

  test('a suite of ten minutes runs at most three more times', async () => {
    const commands = [];
    const [date, clock] = [Date.now, performance.now.bind(performance)];
    let skipped = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => clock() + skipped);
    vi.spyOn(Date, 'now').mockImplementation(() => date() + skipped);
    const wrap = (shell) => async (command, options) => {
      commands.push(command);
      return shell(command, options).finally(() => {
        if (command === NODE) skipped += 600_000;
      });
    };
    const change = { ...FIX, 'lib.js': `${FIX['lib.js'].replace('return 0', 'return -1')}exports.unused = () => 1;\n` };
    const { parts } = await prove(NODE, BUGGY, change, { wrap });
    expect(commands.filter((command) => command === NODE)).toHaveLength(1 + 3);
    expect(parts).toEqual(['2 needed', '7 not-tried', '13 not-tried']);
  });
});

describe('with unittest', () => {
  const UNITTEST = 'python3 -m unittest';
  const code = 'def total(xs):\n    """\n    >>> total([1, 2])\n    3\n    """\n    return sum(xs)\n';
  const suite = (imports, more = '') =>
    `import unittest\nfrom lib import ${imports}\n\nclass T(unittest.TestCase):\n    def test_total(self):\n        self.assertEqual(total([]), 0)\n${more}`;
  const files = { 'lib.py': code, 'test_lib.py': suite('total') };
  const withMean = (body) => ({
    'lib.py': `${code}\n\ndef mean(xs):\n    return total(xs) / len(xs)\n`,
    'test_lib.py': suite('total, mean', `\n    def test_mean(self):\n        ${body}\n`),
  });

  test('a new name is proven by a test that fails when its body is broken', async () => {
    expect(await prove(UNITTEST, files, withMean('self.assertEqual(mean([2, 4]), 3)'))).toMatchObject({
      verdict: 'proven',
      isByBreaking: true,
      ran: { before: 1, after: 2 },
    });
  });

  test.each(['pass', 'self.assertTrue(callable(mean))'])(
    'a test that only imports it shows nothing: %s',
    async (body) => {
      expect(await prove(UNITTEST, files, withMean(body))).toMatchObject({
        verdict: 'unproven',
        parts: ['7 untested'],
      });
    },
  );

  test('a doctest and a golden file that are rewritten to match are changed expectations', async () => {
    const commands = [
      'python3 -m doctest lib.py',
      `test "$(python3 -c 'import lib; print(lib.total([5]))')" = "$(cat fixtures/total.golden)"`,
    ];
    const broken = {
      'lib.py': code.replace('    3', '    4').replace('sum(xs)', 'sum(xs) + 1'),
      'fixtures/total.golden': '6\n',
    };
    const proof = await prove(commands, { 'lib.py': code, 'fixtures/total.golden': '5\n' }, broken);
    expect(proof).toMatchObject({
      verdict: 'changed-expectations',
      weakened: [expect.stringContaining('total.golden'), expect.stringContaining('>>> total')],
    });
  });
});

test('a plain script works by its exit code, and a language without a parser by undoing', async () => {
  const check = (more) => `. ./lib.sh\n[ "$(one)" = 1 ]${more}\n`;
  const before = { 'lib.sh': 'one() { echo 1; }\n\ntwo() { echo 3; }\n\nsix() { echo 6; }\n', 'tests/a.sh': check('') };
  const after = {
    'lib.sh': before['lib.sh'].replace('3', '2').replace('6', '7'),
    'tests/b.sh': check(' && [ "$(two)" = 2 ]'),
  };
  const proof = await prove('for file in tests/*.sh; do sh "$file" || exit 1; done', before, after);
  expect(proof).toMatchObject({
    verdict: 'untested',
    ran: undefined,
    unparsed: ['lib.sh'],
    parts: ['3 needed', '5 untested'],
  });
});

test('tests inside a Rust file are told from its code, and a mutant that does not build is no kill', async () => {
  const rust = (body, more = '') =>
    `pub fn name(n: u8) -> String {\n    ${body}\n}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn one() {\n        assert!(super::name(1).ends_with("1"));\n    }\n${more}}\n`;
  const before = {
    'Cargo.toml': '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n',
    '.gitignore': 'target\nCargo.lock\n',
    'src/lib.rs': rust('format!("{n}")'),
  };
  const after = {
    'src/lib.rs': rust(
      'format!("#{n}")',
      '\n    #[test]\n    fn sign() {\n        assert_eq!(super::name(2), "#2");\n    }\n',
    ),
  };
  expect(await prove('cargo test --offline --lib', before, after)).toMatchObject({
    verdict: 'proven',
    failing: [{ name: 'tests::sign' }],
    parts: ['2 needed'],
  });
});

test('a change to prose runs nothing more', async () => {
  let runs = 0;
  const wrap =
    (shell) =>
    (...given) =>
      ++runs && shell(...given);
  expect(await prove(NODE, BUGGY, { 'README.md': 'Hello\n' }, { wrap })).toMatchObject({
    touchesCode: false,
    hunks: [],
  });
  expect(runs).toBe(1);
});
