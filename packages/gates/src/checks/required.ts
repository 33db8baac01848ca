import type { Policy } from '@open-autonomy/core';
import { hasCheckJobs } from '@open-autonomy/core';
import type { Check } from '../facts.ts';

export const CI_STATUS = 'ci';

export const REVIEW_STATUS = 'agent-review';

export function runsOwnChecks(policy: Policy): boolean {
  return hasCheckJobs(policy) || policy.ci.workflows.length > 0;
}

/** The required checks that somebody else reports. */
export function outsideChecks(policy: Policy): string[] {
  const ours = [
    REVIEW_STATUS,
    ...(runsOwnChecks(policy) ? [CI_STATUS, ...policy.ci.workflows, ...Object.keys(policy.ci.jobs)] : []),
  ];
  return policy.ci.required_checks.filter((name) => !ours.includes(name));
}

/** How many minutes to wait for a result. Our own checks get at least the time that one run of them may take. */
export function checksPatience(policy: Policy): number {
  const { stale_after_minutes: stated } = policy.ci;
  return runsOwnChecks(policy) ? Math.max(stated, policy['gh-actions'].checks_timeout_minutes + 10) : stated;
}

export function findCheck(checks: readonly Check[], name: string): Check {
  return checks.find((check) => check.name.toLowerCase() === name.toLowerCase()) ?? { name, state: 'pending' };
}
