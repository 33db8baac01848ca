import type { Policy } from '@open-autonomy/core';
import { APP_KEY_SECRET } from '@open-autonomy/core';
import { checkoutRuntime, runtime } from './steps.ts';
import { allOf, defaultBranchGuard, proxyScopes, RUNTIME_SCOPES, secretsFor, trustedRunner } from './trust.ts';
import { gateVariables } from './variables.ts';
import type { Workflow } from './workflow.ts';
import { expression } from './workflow.ts';

const SURFACE_SECRETS = [
  'AUTONOMY_SLACK_WEBHOOK_URL',
  'AUTONOMY_DISCORD_WEBHOOK_URL',
  'AUTONOMY_TELEGRAM_BOT_TOKEN',
  'AUTONOMY_TELEGRAM_CHAT_ID',
  'AUTONOMY_WEBHOOK_URL',
];

/** This only saves a runner. It passes more than the command parser does, and any comment may hold a merge. */
const MAY_MATTER =
  "(github.event_name != 'issue_comment' || github.event.issue.pull_request || contains(github.event.comment.body, '/agent') || contains(github.event.comment.body, 'merge'))";

export function controlWorkflow(policy: Policy): Workflow {
  const { environment, env } = secretsFor(policy, SURFACE_SECRETS);
  const app: Record<string, string> = policy['gh-actions'].app_client_id
    ? { app_key: expression(`secrets.${APP_KEY_SECRET}`) }
    : {};
  return {
    name: 'autonomy-control',
    on: {
      issue_comment: { types: ['created'] },
      issues: { types: ['unlabeled'] },
      // GitHub drops the most scheduled runs on the hour.
      schedule: [{ cron: '43 * * * *' }],
      workflow_dispatch: {
        inputs: { issue_number: { description: 'The issue or pull request to look at. Leave it empty for all.' } },
      },
    },
    jobs: {
      control: {
        if: allOf(defaultBranchGuard(true), MAY_MATTER),
        ...trustedRunner(policy),
        environment,
        permissions: { ...RUNTIME_SCOPES, statuses: 'write', ...proxyScopes(policy) },
        steps: [checkoutRuntime(), runtime('control', gateVariables(policy), app, env)],
      },
    },
  };
}
