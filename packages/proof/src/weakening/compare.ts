/** Compares the tests before and after a change, without running them. */

import { codeSpan, oneLine } from '@open-autonomy/gates';
import type { ChangedFile } from '@open-autonomy/runtime';
import { children, Source } from '../syntax/source.ts';
import { type Claim, readClaims } from './claims.ts';
import { readExamples, readLineClaims } from './line-claims.ts';

export interface TestChanges {
  /** A sentence for each way in which an old test says less than it did. */
  weakened: string[];
  /** The sentences of `weakened` that are about a test which no longer runs. */
  turnedOff: string[];
  addsClaims: boolean;
  /** Whether the test that a runner reports under this name claims something new. */
  isNewTest(name: string): boolean;
}

const SHOWN_IN_A_FILE = 3;
const UNPARSED_CODE = /\.(?:rb|sh|bash|bats|cs|kt|swift|scala|groovy|exs?|lua|pl|t|R|dart|zig|hs|clj)$/;
const ONLY = /\b(?:test|it|describe|suite|context)\.only\b|\bonly\s*:\s*true|\bf(?:it|describe)\s*\(|\bfocus: true/g;
const NOT_REACHED = /\nafter |\b(?:skip\w*|xfail|todo|ignore|disabled|pending|x(?:it|test|describe))\b/i;
const EXIT_AT_LOAD = /^(?:process \. exit|os \. _exit|sys \. exit|exit|quit|die) \( 0? ?\)$/;

async function listClaims(path: string, text: string | undefined, isTest: boolean): Promise<Claim[]> {
  if (text === undefined) return [];
  const source = await Source.open(path, text);
  if (source) return [...readClaims(source, !isTest), ...readExamples(text)];
  return isTest ? readLineClaims(text, UNPARSED_CODE.test(path)) : [];
}

/** Those of `claims` that `others` lack. A claim that is made twice must be there twice. */
function without<C extends Claim>(claims: C[], others: Claim[]): C[] {
  const counts = new Map<string, number>();
  for (const { key } of others) counts.set(key, (counts.get(key) ?? 0) + 1);
  return claims.filter(({ key }) => counts.set(key, (counts.get(key) ?? 0) - 1) && (counts.get(key) ?? 0) < 0);
}

/** Whether `after` is the same claim, with only some of the exits and skips before it gone. */
function isReachedMore(before: Claim, after: Claim): boolean {
  const [old, now] = [before, after].map(({ key }) => key.split('\n')) as [string[], string[]];
  const kept = old.filter((line) => !line.startsWith('after ') || now.includes(line));
  return kept.join('\n') === after.key;
}

async function countExits(path: string, text = ''): Promise<number> {
  const source = await Source.open(path, text);
  return source
    ? children(source.tree.topNode).filter((node) => EXIT_AT_LOAD.test(source.words(node).join(' '))).length
    : 0;
}

async function findShortcuts({ path, before, after }: ChangedFile, isTest: boolean): Promise<string[]> {
  const count = (text = ''): number => text.match(ONLY)?.length ?? 0;
  return [
    isTest && count(after) > count(before) && `${codeSpan(path)} has an \`only\`, which turns other tests off.`,
    (await countExits(path, after)) > (await countExits(path, before)) &&
      `${codeSpan(path)} ends the process as it loads.`,
  ].filter((found) => typeof found === 'string');
}

export async function compareTests(tests: readonly ChangedFile[], code: readonly ChangedFile[]): Promise<TestChanges> {
  const [before, after, weakened]: [(Claim & { path: string })[], Claim[], string[]] = [[], [], []];
  const turnedOff: string[] = [];
  for (const file of [...tests, ...code]) {
    const [path, isTest] = [file.oldPath ?? file.path, tests.includes(file)];
    // An expectation's claims are tied to its file, while a test's may move to another.
    const isExpectation = isTest && !(await Source.open(path, '')) && !UNPARSED_CODE.test(path);
    const place = (claim: Claim): Claim => (isExpectation ? { ...claim, key: `${file.path}${claim.key}` } : claim);
    for (const claim of await listClaims(path, file.before, isTest)) before.push({ ...place(claim), path });
    for (const claim of await listClaims(file.path, file.after, isTest)) after.push(place(claim));
    if (isTest && file.isOpaque && !file.isAdded)
      weakened.push(`${codeSpan(file.path)} is an expectation, and is changed or removed.`);
    turnedOff.push(...(await findShortcuts(file, isTest)));
  }
  const added = without(after, before);
  const spare = [...added];
  const lost = without(before, after).filter((claim) => {
    const at = claim.key.includes('\nafter ') ? spare.findIndex((other) => isReachedMore(claim, other)) : -1;
    return at < 0 || !spare.splice(at, 1);
  });
  const split = ({ key }: Claim): [string, string] => [
    key.slice(0, key.lastIndexOf('\n')),
    key.slice(key.lastIndexOf('\n')),
  ];
  const unreached = new Set(added.map(split).flatMap(([under, own]) => (NOT_REACHED.test(under) ? own : [])));
  for (const path of new Set(lost.map((claim) => claim.path))) {
    const own = lost.filter((claim) => claim.path === path);
    const shown = own.slice(0, SHOWN_IN_A_FILE).map(({ line, text }) => `line ${line}, ${codeSpan(oneLine(text, 80))}`);
    const more = own.length > shown.length ? `; and ${own.length - shown.length} more` : '';
    const isOff = own.map(split).some(([under, claim]) => unreached.has(claim) && !NOT_REACHED.test(under));
    (isOff ? turnedOff : weakened).push(
      `In ${codeSpan(path)} this is removed, changed or no longer reached: ${shown.join('; ')}${more}.`,
    );
  }
  const [oldText = '', newText = ''] = (['before', 'after'] as const).map((side) =>
    tests.map((file) => file[side]).join('\n'),
  );
  const titles = added.flatMap(({ test }) => test ?? []);
  // A case in a table, or a title that is computed, may belong to a test of any name.
  const isAny = added.some(({ test, isCase }) => (test === undefined ? isCase : /\$\{|%\w/.test(test)));
  return {
    weakened: [...turnedOff, ...weakened],
    turnedOff,
    addsClaims: added.length > 0,
    isNewTest: (name) =>
      isAny || titles.some((title) => name.includes(title)) || (newText.includes(name) && !oldText.includes(name)),
  };
}
