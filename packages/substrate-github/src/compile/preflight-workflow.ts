import type { Policy, Profile } from '@open-autonomy/core';
import { listFederatedProviders, MODEL_TRIAL } from '@open-autonomy/core';
import { checkoutRuntime, runtime, upload } from './steps.ts';
import {
  allOf,
  defaultBranchGuard,
  proxyScopes,
  RUNTIME_SCOPES,
  secretsFor,
  trustedRunner,
  untrustedRunner,
} from './trust.ts';
import { preflightVariables } from './variables.ts';
import type { Job, Workflow } from './workflow.ts';

const TRIAL_MINUTES = 10;

export function preflightWorkflow(profile: Profile, policy: Policy): Workflow {
  const { environment, env } = secretsFor(policy, ['AUTONOMY_UPGRADE_TOKEN']);
  const usesIdentity = listFederatedProviders({ profile, policy }).length > 0;
  const inputs = { [MODEL_TRIAL]: { description: 'Any text, to make one tiny call to each model and nothing else' } };
  const trial: Job = {
    if: allOf(`inputs.${MODEL_TRIAL}`, defaultBranchGuard(false)),
    ...untrustedRunner(policy, TRIAL_MINUTES),
    permissions: { contents: 'read', 'id-token': 'write' },
    why: "It runs only the runtime, on the agents' runner. OIDC is for the model's provider.",
    steps: [checkoutRuntime(), runtime('try-models')],
  };
  return {
    name: 'autonomy-preflight',
    on: { schedule: [{ cron: '37 5 * * 1' }], workflow_dispatch: usesIdentity ? { inputs } : null },
    variables: preflightVariables(profile, policy),
    jobs: {
      preflight: {
        if: allOf(defaultBranchGuard(true), ...(usesIdentity ? [`!inputs.${MODEL_TRIAL}`] : [])),
        ...trustedRunner(policy),
        environment,
        permissions: { ...RUNTIME_SCOPES, actions: 'read', ...proxyScopes(policy) },
        why: "It runs only the runtime, which reads the repository's settings and keeps one issue about what it finds.",
        steps: [checkoutRuntime(), runtime('preflight', {}, env), upload('preflight', 'always()')],
      },
      ...(usesIdentity && { models: trial }),
    },
  };
}
