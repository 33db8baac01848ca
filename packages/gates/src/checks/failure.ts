import { restartWords } from '../admit/attempts.ts';
import { isOthersFailure, RED_BRANCH } from '../default-branch/health.ts';
import { findRevert } from '../default-branch/revert.ts';
import type { DecisionRecord } from '../log/record.ts';
import { updateStep } from '../merge/newest-base.ts';
import type { Situation } from '../situation.ts';
import { advise } from '../text/advice.ts';
import { describeFaults, repairStep, stopStep } from '../thread/retries.ts';
import { type HeadFacts, type Step, wait } from '../thread/step.ts';
import { requestChecks } from './request.ts';

/** Hands failed checks to whoever must deal with them, which depends on whose failure it is. */
export function failureStep(
  situation: Situation,
  head: string,
  failure: DecisionRecord<'ci/failed'>,
  facts: HeadFacts,
): Step {
  const { index, baseBranch } = situation;
  if (findRevert(situation, head)) {
    const ask = `Repair \`${baseBranch}\` by hand, or ${advise(situation, 'retry')}.`;
    return stopStep(situation, {
      state: 'human-required',
      reason: 'The revert does not pass the checks.',
      ask,
      more: describeFaults(failure),
      head,
    });
  }
  if (!isOthersFailure(situation, failure)) return repairStep(situation, 'ci', failure);
  const report = index.findings[RED_BRANCH];
  if (index.defaultBranch.isRed)
    return wait(
      `The checks fail on \`${baseBranch}\` too${report ? ` (#${report})` : ''}, so no attempt is spent. It goes on when they pass there. If this work is to repair that, ${advise(situation, restartWords(situation))}.`,
    );
  if (facts.isBehind === undefined) return { do: 'read', fact: 'isBehind', head };
  return facts.isBehind
    ? updateStep(situation, head)
    : requestChecks(situation, head, facts, `\`${baseBranch}\` passes again.`);
}
