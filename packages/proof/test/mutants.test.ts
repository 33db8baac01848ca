import { expect, test } from 'vitest';
import { listBranches } from '../src/change/branches.ts';
import { applyMutant, listMutants } from '../src/change/mutants.ts';
import { readCodeFile } from '../src/change/parts.ts';
import { Source } from '../src/syntax/source.ts';

test.each([
  ['a.ts', 'function f(x: number): number {\n  if (x > 1) log(x);\n  return x + 1;\n}\n', 'return undefined'],
  ['a.py', 'def f(x):\n    if x > 1:\n        log(x)\n    return x + 1\n', 'return None'],
  [
    'a.go',
    'package a\nfunc f(x int) (int, error) {\n\tif y := g(); y > 1 {\n\t\tlog(x)\n\t}\n\treturn x + 1, nil\n}\n',
    'return *new(int), *new(error)',
  ],
  ['a.rs', 'fn f(x: u8) -> u8 {\n    if x > 1 { log(x); }\n    x + 1\n}\n', 'return Default::default()'],
  ['A.java', 'class A {\n  int f(int x) {\n    if (x > 1) log(x);\n    return x + 1;\n  }\n}\n', 'return 0'],
  ['a.c', 'int f(int x) {\n  if (x > 1) log(x);\n  return x + 1;\n}\n', 'return 0'],
  ['a.php', '<?php function f($x) {\n  if ($x > 1) log($x);\n  return $x + 1;\n}\n', 'return null'],
])(
  'in %s a condition, a statement, a result and an operator are broken, and each still parses',
  async (path, text, emptied) => {
    const source = await Source.open(path, text);
    const mutants = listMutants(source, 0, text.length).map((mutant) => applyMutant(source, mutant));
    expect(mutants.filter((mutant) => mutant === text || source.with(mutant).countErrors() > 0)).toEqual([]);
    for (const broken of [/(?:false|0) &&|False and/, /if \(?(?:false|0)\)? \{|pass/, emptied, 'x - 1'])
      expect(mutants).toContainEqual(
        typeof broken === 'string' ? expect.stringContaining(broken) : expect.stringMatching(broken),
      );
  },
);

test.each([
  ['a.js', 'function f() { if (a) ok(); else x(1); switch (a) { case 1: case 2: x(2); break; default: x(3) } }', 3],
  ['a.js', 'function f() { try { ok() } catch (e) { x(1) } finally { ok() } for (const a of b) { x(2) } }', 2],
  [
    'a.py',
    'def f():\n  try:\n    ok()\n  except E as e:\n    x(1)\n  else:\n    x(2)\n  match a:\n    case 1:\n      x(3)',
    3,
  ],
  ['a.go', 'package a\nfunc f() { if a { ok() } else { x(1) }\nswitch a { case 1: x(2)\ndefault: x(3) } }', 3],
  [
    'a.rs',
    'fn f() -> u8 { let b = if a { ok() } else { x(1) }; match a { 1 => x(2), 2 => unreachable!(), _ => { x(3) } } }',
    3,
  ],
  [
    'A.java',
    'class A { void f() { if (a) ok(); else x(1); switch (a) { case 1: x(2); } switch (a) { default -> x(3); } } }',
    3,
  ],
  ['a.c', 'void f() { if (a) ok(); else x(1); switch (a) { case 1: x(2); break; default: break; } }', 2],
  ['a.php', '<?php function f() { try { ok(); } catch (E $e) { x(1); } switch ($a) { default: x(2); } }', 2],
])('in %s each `else`, case, handler and loop is a branch with mutants of its own: %s', async (path, text, count) => {
  const source = await Source.open(path, text);
  const branches = listBranches(source, 0, text.length).filter(
    ({ from, to }) => !text.slice(from, to).includes('ok()'),
  );
  expect(branches.map(({ from, to }) => text.slice(from, to).match(/x\(\d\)/g))).toEqual(
    Array.from({ length: count }, (_, at) => [`x(${at + 1})`]),
  );
  for (const mutant of branches.flatMap(({ mutants }) => mutants))
    expect(source.with(applyMutant(source, mutant)).countErrors(), mutant.replacement).toBe(0);
});

test.each([
  ['a.js', 'function f() { if (a) ok(); else if (b) ok(); else x(); for (;;) { if (c) ok(); else x(); } }'],
  ['a.py', 'def f():\n  if a:\n    ok()\n  elif b:\n    ok()\n  else:\n    x()\n'],
])('in %s an `else` that is a last resort is no branch of its own', async (path, text) => {
  const branches = listBranches(await Source.open(path, text), 0, text.length);
  expect(branches.map(({ from, to }) => text.slice(from, to).includes('ok()'))).not.toContain(false);
  expect(branches.length).toBeGreaterThan(1);
});

test.each([
  ['a.ts', 'let a = 1;', 'let a: number = 1; // One.', false],
  ['a.ts', 'export type A = 1;', 'export interface A { b: 2 }', false],
  ['a.js', "f('a', [1, 2,]);", 'f("a", [1,2])', false],
  ['a.js', "f('a b');", "f('a  b');", true],
  ['a.js', "f('// a');", "f('// b');", true],
  ['a.py', 'def f(x): return x', 'def f(x: int) -> int: return x  # type: ignore', false],
  ['a.py', '"""One."""', '"""Two."""', false],
  ['a.go', '//go:build linux', '//go:build ignore', true],
  ['a.yml', 'a: 1', 'a: 2', true],
])('in %s, whether %j as %j changes what runs', async (path, before, after, isCode) => {
  const hunks = [{ oldStart: 0, oldCount: 1, start: 0, count: 1 }];
  const { codeHunks } = await readCodeFile({ path, before: `${before}\n`, after: `${after}\n`, hunks });
  expect(codeHunks.length > 0).toBe(isCode);
});
