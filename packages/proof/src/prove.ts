/** Puts a change that passes its checks to the three rules. No model takes part. */

import { plural } from '@open-autonomy/core';
import { digestNames, type HunkEvidence, oneLine, type Proof } from '@open-autonomy/gates';
import type { ChangedFile, JobRun, Prover, Proving } from '@open-autonomy/runtime';
import { listParts } from './change/parts.ts';
import { type Change, readChange } from './change/read-change.ts';
import { asIn } from './change/versions.ts';
import { lacksName } from './reports/report.ts';
import { planSuite } from './suite/plan.ts';
import { Suite } from './suite/suite.ts';
import { tryParts, type Witnesses } from './try-parts.ts';
import { findSourceReaders, findTelling, tryOldCode, tryOldTests } from './try-whole.ts';

/** The most parts that are tried or listed. It is far more than a change that merges unattended has. */
const MAX_PARTS = 200;
const SHOWN_FAILURES = 10;
function listUntried(files: readonly ChangedFile[], why: string): HunkEvidence[] {
  return files.map(({ path, hunks: [first] }) => ({
    path,
    start: (first?.start ?? 0) + 1,
    end: (first?.start ?? 0) + 1,
    state: 'not-tried',
    why,
  }));
}

async function judge(proving: Proving, change: Change, passed: readonly JobRun[]): Promise<Proof> {
  const { base, workspace, say } = proving;
  const suite = new Suite(proving, planSuite(workspace.folder, passed));
  const hasTestCommand = suite.plan.steps.some(({ kind }) => kind !== 'build');
  const allParts = change.code.flatMap(listParts);
  const parts = allParts.length > MAX_PARTS || !hasTestCommand ? [] : allParts;
  const touchesCode = allParts.length > 0 || change.code.some(({ oldPath }) => oldPath);
  const touchesTests = change.tests.length > 0 || change.code.some(({ testHunks }) => testHunks.length > 0);
  const runsOld =
    hasTestCommand && ((touchesTests && change.hasOldTests) || (touchesCode && change.examples.length > 0));

  if (runsOld || touchesCode) await suite.learnWhatServicesNeed();
  if (runsOld) say('Running the old tests on the new code.');
  const old = runsOld ? await tryOldTests(suite, change, base) : undefined;
  if (touchesCode) say('Running the new tests on the old code.');
  const onOldCode = touchesCode && hasTestCommand ? await tryOldCode(suite, change, proving) : undefined;
  const discounted = onOldCode ? await findSourceReaders(suite, change, onOldCode) : new Set<string>();
  const failed = onOldCode?.failures.filter(({ name, message }) => !lacksName(message) && !discounted.has(name)) ?? [];
  const steady = await findTelling(suite, change, base, failed);
  const witnesses: Witnesses = {
    // Discount a test that failed on the old code only once: it is flaky, or was fooled by the comments.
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
  if (parts.length > 0) say(`Trying ${plural(parts.length, 'part')} of the change.`);
  const tried = await tryParts(suite, parts, witnesses, base);
  // Where the new tests did not load on the old code, only the base itself tells how many tests there were.
  const onBase =
    onOldCode?.isPartial && suite.plan.report
      ? await suite.run('whole', asIn(base, [...change.tests, ...change.code]))
      : undefined;

  const telling = [...witnesses.telling, ...tried.telling];
  const counted = [onBase, old, onOldCode].flatMap((outcome) => outcome?.ran ?? []);
  const { report } = suite.plan;
  const after = report?.ran ?? (counted.length > 0 ? 0 : undefined);
  const most = Math.max(0, ...counted);
  const fewer =
    after !== undefined && after < most
      ? [`Fewer tests run: ${after}, and ${most} without a part of this change.`]
      : [];
  const untried = parts.length < allParts.length ? change.code.filter(({ codeHunks }) => codeHunks.length > 0) : [];
  return {
    oldTests: !runsOld || old?.state === 'passed' ? 'pass' : old && old.state !== 'hung' ? 'fail' : 'unknown',
    newTests: telling.length > 0 ? 'fail' : touchesCode && !onOldCode ? 'unknown' : 'pass',
    touchesTests,
    touchesCode,
    ranNoTest: !suite.plan.runsTests || undefined,
    log: old && old.state !== 'passed' ? old.log : telling.length === 0 && onOldCode?.log ? onOldCode.log : undefined,
    weakened: [...change.weakened, ...fewer],
    turnedOff: [...change.turnedOff, ...fewer],
    ranNames: report && report.names.length >= report.ran ? digestNames(report.names) : undefined,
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
        hasTestCommand ? `the change has more than ${MAX_PARTS} parts` : 'no command of the checks runs tests',
      ),
      ...listUntried(change.manifests, 'it says what is installed'),
    ],
    unparsed: change.code
      .filter(({ source, codeHunks }) => !source && codeHunks.length > 0)
      .map(({ path }) => path)
      .slice(0, MAX_PARTS),
  };
}

export const prepareProof: Prover['prepareProof'] = async (proving) => {
  const change = await readChange(proving);
  return (passed) => judge(proving, change, passed);
};
