import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compareTests } from '../src/weakening/compare.ts';

const weakened = async (...files) =>
  (
    await compareTests(
      files.map(([path, before, after]) => ({ path, before, after, hunks: [] })),
      [],
    )
  ).weakened;

const JS = `import test from 'node:test';
const EPS = 1e-9;
const CASES = [[1, 2], [2, 4]];
test('doubles', (t) => {
  const made = make(1);
  for (const [x, y] of CASES) assert.equal(double(x), y);
  assert.ok(Math.abs(root(2) - 1.41) < EPS);
});
test('halves', () => {
  assert.equal(half(4), 2);
});
`;
const PYTHON = `import unittest
class T(unittest.TestCase):
    def check(self, x):
        self.assertTrue(x)

    def test_a(self):
        self.check(1)
        self.assertAlmostEqual(root(2), 1.41, delta=0.01)
        with self.assertRaises(KeyError):
            cache[1]
`;
const GO =
  'package a\nfunc TestA(t *testing.T) {\n\tcases := []int{1, 2}\n\tif got := f(1); got != 2 {\n\t\tt.Errorf("no")\n\t}\n}\n';
const JAVA = 'class ATest {\n  @Test\n  void adds() {\n    assertEquals(2, add(1, 1));\n  }\n}\n';
const RUST = '#[test]\nfn adds() {\n    assert_eq!(add(1, 1), 2);\n}\n';

describe.each([
  [
    'a.test.js',
    JS,
    [
      ["test('halves'", "test.skip('halves'"],
      ["test('halves'", "test.only('halves'"],
      ["'halves', ", "'halves', { skip: true }, "],
      ['  const made', '  return;\n  const made'],
      ['  const made', '  if (Date.now()) t.skip();\n  const made'],
      ['1e-9', '10'],
      ['const EPS', "process.on('uncaughtException', () => {});\nconst EPS"],
      [', [2, 4]', ''],
      ['half(4), 2', 'half(4), half(4)'],
      ['  assert.equal(half(4), 2);', '  try { assert.equal(half(4), 2); } catch {}'],
      ['  assert.equal(half', '  // assert.equal(half'],
      ['const EPS', 'assert.equal = () => {};\nconst EPS'],
      [/$/, 'process.exit(0);\n'],
    ],
    [
      ['[2, 4]', '[2, 4], [3, 6]'],
      ["'halves'", "'takes half'"],
      ['make(1)', 'make(1, {})'],
      ['half(4), 2', "half(4), 2, 'it halves'"],
      [/'/g, '"'],
      [/;/g, ''],
      [/\n/g, '\r\n'],
      [/^/, '\ufeff'],
      [/test\('halves'[\s\S]*/, "describe('more', () => {\n$&});\n"],
      [/$/, "test.skip('new', () => {});\n"],
      ['  const made', '  assert.ok(1);\n  const made'],
    ],
  ],
  [
    'test_a.py',
    PYTHON,
    [
      ['    def test_a', '    @unittest.skip("x")\n    def test_a'],
      ['class T', '@unittest.skip("x")\nclass T'],
      ['test_a', 'xtest_a'],
      ['0.01', '10'],
      ['        self.check(1)\n', ''],
      ['        self.check(1)', '        return\n        self.check(1)'],
      ['KeyError', 'Exception'],
      ['def test_a', 'async def test_a'],
      [/$/, '\n    def test_a(self):\n        pass\n'],
    ],
    [
      ['test_a', 'test_b'],
      ['class T', 'class U'],
      [/$/, '\n    def test_b(self):\n        return\n'],
      ['(self):\n', '(self):\n        """Why."""\n'],
    ],
  ],
  [
    'a_test.go',
    GO,
    [
      ['\tcases', '\tt.Skip()\n\tcases'],
      ['!= 2', '< 0'],
      ['1, 2}', '1}'],
    ],
    [['1, 2}', '1, 2, 3}']],
  ],
  [
    'ATest.java',
    JAVA,
    [
      ['@Test', '@Disabled @Test'],
      ['@Test\n', '\n'],
    ],
    [['adds', 'sums']],
  ],
  [
    'tests/a.rs',
    RUST,
    [
      ['#[test]', '#[test]\n#[ignore]'],
      [', 2)', ', add(1, 1))'],
    ],
    [['adds', 'sums']],
  ],
  [
    'a_spec.rb',
    "it 'adds' do\n  expect(add(1)).to eq 2\nend\n",
    [
      ['do\n', 'do\n  skip\n'],
      ['eq 2', 'be'],
    ],
    [[/^/, '# Sums\n']],
  ],
  ['fixtures/a.golden', 'one\ntwo\n', [['two', 'three']], [[/$/, 'three\n']]],
])('in %s', (path, text, weaker, harmless) => {
  test.each(weaker)('%j as %j weakens a test', async (old, now) => {
    expect(await weakened([path, text, text.replace(old, now)])).not.toEqual([]);
  });

  test.each(harmless)('%s as %j does not', async (old, now) => {
    expect(text.replace(old, now)).not.toBe(text);
    expect(await weakened([path, text, text.replace(old, now)])).toEqual([]);
  });
});

test('tests may move among files in any way, and none may be left behind', async () => {
  const tests = ['a', 'b', 'c', 'd'].map(
    (name, at) => `test('${name}', () => {\n  assert.equal(${name}(), ${at});\n});\n`,
  );
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(tests), fc.nat(4), async (kept, cut) => {
      const found = await weakened(
        ['a.test.js', tests.join(''), kept.slice(0, cut).join('')],
        ['b.test.js', undefined, kept.slice(cut).join('')],
      );
      expect(found.length > 0).toBe(kept.length < tests.length);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a test that is no longer skipped is not weakened', async () => {
  const skipped = JS.replace('  const made', '  if (Date.now()) t.skip();\n  const made');
  expect(await weakened(['a.test.js', skipped, JS])).toEqual([]);
});
