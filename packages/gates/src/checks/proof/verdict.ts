/** What the tests were seen to say about a change that passes them. */

import { hasCheckJobs } from '@open-autonomy/core';
import { findRevert } from '../../default-branch/revert.ts';
import type { HunkEvidence, Proof } from '../../log/kinds.ts';
import type { Detail } from '../../log/record.ts';
import type { Situation } from '../../situation.ts';
import { findChange } from '../../thread/state/heads.ts';
import type { ThreadState } from '../../thread/state/thread-state.ts';

export type ProofVerdict = 'proven' | 'unproven' | 'changed-expectations' | 'weakened' | 'untested';

export function listHunks({ hunks = [] }: Proof, ...states: HunkEvidence['state'][]): HunkEvidence[] {
  return hunks.filter(({ state }) => states.includes(state));
}

/** Names the first rule that the proof breaks. A run that gave no outcome proves nothing. */
export function proofVerdict(proof: Proof): ProofVerdict {
  if (proof.oldTests === 'fail') return 'changed-expectations';
  if (proof.weakened?.length) return 'weakened';
  if (proof.oldTests !== 'pass' || proof.newTests !== 'fail') return 'unproven';
  return listHunks(proof, 'untested', 'not-tried').length > 0 ? 'untested' : 'proven';
}

/** Whether a change is `unproven` only because it has no code that a test could show. */
export function needsNoProof(proof: Proof): boolean {
  return proofVerdict(proof) === 'unproven' && !proof.touchesCode && proof.oldTests === 'pass';
}

/** The proof of a head's change. A proof without hunks, as an earlier release made, does not count. */
export function findProof(state: ThreadState, head: string): Proof | undefined {
  const proof = findChange(state, head).proved?.detail.proof;
  return proof?.hunks && proof;
}

/** Whether the checks of this head must also prove the change. A change is proved once, whatever its base. */
export function whenToProve(situation: Situation, head: string): Detail<'ci/requested'>['prove'] {
  const isNeedless = !hasCheckJobs(situation.policy) || findProof(situation.state, head) || findRevert(situation, head);
  return isNeedless ? undefined : 'by-hunk';
}
