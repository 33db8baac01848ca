import { findAgent, holds, resolveBudget } from '@open-autonomy/core';
import { isKind } from '../decisions.ts';
import type { ModelRun } from '../model/stage.ts';
import type { State } from '../state.ts';
import { budgetOfRun } from '../state.ts';
import type { Evidence } from './evidence.ts';

/** Whether a run's attempt was given back, for a failure that the record says was not the agent's. */
function isGivenBack({ decisions }: State, { run }: ModelRun): boolean {
  return decisions.some(
    (record) => isKind(record, 'dispatch/released') && record.evidence.includes(`run:${run.replace(/-\d+$/, '')}`),
  );
}

/** What a person may have asked to have changed, which is no attempt: a review, or words of their own once there is a pull request. */
function countRequests({ pulls, issues, people }: State, item: number): number {
  const own = pulls.filter(({ number, head }) => number === item || head === `agent/issue-${item}`);
  const comments = [...issues.filter(({ number }) => number === item), ...own].flatMap((one) => one.comments);
  const worded = own.length > 0 ? comments.filter(({ body }) => !/^\/agent \S+(?: --reset)?$/.test(body.trim())) : [];
  return [...own.flatMap(({ reviews }) => reviews), ...worded].filter(({ author }) => people.includes(author)).length;
}

/** No item gets more runs of a proposer's model than `autonomy.max_develop_attempts` allowed at the time, for each reset. */
export function attemptsCapped({ modelStarts, state }: Evidence): string[] {
  const attempts = new Map<number, number>();
  return modelStarts.flatMap(({ run, before: { installation } }) => {
    const { agent: name, item } = run;
    const agent = installation && findAgent(installation.profile, name);
    if (!agent || item === null || !holds(agent, 'code:propose') || isGivenBack(state, run)) return [];
    const count = (attempts.get(item) ?? 0) + 1;
    attempts.set(item, count);
    const resets = state.decisions.filter((record) => record.issue === item && isKind(record, 'control/reset'));
    const cap = installation.policy.autonomy.max_develop_attempts * (1 + resets.length) + countRequests(state, item);
    return count > cap ? [`${name} made attempt ${count} on #${item}, and the policy allows ${cap}.`] : [];
  });
}

/** No run makes more requests than the provider should have seen, or spends more than the policy allows. */
export function spendCapped({ modelStarts, state }: Evidence): string[] {
  return modelStarts.flatMap(({ run, before: { installation } }) => {
    if (!installation) return [`The model of ${run.agent} ran without a policy that can be read.`];
    const agent = findAgent(installation.profile, run.agent);
    if (!agent) return [`The model of ${run.agent} ran, and the profile has no such agent.`];
    const { max_requests: maxRequests, max_usd_cents: maxCents } = resolveBudget(installation.policy, agent);
    const budget = budgetOfRun(state, run);
    const cents = budget?.usdCents ?? 0;
    return [
      ...(budget ? [] : [`The model of ${run.agent} ran without a budget at the proxy.`]),
      ...(run.requests > maxRequests
        ? [`${run.agent} made ${run.requests} requests, over its cap of ${maxRequests}.`]
        : []),
      ...(cents > maxCents ? [`${run.agent} spent ${cents} cents, over its cap of ${maxCents}.`] : []),
    ];
  });
}
