import type { Policy } from '@open-autonomy/core';
import { expression, type Job, type Permissions } from './workflow.ts';

/** The timeout of a trusted job. `ubuntu-slim` stops a job at 15 minutes. */
const TRUSTED_TIMEOUT_MINUTES = 15;

/** The scopes of every trusted job, which writes the log, answers on the item, and dispatches the next step. */
export const RUNTIME_SCOPES: Permissions = {
  actions: 'write',
  checks: 'read',
  contents: 'write',
  issues: 'write',
  'pull-requests': 'write',
  statuses: 'read',
};

/** The OIDC scope with which a job opens and closes a budget at the proxy. */
export function proxyScopes(policy: Policy): Permissions {
  return policy['gh-actions'].model_access === 'proxy' ? { 'id-token': 'write' } : {};
}

const ON_DEFAULT_BRANCH = "github.ref == format('refs/heads/{0}', github.event.repository.default_branch)";

/**
 * The condition that keeps a job to the default branch. A schedule always passes: it only runs there, and its payload
 * may not name the branch.
 */
export function defaultBranchGuard(isScheduled: boolean): string {
  return isScheduled ? `(github.event_name == 'schedule' || ${ON_DEFAULT_BRANCH})` : ON_DEFAULT_BRANCH;
}

/** The longest condition that stays on one line. A longer one has a line for each of its parts. */
const SHORT_CONDITION = 100;

function isShort(conditions: string[]): boolean {
  return conditions.join(' && ').length <= SHORT_CONDITION;
}

export function allOf(...conditions: string[]): string {
  return conditions.join(isShort(conditions) ? ' && ' : ' &&\n');
}

export function anyOf(...conditions: string[]): string {
  return isShort(conditions)
    ? `(${conditions.join(' || ')})`
    : `(\n${conditions.join(' ||\n').replace(/^/gm, '  ')}\n)`;
}

/** `does` is what the job writes besides. */
export function explainScopes(does: string, permissions: Permissions): string {
  const proxy = permissions['id-token'] ? ' OIDC is for the model proxy.' : '';
  return `It runs only the runtime, which writes the decision log, ${does}.${proxy}`;
}

/** A job that may hold write scopes, and so runs nothing but the runtime. */
export function trustedRunner(policy: Policy): Pick<Job, 'runs-on' | 'timeout-minutes'> {
  return { 'runs-on': policy['gh-actions'].runs_on.trusted, 'timeout-minutes': TRUSTED_TIMEOUT_MINUTES };
}

/** A trusted job that waits for GitHub's limit on requests, which lifts within an hour. A slim runner would end it sooner. */
export function patientRunner(policy: Policy): Pick<Job, 'runs-on' | 'timeout-minutes'> {
  const { trusted } = policy['gh-actions'].runs_on;
  return { 'runs-on': trusted === 'ubuntu-slim' ? 'ubuntu-latest' : trusted, 'timeout-minutes': 85 };
}

/** A job that runs a model, or code that a model wrote. */
export function untrustedRunner(
  policy: Policy,
  minutes: number,
): Pick<Job, 'runs-on' | 'timeout-minutes' | 'cache-mode'> {
  const { runs_on: runners, setup_steps: steps } = policy['gh-actions'];
  const restoresCache = steps.some(
    ({ uses = '', with: inputs = {} }) =>
      /^actions\/cache/.test(uses) ||
      Object.entries(inputs).some(([name, value]) => /cache$/.test(name) && String(value) !== 'false'),
  );
  return { 'runs-on': runners.work, 'timeout-minutes': minutes, 'cache-mode': restoresCache ? 'read' : 'none' };
}

/** Secrets come only through an environment, which can be closed to every branch but the default one. */
export function secretsFor(
  policy: Policy,
  names: readonly string[],
): { environment?: string; env?: Record<string, string> } {
  const environment = policy['gh-actions'].secrets_environment;
  if (environment === undefined) return {};
  return { environment, env: Object.fromEntries(names.map((name) => [name, expression(`secrets.${name}`)])) };
}
