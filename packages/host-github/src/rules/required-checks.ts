import type { Policy } from '@open-autonomy/core';
import { CI_STATUS, listSome, outsideChecks, REVIEW_STATUS, runsOwnChecks } from '@open-autonomy/gates';
import { firstOfEach } from '../first-of-each.ts';
import { obstacle, type Place, type RuleOf, remark, type Verdict } from './rule.ts';

const ACTIONS_APP_ID = 15368;

export function judgeChecks(
  { parameters }: RuleOf<'required_status_checks'>,
  { installation: { policy }, isOwnJob, hasQueue }: Place,
): Verdict[] {
  const required = parameters?.required_status_checks ?? [];
  const names = required.map(({ context }) => context);
  const unknown = lacking(names, [...gateChecks(policy), ...policy.ci.workflows]).filter((name) => !isOwnJob?.(name));
  const posted = lacking([...gateChecks(policy), ...policy.ci.workflows], outsideChecks(policy)).filter(
    (name) => lacking([name], names).length === 0,
  );
  const foreign = required.filter(
    ({ context, integration_id: id }) =>
      id && id > 0 && id !== ACTIONS_APP_ID && lacking([context], posted).length === 0,
  );
  const verdicts: Verdict[] = [];
  if (unknown.length > 0) {
    const problem = `requires ${listSome(unknown)}, which the merge gate neither reports nor waits for`;
    const fix =
      'If an outside service reports it, add it to `ci.required_checks`. If it is a job of yours, list its workflow in `ci.workflows`';
    verdicts.push(isOwnJob ? obstacle(problem, fix) : remark(`requires ${listSome(unknown)}`, fix));
  }
  if (foreign.length > 0) {
    const problem = `takes ${listSome(foreign.map(({ context }) => context))} only from another app`;
    verdicts.push(obstacle(problem, 'Let any source or GitHub Actions report it, under Settings > Rules'));
  }
  const unreported = posted.filter((name) => !isOwnJob?.(name));
  if (hasQueue && unreported.length > 0) {
    const fix =
      'Require the jobs of your own workflows instead, give those a `merge_group` trigger, and list them in `ci.workflows`';
    verdicts.push(
      obstacle(`requires ${listSome(unreported)}, which nothing reports on the merge queue's own commits`, fix),
    );
  }
  return verdicts;
}

/** Every check that the merge gate waits for. */
export function gateChecks(policy: Policy): string[] {
  const own = runsOwnChecks(policy) ? [CI_STATUS] : [];
  return firstOfEach([...own, ...outsideChecks(policy), REVIEW_STATUS], String);
}

/** The names in `wanted` that are not in `present`, in any letter case. */
export function lacking(wanted: readonly string[], present: readonly string[]): string[] {
  const known = new Set(present.map((name) => name.toLowerCase()));
  return wanted.filter((name) => !known.has(name.toLowerCase()));
}
