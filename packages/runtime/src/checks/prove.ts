import type { Policy } from '@open-autonomy/core';
import { type Proof, testMatcher } from '@open-autonomy/gates';
import type { Workspace } from '../ports/repository.ts';
import type { Trial, Try } from './trials.ts';

/** Runs the old tests on the new code, and the new tests on the old code. */

export interface Proposed {
  base: string;
  head: string;
  paths: readonly string[];
}

const OUTCOMES: Record<Trial['state'], Proof['oldTests']> = {
  passed: 'pass',
  failed: 'fail',
  unprepared: 'unknown',
  unrun: 'unknown',
};

/** Call it before untrusted code has run. What it gives runs the trials, once the head itself has passed. */
export async function prepareProof(
  workspace: Pick<Workspace, 'fetch' | 'listFiles' | 'mix'>,
  policy: Policy,
  { base, head, paths }: Proposed,
): Promise<(run: Try) => Promise<Proof>> {
  const isTest = testMatcher(policy);
  const tests = paths.filter(isTest);
  const [touchesTests, touchesCode] = [tests.length > 0, tests.length < paths.length];
  await workspace.fetch({ start: base });
  // Many runners fail when they find no test, and a repository's first test changes no expectation.
  const hasOldTests = (await workspace.listFiles(base)).some(isTest);
  // Where only one side changed, one of the two mixtures is the head itself.
  const withOldTests = touchesTests && hasOldTests ? await workspace.mix(head, base, tests) : undefined;
  const withOldCode = touchesCode ? await workspace.mix(base, head, tests) : undefined;
  return async (run) => {
    const attempt = async (commit: string | undefined, what: string): Promise<Trial> =>
      commit ? run(commit, what) : { state: 'passed' };
    const oldTests = await attempt(withOldTests, 'the old tests on the new code');
    const newTests = await attempt(withOldCode, 'the new tests on the old code');
    const telling = oldTests.state !== 'passed' ? oldTests : newTests.state === 'failed' ? undefined : newTests;
    return {
      oldTests: OUTCOMES[oldTests.state],
      newTests: OUTCOMES[newTests.state],
      touchesTests,
      log: telling && 'log' in telling ? telling.log : undefined,
    };
  };
}
