/** Breaks a repository's source on purpose, to see whether its checks can fail at all. */

import { lstatSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { listOfEcosystems } from '@open-autonomy/core';
import { findFileKind, oneLine, pathMatcher } from '@open-autonomy/gates';
import type { FileVersions, GateTrial, Prover, Proving } from '@open-autonomy/runtime';
import { listMutants, type Mutant } from './change/mutants.ts';
import { planSuite } from './suite/plan.ts';
import { type Outcome, Suite } from './suite/suite.ts';
import { findLanguage, NODES } from './syntax/languages.ts';
import { enclosing, Source } from './syntax/source.ts';

const MOST = { files: 200, fileBytes: 300_000, runs: 24 };
const UNPARSED_SOURCE = /\.(?:rb|cs|fs|exs?|erl|kt|scala|swift|dart|lua|pl|pm|hs|zig|clj|ml|r|jl|vue|svelte)$/i;

/** Matches the files that build or show the product, which its tests are not about. */
const isBesideProduct = pathMatcher(
  [
    ...listOfEcosystems('steering'),
    ...'.* *.config.* *.min.js {example,sample,demo,doc,script,tool}{,s} website vendor third[-_]party dist migrations'.split(
      ' ',
    ),
  ].map((name) => `**/${name}`),
);

type Break = Mutant & { path: string; source: Source };

/** Lists the source files to break. Files that a test is named after come first. */
async function listSource({ workspace, policy, head }: Omit<Proving, 'base'>): Promise<string[]> {
  const all = await workspace.listFiles(head);
  const tests = all.filter((path) => findFileKind(policy, path) === 'test').join(' ');
  const isNamed = (path: string): number => Number(tests.includes(posix.parse(path).name));
  return all
    .filter((path) => (findLanguage(path) || UNPARSED_SOURCE.test(path)) && findFileKind(policy, path) === 'code')
    .filter((path) => {
      const stats = isBesideProduct(path)
        ? undefined
        : lstatSync(join(workspace.folder, path), { throwIfNoEntry: false });
      return stats?.isFile() && stats.size <= MOST.fileBytes;
    })
    .map((path) => ({ path, rank: isNamed(path) }))
    .sort((one, other) => other.rank - one.rank)
    .slice(0, MOST.files)
    .map(({ path }) => path);
}

/** Applies several breaks at once. Where one lies inside another, the outer is applied. */
function applyAll(breaks: readonly Break[]): FileVersions {
  const edited = new Map<string, { text: string; at: number; source: Source }>();
  for (const { path, source, node, replacement } of breaks.toSorted((a, b) => a.node.from - b.node.from)) {
    const { text, at } = edited.get(path) ?? { text: '', at: 0 };
    if (node.from >= at)
      edited.set(path, { source, at: node.to, text: text + source.content.slice(at, node.from) + replacement });
  }
  return new Map([...edited].map(([path, { text, at, source }]) => [path, text + source.content.slice(at)]));
}

/**
 * Tries all the breaks of a kind at once. Where the code then does not build or load, each half is tried. The kinds
 * take turns, since a linter may refuse every break of one kind. Without a failing test, gives the last such refusal.
 */
async function findNoticed(suite: Suite, kinds: Break[][]): Promise<Outcome | 'unnoticed' | 'untried'> {
  const turns = kinds.filter((kind) => kind.length > 0).map((kind) => [kind]);
  let refusal: Outcome | undefined;
  for (let runs = 0; runs < MOST.runs; runs++) {
    const [group, ...waiting] = turns.shift() ?? [];
    if (!group) return 'unnoticed';
    const outcome = await suite.run('whole', applyAll(group));
    if (!outcome) return 'untried';
    if (outcome.state === 'failed') return outcome;
    const half = Math.ceil(group.length / 2);
    if (outcome.state !== 'passed') refusal = outcome;
    if (outcome.state !== 'passed' && group.length > 1) waiting.unshift(group.slice(0, half), group.slice(half));
    if (waiting.length > 0) turns.push(waiting);
  }
  return refusal ?? 'unnoticed';
}

function describeMiss(found: Outcome | 'unnoticed' | 'untried'): string {
  if (found === 'unnoticed')
    return 'The checks pass even with the source broken on purpose, so they would let any change through.';
  const miss = 'The checks pass, but no broken copy of the source was found that builds and fails a test.';
  return found === 'untried'
    ? `${miss} Raise \`proof.minutes\` to try more.`
    : `${miss} If one command both lints and tests, give the tests a command of their own. The last copy ended so:\n${found.log}`;
}

async function judge(suite: Suite, breaks: Break[], unparsed: string[]): Promise<GateTrial> {
  const cannotFail = (why: string): GateTrial => ({ canFail: false, why });
  if (breaks.length + unparsed.length === 0)
    return { canFail: true, why: 'The checks pass. There is no source code here to break on purpose.' };
  if (suite.plan.steps.length === 0)
    return cannotFail('The checks pass, but none of them runs tests, so no change to code would merge unattended.');
  await suite.learnWhatServicesNeed();
  const inFunctions = breaks.filter(({ node }) => enclosing(node, NODES.function));
  const found = await findNoticed(suite, [
    inFunctions.filter(({ isValue }) => !isValue),
    breaks.filter(({ isValue, isOperator }) => isValue && !isOperator),
    breaks.filter(({ isOperator }) => isOperator),
  ]);
  if (typeof found === 'object' && found.state === 'failed') {
    const name = oneLine(found.failures[0]?.name ?? '', 120);
    return { canFail: true, why: `The checks pass, and with the source broken on purpose a test fails: ${name}` };
  }
  const emptied =
    unparsed.length > 0 ? await suite.run('whole', new Map(unparsed.map((path) => [path, '']))) : undefined;
  if (emptied && emptied.state !== 'passed') {
    const why =
      'The checks pass, and their tests fail with the source emptied. Its language has no parser here, so nothing finer was tried.';
    return { canFail: true, why };
  }
  // Try again with the set-up before each run, since the tests may run on what it built or installed, and not on the
  // files.
  if (suite.hasSetup && !suite.setsUpEachTime) {
    suite.setsUpEachTime = true;
    return judge(suite, breaks, unparsed);
  }
  return cannotFail(describeMiss(found));
}

export const prepareGateTrial: Prover['prepareGateTrial'] = async (proving) => {
  const [breaks, unparsed]: [Break[], string[]] = [[], []];
  for (const path of await listSource(proving)) {
    const source = await Source.open(path, readFileSync(join(proving.workspace.folder, path), 'utf8'));
    if (!source) unparsed.push(path);
    else for (const mutant of listMutants(source, 0, source.content.length)) breaks.push({ ...mutant, path, source });
  }
  return (passed) => {
    proving.say('Checking a copy whose source is broken on purpose.');
    return judge(new Suite(proving, planSuite(proving.workspace.folder, passed)), breaks, unparsed);
  };
};
