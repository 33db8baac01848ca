import type { Policy } from '@open-autonomy/core';
import { findRevert } from '../../default-branch/revert.ts';
import type { Proof } from '../../log/kinds.ts';
import type { Detail } from '../../log/record.ts';
import { pathMatcher } from '../../shared/globs.ts';
import { hasLabel } from '../../shared/labels.ts';
import { allLabels, type Situation } from '../../situation.ts';
import { findChange } from '../../thread/state/heads.ts';
import type { ThreadState } from '../../thread/state/thread-state.ts';

/** What two further runs of the checks say about a change that passes them. */

export type ProofVerdict = 'proven' | 'unproven' | 'changed-expectations';

export function testMatcher({ proof }: Policy): (path: string) => boolean {
  return pathMatcher(proof.test_paths);
}

/** A run that gave no outcome proves nothing. */
export function proofVerdict({ oldTests, newTests }: Proof): ProofVerdict {
  if (oldTests === 'fail') return 'changed-expectations';
  return oldTests === 'pass' && newTests === 'fail' ? 'proven' : 'unproven';
}

export function findProof(state: ThreadState, head: string): Proof | undefined {
  return findChange(state, head).proved?.detail.proof;
}

/** The label that asks for a test which fails without the change. */
export function findProofLabel(situation: Situation): string | undefined {
  return situation.policy.proof.required_for.find((label) => hasLabel(allLabels(situation), label));
}

/** When the checks of this head are to be run in the two further ways. A change is proved once, whatever its base. */
export function whenToProve(situation: Situation, head: string): Detail<'ci/requested'>['prove'] {
  if (situation.policy.ci.commands.length === 0 || findProof(situation.state, head) || findRevert(situation, head))
    return undefined;
  return findProofLabel(situation) ? 'always' : 'if-tests-changed';
}
