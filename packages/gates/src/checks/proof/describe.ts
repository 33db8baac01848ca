import type { Policy } from '@open-autonomy/core';
import type { FileDiff } from '../../facts.ts';
import type { Proof } from '../../log/kinds.ts';
import type { Situation } from '../../situation.ts';
import { bullets, codeBlock, listSome, paragraphs, shortSha } from '../../text/format.ts';
import { findHead } from '../../thread/state/heads.ts';
import { findProof, type ProofVerdict, proofVerdict, testMatcher } from './verdict.ts';

/** The proof in words, for the pull request and for the reviewer. */

const MEANINGS: Record<ProofVerdict, string> = {
  proven: 'The tests fail without this change and pass with it, and the old ones still pass.',
  unproven: 'No test is known to fail without this change.',
  'changed-expectations':
    'Tests that the default branch has do not pass with this change. It passes only as it rewrites them.',
};
const OUTCOMES: Record<Proof['oldTests'], string> = { pass: 'pass', fail: 'fail', unknown: 'could not be run' };

/** How Rust, Zig, D and Vitest mark a test inside a file of code. */
const INNER_TEST =
  /^[ +-]\s*(?:#\[(?:cfg\(test\)|(?:\w+::)?test\b)|test "|unittest \{|if \(import\.meta\.vitest)|^@@.*\bmod tests?\b/m;

/** The changed files of code that are seen to hold tests too. */
export function mixedFiles(policy: Policy, diff: readonly FileDiff[]): FileDiff[] {
  const isTest = testMatcher(policy);
  return diff.filter(
    ({ path, patch }) => !isTest(path) && /\.(?:rs|zig|d|[cm]?[jt]sx?)$/.test(path) && INNER_TEST.test(patch),
  );
}

export function describeProof(proof: Proof): string {
  const verdict = proofVerdict(proof);
  return paragraphs(
    `Proof: \`${verdict}\`. ${MEANINGS[verdict]}`,
    bullets(
      proof.touchesTests
        ? [
            `Old tests on the new code: ${OUTCOMES[proof.oldTests]}`,
            `New tests on the old code: ${OUTCOMES[proof.newTests]}`,
          ]
        : [`No test file is changed. The same tests on the old code: ${OUTCOMES[proof.newTests]}`],
    ),
    proof.log && codeBlock(proof.log),
  );
}

export function describeEvidence(
  { state, policy }: Pick<Situation, 'state' | 'policy'>,
  head: string,
  diff: readonly FileDiff[],
): string {
  const proof = findProof(state, head);
  const mixed = mixedFiles(policy, diff).map(({ path }) => path);
  const unproved =
    policy.ci.commands.length > 0
      ? 'No test file is changed, so the tests show only that nothing they cover is broken.'
      : 'There is no proof, because that needs `ci.commands`.';
  return paragraphs(
    `**Evidence for ${shortSha(head)}.** It passes the checks.`,
    findHead(state, head).flaky,
    proof ? describeProof(proof) : unproved,
    mixed.length > 0 &&
      `In ${listSome(mixed)} tests cannot be told from code, so the proof says nothing of those tests.`,
  );
}
