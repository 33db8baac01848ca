import type { Policy } from '@open-autonomy/core';
import { checkoutRuntime, runtime } from './steps.ts';
import { allOf, patientRunner } from './trust.ts';
import type { Job } from './workflow.ts';

/** Runs only when the job `after` has met GitHub's limit on requests. One such job goes on with all the work. */
export function resumeJob(policy: Policy, after: string, ...conditions: string[]): Job {
  return {
    needs: after,
    if: allOf('!cancelled()', `needs.${after}.outputs.limited == 'true'`, ...conditions),
    ...patientRunner(policy),
    concurrency: 'autonomy-resume',
    permissions: { actions: 'write', contents: 'read' },
    why: "It waits for GitHub's hourly limit on requests to lift, and starts the runs that had to wait.",
    steps: [checkoutRuntime(), runtime('resume')],
  };
}
