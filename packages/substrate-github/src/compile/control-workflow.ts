import type { AlertKind, Policy } from '@open-autonomy/core';
import { APP_KEY_SECRET } from '@open-autonomy/core';
import { resumeJob } from './resume-job.ts';
import { checkoutRuntime, runtime } from './steps.ts';
import {
  allOf,
  anyOf,
  defaultBranchGuard,
  explainScopes,
  proxyScopes,
  RUNTIME_SCOPES,
  secretsFor,
  trustedRunner,
} from './trust.ts';
import { gateVariables } from './variables.ts';
import type { Job, Permissions, Workflow } from './workflow.ts';
import { expression } from './workflow.ts';

const SURFACE_SECRETS = [
  'AUTONOMY_SLACK_WEBHOOK_URL',
  'AUTONOMY_DISCORD_WEBHOOK_URL',
  'AUTONOMY_TELEGRAM_BOT_TOKEN',
  'AUTONOMY_TELEGRAM_CHAT_ID',
  'AUTONOMY_WEBHOOK_URL',
];

const ALERT_SCOPES: Record<AlertKind, Permissions> = {
  dependabot: { 'vulnerability-alerts': 'read' },
  code_scanning: { 'security-events': 'read' },
};

/**
 * A loose filter for comments, which passes more than the command parser does. It passes any person's comment on an open pull
 * request, since that may hold its merge.
 */
const COMMENT_MAY_MATTER = anyOf(
  "github.event_name != 'issue_comment'",
  "(github.event.issue.pull_request && github.event.issue.state == 'open' && github.event.sender.type != 'Bot')",
  ...['/agent', '／agent', 'ａｇｅｎｔ', 'merge'].map((word) => `contains(github.event.comment.body, '${word}')`),
  ...['needs-info', 'human-required'].map((label) => `contains(github.event.issue.labels.*.name, '${label}')`),
);

const quote = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/**
 * An outside result matters on our branches, and on the branch that we merge into. On another's branch that we mend,
 * the commit is a bot's. The event of a check run names no author, so there the check's name has to tell.
 */
function resultMayMatter(policy: Policy): string[] {
  const base = policy.merge.base_branch;
  const bases = ['github.event.repository.default_branch', ...(base ? [quote(base)] : [])];
  const branch = 'github.event.check_run.check_suite.head_branch';
  return [
    "github.event.state != 'pending'",
    anyOf(
      "github.event_name != 'status'",
      "github.event.commit.author.type == 'Bot'",
      "contains(join(github.event.branches.*.name), 'agent/')",
      ...bases.map((name) => `contains(github.event.branches.*.name, ${name})`),
    ),
    anyOf(
      "github.event_name != 'check_run'",
      `startsWith(${branch}, 'agent/')`,
      ...bases.map((name) => `${branch} == ${name}`),
      ...policy.ci.required_checks.flatMap((name) =>
        name === 'ci' ? [] : `github.event.check_run.name == ${quote(name)}`,
      ),
    ),
  ];
}

function controlJob(policy: Policy, condition: string): Job {
  const { environment, env } = secretsFor(policy, SURFACE_SECRETS);
  const { app_client_id: client, alerts } = policy['gh-actions'];
  const app: Record<string, string> = client ? { app_key: expression(`secrets.${APP_KEY_SECRET}`) } : {};
  const permissions: Permissions = Object.assign(
    { ...RUNTIME_SCOPES, statuses: 'write' },
    proxyScopes(policy),
    ...alerts.map((kind) => ALERT_SCOPES[kind]),
  );
  return {
    if: condition,
    ...trustedRunner(policy),
    environment,
    permissions,
    why: explainScopes("answers commands, posts the review's status, starts runs, and merges", permissions),
    outputs: { limited: expression('steps.control.outputs.limited') },
    steps: [checkoutRuntime(), runtime('control', app, env)],
  };
}

/** The workflow that answers events. Each of its events runs the default branch's own copy of it. */
export function controlWorkflow(policy: Policy): Workflow {
  return {
    name: 'autonomy-control',
    on: {
      issue_comment: { types: ['created', 'edited'] },
      issues: { types: ['opened', 'reopened', 'edited', 'labeled', 'unlabeled', 'unassigned', 'closed'] },
      // The default branch's name is not known here, so the job's guard picks it out.
      push: { 'branches-ignore': ['agent/**', 'agent-sessions'] },
      status: null,
      check_run: { types: ['completed'] },
      workflow_dispatch: {
        inputs: {
          issue_number: { description: 'The issue or pull request to look at. Leave it empty for all.' },
          branch: { description: 'Set by the relay. Without a number, it names a branch that was pushed to.' },
          follow: {
            description: 'Set by a job that cannot go on waiting, for a workflow or for the limit on requests.',
          },
        },
      },
    },
    variables: gateVariables(policy),
    jobs: {
      // These conditions only save a runner.
      control: controlJob(policy, allOf(defaultBranchGuard(false), COMMENT_MAY_MATTER, ...resultMayMatter(policy))),
      resume: resumeJob(policy, 'control', defaultBranchGuard(false)),
    },
  };
}

/**
 * The scheduled sweep. It is a separate workflow, because after 60 quiet days GitHub turns off a whole workflow that
 * has a schedule.
 */
export function sweepWorkflow(policy: Policy): Workflow {
  return {
    name: 'autonomy-sweep',
    // Run at minute 43, since GitHub drops the most scheduled runs on the hour.
    on: { schedule: [{ cron: `43 */${policy['gh-actions'].sweep_hours} * * *` }] },
    variables: gateVariables(policy),
    jobs: { control: controlJob(policy, defaultBranchGuard(true)) },
  };
}
