/** The reviewer says which test shows each acceptance criterion. Code says whether that test is there, and ran. */

import { isAmongNames } from '../checks/proof/test-names.ts';
import type { Proof, ShownCriterion } from '../log/kinds.ts';
import { bullets, codeSpan, oneLine, paragraphs } from '../text/format.ts';
import type { AgentResult } from './result.ts';

const STATES: Record<ShownCriterion['state'], string> = {
  ran: 'which ran and passed',
  exists: 'which exists. The checks do not name the tests that they run',
  'not-run': '**which the checks did not run**',
  missing: '**which does not exist**',
  none: '',
};

/**
 * Says for each criterion whether its test exists and ran. `found` are the tests whose names are written in the
 * change's files of tests.
 */
export function judgeCriteria(
  { criteria = [] }: AgentResult,
  proof: Proof | undefined,
  found: readonly string[] = [],
): ShownCriterion[] {
  const judge = (test: string | undefined): ShownCriterion['state'] => {
    if (test === undefined) return 'none';
    if (proof?.ranNames !== undefined && isAmongNames(proof.ranNames, test)) return 'ran';
    if (!found.includes(test)) return 'missing';
    return proof?.ranNames === undefined ? 'exists' : 'not-run';
  };
  return criteria.map(({ criterion, test }) => ({ criterion, test, state: judge(test) }));
}

export function listUnshown(criteria: readonly ShownCriterion[] = []): string[] {
  return criteria.flatMap(({ state, test }) => (test && (state === 'missing' || state === 'not-run') ? test : []));
}

export function describeCriteria(criteria: readonly ShownCriterion[] = []): string | false {
  const lines = criteria.map(
    ({ criterion, test, state }) =>
      `${oneLine(criterion, 300)}\n  ${test ? `Shown by ${codeSpan(oneLine(test, 200))}, ${STATES[state]}.` : 'No test shows it.'}`,
  );
  return lines.length > 0 && paragraphs('**Acceptance criteria**', bullets(lines));
}
