/** A thread's way to its merge is a list of named rules. The first that is unmet says what to do, or to wait for. */

import type { RuleName } from './rule-names.ts';
import type { HeadFacts, Step } from './step.ts';

/** `check` gives nothing when the rule is met. */
export interface Rule<Context> {
  name: RuleName;
  check(context: Context): Step | undefined;
}

export function firstUnmet<Context>(rules: readonly Rule<Context>[], context: Context): Step | undefined {
  for (const { name, check } of rules) {
    const step = check(context);
    if (step) return { ...step, rule: name };
  }
  return undefined;
}

/** A check that first has these facts read. */
export function needing<Context extends { head: string; facts: HeadFacts }, Name extends keyof HeadFacts>(
  names: readonly Name[],
  check: (context: Context, facts: Required<Pick<HeadFacts, Name>>) => Step | undefined,
): Rule<Context>['check'] {
  return (context) => {
    const { head, facts } = context;
    const fact = names.find((name) => facts[name] === undefined);
    return fact ? { do: 'read', fact, head } : check(context, facts as Required<Pick<HeadFacts, Name>>);
  };
}
