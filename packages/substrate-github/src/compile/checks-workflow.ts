import type { Policy } from '@open-autonomy/core';
import { VARIABLES } from '@open-autonomy/core';
import { ATTEMPT_OUTPUT, checkoutRuntime, download, prepareWorkspace, runtime, upload } from './steps.ts';
import { allOf, defaultBranchGuard, RUNTIME_SCOPES, trustedRunner, untrustedRunner } from './trust.ts';
import { gateVariables } from './variables.ts';
import { expression, type Input, type Workflow } from './workflow.ts';

export function checksWorkflow(policy: Policy): Workflow {
  const guard = defaultBranchGuard(false);
  const inputs: Record<string, Input> = {
    issue_number: { description: 'The issue or pull request of the proposal', required: true },
    head_sha: { description: 'The commit to check', required: true },
  };
  return {
    name: 'autonomy-checks',
    'run-name': `checks #${expression('inputs.issue_number')}`,
    on: { workflow_dispatch: { inputs } },
    jobs: {
      verify: {
        if: guard,
        ...untrustedRunner(policy, policy['gh-actions'].checks_timeout_minutes),
        permissions: { contents: 'read' },
        outputs: ATTEMPT_OUTPUT,
        steps: [...prepareWorkspace(policy), runtime('verify', [VARIABLES.sandbox]), upload('checks', 'always()')],
      },
      report: {
        needs: 'verify',
        if: allOf('always()', guard),
        ...trustedRunner(policy),
        permissions: { ...RUNTIME_SCOPES, statuses: 'write' },
        steps: [
          checkoutRuntime(),
          download('checks', 'verify'),
          runtime('report', gateVariables(policy), { outcome: expression('needs.verify.result') }),
        ],
      },
    },
  };
}
