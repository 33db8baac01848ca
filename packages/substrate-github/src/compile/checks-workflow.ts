import type { Policy } from '@open-autonomy/core';
import { checksJobMinutes, GATE_TRIAL, listCheckJobs, VARIABLES } from '@open-autonomy/core';
import { recordingJobs } from './recording-jobs.ts';
import { registryTokens, serviceContainers, serviceInputs } from './sandbox-needs.ts';
import { HANDOVER_OUTPUTS, prepareWorkspace, runtime, upload } from './steps.ts';
import { allOf, defaultBranchGuard, explainScopes, RUNTIME_SCOPES, untrustedRunner } from './trust.ts';
import { gateVariables } from './variables.ts';
import { expression, type Input, type Workflow } from './workflow.ts';

export function checksWorkflow(policy: Policy): Workflow {
  const guard = defaultBranchGuard(false);
  const inputs: Record<string, Input> = {
    issue_number: {
      description: `The issue or pull request of the proposal, or \`${GATE_TRIAL}\` to see that the checks can fail`,
      required: true,
    },
    head_sha: { description: 'The commit to check', required: true },
  };
  const services = listCheckJobs(policy).flatMap((job) => job.services);
  return {
    name: 'autonomy-checks',
    'run-name': `checks #${expression('inputs.issue_number')}`,
    on: { workflow_dispatch: { inputs } },
    variables: [...gateVariables(policy), VARIABLES.sandbox],
    jobs: {
      verify: {
        if: guard,
        ...untrustedRunner(policy, checksJobMinutes(policy['gh-actions'].checks_timeout_minutes)),
        permissions: { contents: 'read' },
        why: "A proposal's code runs here, so this job may only read.",
        ...serviceContainers(services),
        outputs: HANDOVER_OUTPUTS,
        steps: [
          ...prepareWorkspace(policy),
          runtime('verify', serviceInputs(services), registryTokens(policy)),
          upload('checks', 'always()'),
        ],
      },
      ...recordingJobs(policy, {
        step: 'report',
        needs: ['verify'],
        handover: 'checks',
        if: allOf('always()', `inputs.issue_number != '${GATE_TRIAL}'`, guard),
        permissions: { ...RUNTIME_SCOPES, statuses: 'write' },
        why: explainScopes("posts the checks' status, and starts the review or a retry", {}),
      }),
    },
  };
}
