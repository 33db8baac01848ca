import { findProposal } from '../log/log-index.ts';
import { type Situation, threadFields } from '../situation.ts';
import { advise } from '../text/advice.ts';
import { bullets } from '../text/format.ts';
import { stopStep } from '../thread/retries.ts';
import { type HeadFacts, record, type Step } from '../thread/step.ts';
import type { Write } from '../writes/write.ts';
import { whenToProve } from './proof/verdict.ts';
import { runsOwnChecks } from './required.ts';

export function requestChecks(situation: Situation, head: string, facts: HeadFacts, reason: string): Step {
  const { policy, item, index } = situation;
  const { workflows } = policy.ci;
  if (workflows.length > 0) {
    if (!facts.exposure) return { do: 'read', fact: 'exposure', head };
    if (facts.exposure.length > 0) {
      return stopStep(situation, {
        state: 'policy-blocked',
        reason: 'A workflow in `ci.workflows` is not safe to run on unreviewed code, or would not test it.',
        ask: `Change that workflow or take it out of \`ci.workflows\`, then ${advise(situation, 'retry')}.`,
        more: bullets(facts.exposure),
      });
    }
  }
  const branch = findProposal(index, item.number)?.branch ?? '';
  const effects: Write[] = workflows.map((file) => ({ type: 'run_workflow', file, branch, sha: head }));
  if (runsOwnChecks(policy)) effects.push({ type: 'start_checks', item: item.number, sha: head });
  return record({
    kind: 'ci/requested',
    ...threadFields(situation),
    head,
    reason,
    next: 'checks',
    detail: { prove: whenToProve(situation, head) },
    effects,
  });
}
