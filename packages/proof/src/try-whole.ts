/** The first two rules, which try the change as a whole. */

import { posix } from 'node:path';
import type { ChangedFile, Failure, Proving } from '@open-autonomy/runtime';
import type { Change } from './change/read-change.ts';
import { withOldCode, withOldCodeAsComments, withOldTests } from './change/versions.ts';
import { lacksName } from './reports/report.ts';
import type { Outcome, Suite } from './suite/suite.ts';

/** A suite as quick as this is always run whole, since running a part of it gains nothing. */
const QUICK_SUITE_MS = 1000;

/** The first rule's run. A failure counts only if it comes again. */
export async function tryOldTests(suite: Suite, change: Change, base: string): Promise<Outcome | undefined> {
  const first = await suite.run('whole', withOldTests(change, base));
  return first?.state === 'failed' ? ((await suite.run('whole', withOldTests(change, base))) ?? first) : first;
}

export async function tryOldCode(suite: Suite, change: Change, { base }: Proving): Promise<Outcome | undefined> {
  const first = await suite.run('whole', withOldCode(change, base, false));
  if (first?.state !== 'passed' || !change.addsClaims || !suite.hasSetup || suite.setsUpEachTime) return first;
  // Try again with the set-up before each run, since the tests may run on what it built or installed, and not on the
  // files.
  suite.setsUpEachTime = true;
  const second = await suite.run('whole', withOldCode(change, base, false));
  suite.setsUpEachTime = second !== undefined && second.state !== 'passed' && second.log !== '';
  return suite.setsUpEachTime ? second : first;
}

/** The tests that fail on the new code when the old is beside it as a comment. This run also tries the narrowed commands. */
export async function findSourceReaders(suite: Suite, change: Change, onOldCode: Outcome): Promise<Set<string>> {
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
export async function findTelling(suite: Suite, change: Change, base: string, failed: Failure[]): Promise<Failure[]> {
  const again = async (scope: 'changed' | 'whole'): Promise<Failure[]> => {
    const { failures = [] } = (await suite.run(scope, withOldCode(change, base, true))) ?? {};
    return failed.filter(({ name }) => failures.some((one) => one.name === name && !lacksName(one.message)));
  };
  const telling = failed.length > 0 ? await again('changed') : [];
  return failed.length > 0 && telling.length === 0 && suite.isNarrowed ? again('whole') : telling;
}
