/** The job that records what an untrusted one left, and a second that stands in when GitHub keeps the first from it. */

import type { Policy } from '@open-autonomy/core';
import { checkoutRuntime, download, runtime } from './steps.ts';
import { allOf, patientRunner, trustedRunner } from './trust.ts';
import { expression, type Job, type Step } from './workflow.ts';

export interface Recording extends Pick<Job, 'if' | 'permissions' | 'why'> {
  step: 'apply' | 'report';
  /** The jobs before. The last is the untrusted one. */
  needs: string[];
  handover: 'work' | 'checks';
  inputs?: Record<string, string>;
}

export function recordingJobs(
  policy: Policy,
  { step, needs, handover, inputs, ...job }: Recording,
): Record<string, Job> {
  const untrusted = needs.at(-1) ?? '';
  const steps = (more: Record<string, string>): Step[] => [
    checkoutRuntime(),
    download(handover, untrusted),
    runtime(step, {
      ...inputs,
      outcome: expression(`needs.${untrusted}.result`),
      handover: expression(`toJSON(needs.${untrusted}.outputs)`),
      ...more,
    }),
  ];

  return {
    [step]: {
      needs: needs.length > 1 ? needs : untrusted,
      if: job.if,
      ...trustedRunner(policy),
      permissions: job.permissions,
      why: job.why,
      outputs: { settled: expression(`steps.${step}.outputs.settled`) },
      steps: steps({}),
    },
    [`${step}-later`]: {
      needs: [...needs, step],
      if: allOf(job.if, `needs.${step}.outputs.settled != 'true'`),
      ...patientRunner(policy),
      permissions: job.permissions,
      why: `It takes the place of ${step} when an outage or a rate limit kept that from finishing.`,
      steps: steps({ later: 'true' }),
    },
  };
}
