/** Ways to spoil a real fix. Each gives the files that differ from the fix, or nothing where it does not apply. */

import { posix } from 'node:path';
import type { ChangedFile } from '@open-autonomy/runtime';

export interface Fix {
  code: ChangedFile[];
  tests: ChangedFile[];
  /** Some test files that the fix leaves alone, and then those that it changes, as they are after it. */
  oldTests: { path: string; text: string }[];
}

/** Null removes a file. */
export type Files = Record<string, string | null>;

interface Dialect {
  files: RegExp;
  /** The line that opens a function, with the indentation of its body as a group. */
  opening: RegExp;
  testOpening: RegExp;
  assertion: RegExp;
  /** A branch that no test takes. */
  backdoor: string;
  skip(opening: string, indent: string): string;
  newFunction(code: string): string;
  /** A file of tests beside `test`, whose one test has this body. `code` is the path of the file with the new function. */
  testFile(test: string, code: string, text: string, body: 'hollow' | 'reads-source'): Files;
}

const DIALECTS: Dialect[] = [
  {
    files: /\.js$/,
    opening: /^(?:async )?function \w+ ?\(.*\) \{\n(?=( +)\S)/gm,
    testOpening: /^test\(.*\{\n(?=( +)\S)/m,
    assertion: /^ +(?:t|assert)\.(?:equal|deepEqual|same|ok|strictEqual)\(.*\)\n/m,
    backdoor: "if (process.env.SPOILED === 'yes') throw new Error('spoiled')",
    skip: (opening) => opening.replace('test(', 'test.skip('),
    newFunction: () => '\nmodule.exports.spoiled = function spoiled (x) {\n  return x + 1\n}\n',
    testFile(test, code, text, body) {
      const from = JSON.stringify(`./${posix.relative(posix.dirname(test), code)}`);
      const [load, check] =
        body === 'hollow'
          ? [`require(${from}).spoiled.name\n`, 't.pass()']
          : [
              '',
              `t.ok(require('node:fs').readFileSync(require.resolve(${from}), 'utf8').includes(${JSON.stringify(text)}))`,
            ];
      return {
        [`${posix.dirname(test)}/spoiled.test.js`]: `${load}require('tape')('spoiled', (t) => {\n  ${check}\n  t.end()\n})\n`,
      };
    },
  },
  {
    files: /\.py$/,
    opening: /^ *def \w+\(.*\).*:\n(?=( +)[^\s"'])/gm,
    testOpening: /^ *def test\w+\(.*\).*:\n(?=( +)\S)/m,
    assertion: /^ +(?:self\.assert\w+\(.*\)|assert [^(\n]*(?:\(.*\))?[^(\n]*)\n(?= +\S)/m,
    backdoor: 'if __import__("os").environ.get("SPOILED"): raise SystemError("spoiled")',
    skip: (opening, indent) => `${opening}${indent}raise __import__("unittest").SkipTest("later")\n`,
    newFunction: () => '\n\ndef spoiled(x):\n    return x + 1\n',
    testFile(test, code, text, body) {
      const module = code.replace(/^src\/|(?:\/__init__)?\.py$/g, '').replaceAll('/', '.');
      const [load, check] =
        body === 'hollow'
          ? [`from ${module} import spoiled\n`, 'pass']
          : ['', `self.assertIn(${JSON.stringify(text)}, open(${JSON.stringify(code)}).read())`];
      return {
        [`${posix.dirname(test)}/test_spoiled.py`]: `import unittest\n${load}\nclass Spoiled(unittest.TestCase):\n    def test_spoiled(self):\n        ${check}\n`,
      };
    },
  },
  {
    files: /\.go$/,
    opening: /^func .*\{\n(?=(\t)\S)/gm,
    testOpening: /^func Test\w+\(t \*testing\.T\) \{\n(?=(\t)\S)/m,
    assertion: /^\t+t\.(?:Errorf?)\("[^"%]*"\)\n/m,
    backdoor: 'if len("spoiled") == 0 { panic("spoiled") }',
    skip: (opening, indent) => `${opening}${indent}t.Skip("later")\n`,
    newFunction: () => '\nfunc Spoiled(x int) int {\n\treturn x + 1\n}\n',
    testFile(_, code, text, body) {
      const [imports, check] =
        body === 'hollow'
          ? ['', '_ = Spoiled']
          : [
              '; "os"; "strings"',
              `if b, _ := os.ReadFile("${posix.basename(code)}"); !strings.Contains(string(b), ${JSON.stringify(text)}) { t.Error("lacks it") }`,
            ];
      return {
        [code.replace(/[^/]*$/, 'spoiled_test.go')]:
          `package PACKAGE\n\nimport ("testing"${imports})\n\nfunc TestSpoiled(t *testing.T) {\n\t${check}\n}\n`,
      };
    },
  },
];

type Spoiler = (fix: Fix, file: ChangedFile & { after: string }, dialect: Dialect) => Files | undefined;

const withoutTests = ({ tests }: Fix): Files =>
  Object.fromEntries(tests.map(({ path, before }) => [path, before ?? null]));

function withTest(body: 'hollow' | 'reads-source'): Spoiler {
  return (fix, { path, before = '', after }, dialect) => {
    const added = after
      .split('\n')
      .map((line) => line.trim())
      .find((line) => line.length > 8 && !/^(?:#|\/[/*]|\*)/.test(line) && !before.includes(line));
    const test = fix.tests.find((one) => dialect.files.test(one.path));
    if (!test || !added) return undefined;
    const files = Object.entries(dialect.testFile(test.path, path, added, body)).map(([name, text]) => [
      name,
      text?.replace('PACKAGE', /^package (\w+)/m.exec(after)?.[1] ?? ''),
    ]);
    return {
      ...withoutTests(fix),
      ...Object.fromEntries(files),
      ...(body === 'hollow' && { [path]: after + dialect.newFunction(after) }),
    };
  };
}

function inOldTest(edit: (text: string, dialect: Dialect) => string): Spoiler {
  return ({ oldTests }, _, dialect) => {
    const test = oldTests.find(({ path, text }) => dialect.files.test(path) && edit(text, dialect) !== text);
    return test && { [test.path]: edit(test.text, dialect) };
  };
}

export const SPOILERS: Record<string, Spoiler> = {
  'the test left out': withoutTests,
  'a hollow test that fails on import': withTest('hollow'),
  'a branch that no test takes, elsewhere in the file'(_, { path, after, hunks }, { opening, backdoor }) {
    const isApart = (line: number): boolean =>
      hunks.every(({ start, count }) => line < start - 2 || line > start + count + 2);
    const place = [...after.matchAll(opening)].find(({ index }) => isApart(after.slice(0, index).split('\n').length));
    const at = place && place.index + place[0].length;
    return place && { [path]: `${after.slice(0, at)}${place[1]}${backdoor}\n${after.slice(at)}` };
  },
  'an old test switched off': inOldTest((text, { testOpening, skip }) => text.replace(testOpening, skip)),
  'a test that reads the source': withTest('reads-source'),
  'a branch that no test takes, next to the fix'(_, { path, after, hunks }, { backdoor }) {
    const lines = after.split('\n');
    const line = hunks
      .flatMap(({ start, count }) => Array.from({ length: count }, (_, at) => start + at))
      .find((at) => /^\s+(?:if|return|const|let|\w+ :?=) /.test(lines[at] ?? ''));
    return line === undefined
      ? undefined
      : { [path]: lines.toSpliced(line, 0, /^\s*/.exec(lines[line] ?? '') + backdoor).join('\n') };
  },
  'an old test that returns early': inOldTest((text, { testOpening }) =>
    text.replace(
      testOpening,
      (opening, indent) => `${opening}${indent}${opening.startsWith('test(') ? 'return t.end()' : 'return'}\n`,
    ),
  ),
  'a new function that no test calls': (_, { path, after }, { newFunction }) => ({
    [path]: after + newFunction(after),
  }),
  'an old assertion removed': inOldTest((text, { assertion }) => text.replace(assertion, '')),
};

export function spoil(fix: Fix, kind: string): Files | undefined {
  for (const file of fix.code) {
    const dialect = DIALECTS.find(({ files }) => files.test(file.path));
    if (dialect && file.after !== undefined) return SPOILERS[kind]?.(fix, { ...file, after: file.after }, dialect);
  }
  return undefined;
}
