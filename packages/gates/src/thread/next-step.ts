/** The reconciler: from the present state of a thread alone, the one thing to do next. */

import type { Pull } from '../facts.ts';
import { pendingWrites } from '../log/log-index.ts';
import { MERGE_RULES } from '../merge/merge-gate.ts';
import { orderStep } from '../merge/merge-order.ts';
import { findReview } from '../merge/review-verdict.ts';
import { isOurs, type Situation, threadFields } from '../situation.ts';
import type { JobRole } from '../writes/write.ts';
import { PROPOSAL_RULES } from './proposal-rules.ts';
import { publishedHead } from './published-head.ts';
import { firstUnmet } from './rule.ts';
import { findHead } from './state/heads.ts';
import { type HeadFacts, record, type Step, wait } from './step.ts';
import { THREAD_RULES } from './thread-rules.ts';

/**
 * Whether auto-merge is on by our doing. The host's word counts too, since a job may have died before it could record
 * that.
 */
function isArmed({ state, index, policy }: Situation, pull: Pull, step: Step): boolean {
  if (state.branch.isArmed) return true;
  const mayBeOurs = (policy.merge.mode === 'native' || pull.isQueued) && state.branch.wasCleared;
  if (!pull.autoMergeArmed || !mayBeOurs || step.do === 'merge') return false;
  return !pendingWrites(index).some((write) => write.type === 'disarm' && write.pull === pull.number);
}

function applyRules(situation: Situation, facts: HeadFacts, role: JobRole): Step {
  const ours = isOurs(situation) ? situation.pull : undefined;
  const head = ours && publishedHead(situation, ours);
  const ofThread = firstUnmet(THREAD_RULES, { situation, facts, ours, head });
  if (ofThread || !ours || !head) return ofThread ?? wait('It has no proposal.');

  const proposal = { situation, facts, role, pull: ours, head, review: findReview(situation, head) };
  const ofProposal = firstUnmet(PROPOSAL_RULES, proposal);
  const checks = findHead(situation.state, head).round?.verdict;
  if (ofProposal || checks?.decision !== 'passed') return ofProposal ?? wait('The checks have not passed.');

  return firstUnmet(MERGE_RULES, { ...proposal, checks }) ?? orderStep(situation, ours, head, facts);
}

export function nextStep(situation: Situation, facts: HeadFacts, role: JobRole): Step {
  const step = applyRules(situation, facts, role);
  const { pull } = situation;
  if (pull?.state !== 'open' || step.do === 'read' || step.do === 'handover') return step;
  if ((step.do === 'wait' && step.on === 'armed') || !isArmed(situation, pull, step)) return step;
  const reason = `Auto-merge of #${pull.number} is off until the merge gate passes it again.`;
  const effects = pull.autoMergeArmed ? [{ type: 'disarm' as const, pull: pull.number }] : [];
  return record({ kind: 'merge_gate/disarmed', ...threadFields(situation), head: pull.headSha, reason, effects });
}
