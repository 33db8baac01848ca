import type { Policy, Profile } from '@open-autonomy/core';
import { checkoutRuntime, runtime, upload } from './steps.ts';
import { defaultBranchGuard, proxyScopes, RUNTIME_SCOPES, secretsFor, trustedRunner } from './trust.ts';
import { preflightVariables } from './variables.ts';
import type { Workflow } from './workflow.ts';

export function preflightWorkflow(profile: Profile, policy: Policy): Workflow {
  const { environment, env } = secretsFor(policy, ['AUTONOMY_UPGRADE_TOKEN']);
  return {
    name: 'autonomy-preflight',
    on: { schedule: [{ cron: '37 5 * * 1' }], workflow_dispatch: null },
    variables: preflightVariables(profile, policy),
    jobs: {
      preflight: {
        if: defaultBranchGuard(true),
        ...trustedRunner(policy),
        environment,
        permissions: { ...RUNTIME_SCOPES, actions: 'read', ...proxyScopes(policy) },
        why: "It runs only the runtime, which reads the repository's settings and keeps one issue about what it finds.",
        steps: [checkoutRuntime(), runtime('preflight', {}, env), upload('preflight', 'always()')],
      },
    },
  };
}
