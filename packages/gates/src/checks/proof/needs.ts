import { launchRefusal, requestRun } from '../../admit/launch.ts';
import type { PathChange } from '../../facts.ts';
import type { LaunchRequest, Proof } from '../../log/kinds.ts';
import type { Draft } from '../../log/record.ts';
import { findApprover } from '../../merge/approvals.ts';
import { findProposer } from '../../shared/roles.ts';
import { type Situation, threadFields } from '../../situation.ts';
import { codeSpan, listSome } from '../../text/format.ts';
import type { ChangeFacts } from '../../thread/step.ts';
import { mixedFiles } from './describe.ts';
import { findProof, findProofLabel, proofVerdict, testMatcher } from './verdict.ts';

/** What follows when the tests do not vouch for a change. */

const DROPPED_INNER_TEST = /^-\s*#\[(?:\w+::)?test\b|^\+\s*#\[ignore/m;

/** The reasons for which a maintainer must approve it. */
export function proofGaps(
  situation: Situation,
  proof: Proof | undefined,
  { changes, diff }: Omit<ChangeFacts, 'steering'>,
): string[] {
  const { policy } = situation;
  const isTest = testMatcher(policy);
  const tests = (kind: PathChange['kind']): string[] =>
    changes.filter((change) => change.kind === kind && isTest(change.path)).map(({ path }) => path);
  const thinned = mixedFiles(policy, diff)
    .filter(({ patch }) => DROPPED_INNER_TEST.test(patch))
    .map(({ path }) => path);
  const label = findProofLabel(situation);
  const verdict = proof && proofVerdict(proof);
  return [
    tests('deleted').length > 0 && `It removes the test ${listSome(tests('deleted'))}.`,
    thinned.length > 0 && `It removes or turns off a test inside ${listSome(thinned)}.`,
    verdict === 'changed-expectations' && 'Its proof is `changed-expectations`: the old tests fail on the new code.',
    tests('modified').length > 0 &&
      (proof?.oldTests ?? 'unknown') === 'unknown' &&
      `It changes ${listSome(tests('modified'))}, and the old tests could not be run on the new code.`,
    label !== undefined &&
      (verdict ?? 'unproven') === 'unproven' &&
      `It is \`unproven\`: the issue is labelled ${codeSpan(label)}, and no test is known to fail without the change.`,
  ].filter((gap) => gap !== false);
}

/** The one time that the developer is sent back for a test. Undefined when the change goes on as it is. */
export function askForTest(situation: Situation, head: string): Draft[] | undefined {
  const { state, self, now } = situation;
  const [label, proof, proposer] = [findProofLabel(situation), findProof(state, head), findProposer(situation)];
  const request: LaunchRequest = { cause: 'ci', by: self.login, at: now };
  const isDue = label && proof?.oldTests === 'pass' && proof.newTests === 'pass' && !state.proposal.wasSentBackForTest;
  if (!isDue || !proposer || findApprover(situation, head) || launchRefusal(situation, proposer, request))
    return undefined;
  const reason = `The change is \`unproven\`: the issue is labelled ${codeSpan(label)}, and the tests pass on the old code too. Add a test that fails without the fix, in a file that \`proof.test_paths\` covers.`;
  return [
    { kind: 'ci/unproven', ...threadFields(situation), head, reason, next: 'retry' },
    ...requestRun(
      situation,
      proposer,
      request,
      `No test fails without the change, so ${proposer.name} is asked for one.`,
    ),
  ];
}
