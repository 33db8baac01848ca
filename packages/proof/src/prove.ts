/** Puts a change that passes its checks to the three rules. No model takes part. */

import { readFileSync, realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isMapping, parseJson, valueAt } from '@open-autonomy/core';
import { findFileKind, type HunkEvidence, oneLine, type Proof } from '@open-autonomy/gates';
import type { ChangedFile, CommandRun, FileVersions, Prover, Proving } from '@open-autonomy/runtime';
import { type CodeFile, listParts, readCodeFile } from './change/parts.ts';
import { splitLines, undo, withOtherSideAsComment } from './change/undo.ts';
import { type Failure, lacksName } from './reports/report.ts';
import { planSuite } from './suite/plan.ts';
import { type Outcome, Suite } from './suite/suite.ts';
import { tryParts, type Witnesses } from './try-parts.ts';
import { compareTests, type TestChanges } from './weakening/compare.ts';

interface Change extends TestChanges {
  tests: ChangedFile[];
  code: CodeFile[];
  /** Prose with examples, which a doctest may run. */
  examples: ChangedFile[];
  manifests: ChangedFile[];
  hasOldTests: boolean;
  scripts: Record<string, unknown>;
}

/** Each is far more than merges unattended. */
const MAX_PARTS = 200;
const SHOWN_FAILURES = 10;
/** A suite as quick as this gains nothing by running a part of it. */
const QUICK_SUITE_MS = 1000;

function asIn(commit: string, files: readonly ChangedFile[]): FileVersions {
  return new Map(
    files.flatMap(({ path, oldPath = path }) => [path, oldPath].map((one) => [one, { asIn: commit }] as const)),
  );
}

function withOldTests({ tests, examples, code }: Change, base: string): FileVersions {
  const inner = code.filter(({ testHunks, isAdded }) => testHunks.length > 0 && !isAdded);
  return new Map([
    ...asIn(base, [...tests, ...examples]),
    ...inner.map((file) => [file.path, undo(file, file.testHunks)] as const),
  ]);
}

/** With `disguised`, the new lines stay as comments. */
function withOldCode({ code }: Change, base: string, disguised: boolean): FileVersions {
  const versions = code.map((file) => {
    const isEdited = !file.isOpaque && !file.isDeleted && !file.oldPath && (disguised ? !!file.source : !file.isAdded);
    if (!isEdited) return asIn(base, [file]);
    return new Map([
      [
        file.path,
        disguised
          ? withOtherSideAsComment(file, file.codeHunks, 'old', file.source)
          : undo(
              file,
              file.hunks.filter((hunk) => !file.testHunks.includes(hunk)),
            ),
      ],
    ]);
  });
  return new Map(versions.flatMap((one) => [...one]));
}

function withOldCodeAsComments({ code }: Change): FileVersions {
  const edited = code.filter(
    ({ source, isDeleted, codeHunks }) => source && !isDeleted && codeHunks.some(({ oldCount }) => oldCount > 0),
  );
  return new Map(edited.map((file) => [file.path, withOtherSideAsComment(file, file.codeHunks, 'new', file.source)]));
}

/** The first rule's run. A failure counts only if it comes again. */
async function tryOldTests(suite: Suite, change: Change, base: string): Promise<Outcome | undefined> {
  const first = await suite.run('whole', withOldTests(change, base));
  return first?.state === 'failed' ? ((await suite.run('whole', withOldTests(change, base))) ?? first) : first;
}

async function tryOldCode(suite: Suite, change: Change, { base, policy }: Proving): Promise<Outcome | undefined> {
  const first = await suite.run('whole', withOldCode(change, base, false));
  if (first?.state !== 'passed' || !change.addsClaims || policy.ci.setup.length === 0) return first;
  // The tests may run on what the set-up built or installed, and not on the files.
  suite.setsUpEachTime = true;
  const second = await suite.run('whole', withOldCode(change, base, false));
  suite.setsUpEachTime = second !== undefined && second.state !== 'passed' && second.log !== '';
  return suite.setsUpEachTime ? second : first;
}

/** The tests that fail on the new code when the old is beside it as a comment. This run also tries the narrowed commands. */
async function findSourceReaders(suite: Suite, change: Change, onOldCode: Outcome): Promise<Set<string>> {
  // A new file is known to be collected only if the whole suite spoke of it.
  const spoken = `${onOldCode.log} ${onOldCode.failures.map(({ name }) => name)}`;
  const isCollected = ({ path, after = '', isAdded }: ChangedFile): boolean =>
    !isAdded || spoken.includes(posix.parse(path).name) || onOldCode.failures.some(({ name }) => after.includes(name));
  const files = change.tests
    .filter((file) => /\b(?:it|test\w*)\b/i.test(file.after ?? '') && isCollected(file))
    .map(({ path }) => path);
  const [steps, versions] = [
    suite.plan.milliseconds > QUICK_SUITE_MS && suite.plan.narrow(files),
    withOldCodeAsComments(change),
  ];
  const outcome =
    (steps && (await suite.narrow(steps, versions))) ||
    (versions.size > 0 &&
      onOldCode.failures.length > 0 &&
      suite.hasTimeToSpare &&
      (await suite.run('whole', versions)));
  return new Set(outcome ? outcome.failures.map(({ name }) => name) : []);
}

/** The second rule: the tests that failed on the old code, and do so again when that only looks like the new. */
async function findTelling(suite: Suite, change: Change, base: string, failed: Failure[]): Promise<Failure[]> {
  const again = async (scope: 'changed' | 'whole'): Promise<Failure[]> => {
    const { failures = [] } = (await suite.run(scope, withOldCode(change, base, true))) ?? {};
    return failed.filter(({ name }) => failures.some((one) => one.name === name && !lacksName(one.message)));
  };
  const telling = failed.length > 0 ? await again('changed') : [];
  return failed.length > 0 && telling.length === 0 && suite.isNarrowed ? again('whole') : telling;
}

function listUntried(files: readonly ChangedFile[], why: string): HunkEvidence[] {
  return files.map(({ path, hunks: [first] }) => ({
    path,
    start: (first?.start ?? 0) + 1,
    end: (first?.start ?? 0) + 1,
    state: 'not-tried',
    why,
  }));
}

async function judge(proving: Proving, change: Change, runs: readonly CommandRun[]): Promise<Proof> {
  const { base, workspace, say } = proving;
  const suite = new Suite(proving, planSuite(workspace.folder, runs, change.scripts));
  const hasTestCommand = suite.plan.steps.some(({ kind }) => kind !== 'build');
  const allParts = change.code.flatMap(listParts);
  const parts = allParts.length > MAX_PARTS || !hasTestCommand ? [] : allParts;
  const touchesCode = allParts.length > 0 || change.code.some(({ oldPath }) => oldPath);
  const touchesTests = change.tests.length > 0 || change.code.some(({ testHunks }) => testHunks.length > 0);
  const runsOld =
    hasTestCommand && ((touchesTests && change.hasOldTests) || (touchesCode && change.examples.length > 0));

  if (runsOld) say('Running the old tests on the new code.');
  const old = runsOld ? await tryOldTests(suite, change, base) : undefined;
  if (touchesCode) say('Running the new tests on the old code.');
  const onOldCode = touchesCode && hasTestCommand ? await tryOldCode(suite, change, proving) : undefined;
  const discounted = onOldCode ? await findSourceReaders(suite, change, onOldCode) : new Set<string>();
  const failed = onOldCode?.failures.filter(({ name, message }) => !lacksName(message) && !discounted.has(name)) ?? [];
  const steady = await findTelling(suite, change, base, failed);
  const witnesses: Witnesses = {
    // One that failed there only once is flaky, or was fooled by the comments.
    discounted: new Set([
      ...discounted,
      ...(steady.length === 0 || !suite.isNarrowed
        ? failed.filter((one) => !steady.includes(one)).map(({ name }) => name)
        : []),
    ]),
    telling: steady,
    lackedName: !!onOldCode && (onOldCode.isPartial || onOldCode.failures.some(({ message }) => lacksName(message))),
    isNew: ({ name }) => change.addsClaims && (!suite.plan.report || change.isNewTest(name)),
  };
  if (parts.length > 0) say(`Trying ${parts.length} part(s) of the change.`);
  const tried = await tryParts(suite, parts, witnesses, base);
  // Where the new tests did not load on the old code, only the base itself tells how many tests there were.
  const onBase =
    onOldCode?.isPartial && suite.plan.report
      ? await suite.run('whole', asIn(base, [...change.tests, ...change.code]))
      : undefined;

  const telling = [...witnesses.telling, ...tried.telling];
  const counted = [onBase, old, onOldCode].flatMap((outcome) => outcome?.ran ?? []);
  const after = suite.plan.report?.ran ?? (counted.length > 0 ? 0 : undefined);
  const most = Math.max(0, ...counted);
  const untried = parts.length < allParts.length ? change.code.filter(({ codeHunks }) => codeHunks.length > 0) : [];
  return {
    oldTests: !runsOld || old?.state === 'passed' ? 'pass' : old && old.state !== 'hung' ? 'fail' : 'unknown',
    newTests: telling.length > 0 ? 'fail' : touchesCode && !onOldCode ? 'unknown' : 'pass',
    touchesTests,
    touchesCode,
    log: old && old.state !== 'passed' ? old.log : telling.length === 0 && onOldCode?.log ? onOldCode.log : undefined,
    weakened: [
      ...change.weakened,
      ...(after !== undefined && after < most
        ? [`Fewer tests run: ${after}, and ${most} without a part of this change.`]
        : []),
    ],
    failing: [...new Map(telling.map((failure) => [failure.name, failure])).values()]
      .slice(0, SHOWN_FAILURES)
      .map(({ name, message }) => ({ name: oneLine(name, 200), message: oneLine(message, 300) })),
    isByBreaking: witnesses.telling.length === 0 && telling.length > 0,
    ran:
      after === undefined || (!touchesTests && !touchesCode)
        ? undefined
        : { before: change.hasOldTests ? counted[0] : 0, after },
    hunks: [
      ...tried.hunks.map(({ by, ...hunk }) => ({ ...hunk, by: by && oneLine(by, 200) })),
      ...listUntried(
        untried.slice(0, MAX_PARTS),
        hasTestCommand ? `the change has more than ${MAX_PARTS} parts` : 'no command of `ci.commands` runs tests',
      ),
      ...listUntried(change.manifests, 'it says what is installed'),
    ],
    unparsed: change.code
      .filter(({ source, codeHunks }) => !source && codeHunks.length > 0)
      .map(({ path }) => path)
      .slice(0, MAX_PARTS),
  };
}

function readScripts(folder: string): Record<string, unknown> {
  try {
    const file = join(realpathSync(folder), 'package.json');
    const scripts =
      realpathSync(file) === file
        ? valueAt(parseJson(readFileSync(file, 'utf8').replace(/^\ufeff/, '')), ['scripts'])
        : undefined;
    return isMapping(scripts) ? scripts : {};
  } catch {
    return {};
  }
}

/** A test that is renamed to be no test is removed. */
function splitMove({ path, isOpaque, before, after }: ChangedFile, oldPath: string): ChangedFile[] {
  const none = { oldStart: 0, oldCount: 0, start: 0, count: 0 };
  return [
    {
      path: oldPath,
      isOpaque,
      isAdded: false,
      isDeleted: true,
      before,
      hunks: [{ ...none, oldCount: splitLines(before).length }],
    },
    { path, isOpaque, isAdded: true, isDeleted: false, after, hunks: [{ ...none, count: splitLines(after).length }] },
  ];
}

export const prepareProof: Prover = async (proving) => {
  const { workspace, policy, base, head } = proving;
  await workspace.fetch({ start: base });
  const files = (await workspace.compare(base, head)).flatMap((file) =>
    file.oldPath && findFileKind(policy, file.oldPath) !== findFileKind(policy, file.path)
      ? splitMove(file, file.oldPath)
      : file,
  );
  const ofKind = (kind: ReturnType<typeof findFileKind>): ChangedFile[] =>
    files.filter(({ path }) => findFileKind(policy, path) === kind);
  const [tests, written] = [ofKind('test'), ofKind('code')];
  const code: CodeFile[] = [];
  for (const file of written) code.push(await readCodeFile(file));
  const change = {
    ...(await compareTests(tests, written)),
    tests,
    code,
    examples: ofKind('exempt').filter(({ before }) => before?.includes('>>> ')),
    manifests: ofKind('manifest'),
    // Many runners fail when they find no test, and a repository's first test changes no expectation.
    hasOldTests:
      code.some(({ testHunks }) => testHunks.length > 0) ||
      (await workspace.listFiles(base)).some((path) => findFileKind(policy, path) === 'test'),
  };
  return (runs) => judge(proving, { ...change, scripts: readScripts(workspace.folder) }, runs);
};
