import type { Agent, CapabilityName, Policy } from '@open-autonomy/core';
import {
  findFederatedProvider,
  findModelSecret,
  holds,
  listDeveloperServices,
  readsRegistries,
} from '@open-autonomy/core';
import { agentTriggers, runName } from './agent-triggers.ts';
import { recordingJobs } from './recording-jobs.ts';
import { resumeJob } from './resume-job.ts';
import { registryTokens, serviceContainers, serviceInputs } from './sandbox-needs.ts';
import { checkoutRuntime, HANDOVER_OUTPUTS, prepareWorkspace, runtime, trialUpload, upload } from './steps.ts';
import {
  allOf,
  defaultBranchGuard,
  explainScopes,
  proxyScopes,
  RUNTIME_SCOPES,
  trustedRunner,
  untrustedRunner,
} from './trust.ts';
import { agentWorkflowVariables } from './variables.ts';
import { expression, type Permissions, type Workflow } from './workflow.ts';

/** The minutes that a job gets beyond its agent's timeout, to set up and to upload what happened. */
const SPARE_MINUTES = 20;
const GITHUB_JOB_MINUTES = 360;

const READ_SCOPES: Permissions = {
  actions: 'read',
  checks: 'read',
  contents: 'read',
  issues: 'read',
  'pull-requests': 'read',
  statuses: 'read',
};

const DIRECT_SCOPES: Partial<Record<CapabilityName, Permissions>> = {
  'tasks:author': { issues: 'write' },
  'tasks:converse': { issues: 'write', 'pull-requests': 'write' },
  'agent:launch': { actions: 'write' },
  'agent:update': { actions: 'write' },
  'agent:cancel': { actions: 'write' },
};

/** The write scopes of the agent's own job. It has none, unless `acts_directly` names it. */
export function directScopes(agent: Agent, policy: Policy): Permissions {
  if (!policy['gh-actions'].acts_directly.includes(agent.name)) return {};
  return Object.assign({}, ...agent.capabilities.map(({ name }) => DIRECT_SCOPES[name]));
}

/** Whether an agent runs the repository's code. A reviewer and a triager do too, since they try things on a copy. */
function runsCode(agent: Agent): boolean {
  return (['code:propose', 'code:review', 'agent:launch'] as const).some((name) => holds(agent, name));
}

function explainWorkScopes(direct: Permissions, usesIdentity: boolean): string {
  const why =
    Object.keys(direct).length > 0
      ? 'The agent runs here. It may write only because `gh-actions.acts_directly` names it.'
      : 'The agent runs here, so this job may only read.';
  return usesIdentity ? `${why} OIDC is for the model's provider, and is out of the sandbox's reach.` : why;
}

export function agentWorkflow(agent: Agent, policy: Policy): Workflow {
  const on = agentTriggers(agent);
  const guard = defaultBranchGuard('schedule' in on);
  const fromAdmit = (output: string): string => expression(`needs.admit.outputs.${output}`);
  const isAdmitted = "needs.admit.outputs.admitted == 'true'";
  const inputs = { agent: agent.name, admission: fromAdmit('admission') };
  const direct = directScopes(agent, policy);
  const isMetered = agent.behavior.kind === 'skill';
  const usesProxy = isMetered && policy['gh-actions'].model_access === 'proxy';
  const usesIdentity = isMetered && findFederatedProvider(policy, agent) !== undefined;
  const secret = findModelSecret(policy, agent);
  const access: Record<string, string> = {
    ...(usesProxy && { ticket: fromAdmit('ticket') }),
    ...(secret && { model_key: expression(`secrets.${secret}`), model_key_name: secret }),
  };
  const services = isMetered && runsCode(agent) ? listDeveloperServices(policy) : [];
  const permissions: Permissions = {
    ...RUNTIME_SCOPES,
    ...(usesProxy && proxyScopes(policy)),
  };
  return {
    name: agent.name,
    'run-name': runName(agent),
    on,
    variables: agentWorkflowVariables(agent, policy),
    jobs: {
      admit: {
        if: guard,
        ...trustedRunner(policy),
        permissions,
        why: explainScopes('answers on the item, and starts other runs', permissions),
        outputs: Object.fromEntries(
          ['admitted', 'admission', 'limited', ...(usesProxy ? ['ticket'] : [])].map((name) => [
            name,
            expression(`steps.admit.outputs.${name}`),
          ]),
        ),
        steps: [checkoutRuntime(), runtime('admit', { agent: agent.name })],
      },
      work: {
        needs: 'admit',
        if: Object.keys(direct).length > 0 ? allOf(isAdmitted, guard) : isAdmitted,
        ...untrustedRunner(policy, Math.min(agent.timeoutMinutes + SPARE_MINUTES, GITHUB_JOB_MINUTES)),
        permissions: { ...READ_SCOPES, ...direct, ...(usesIdentity && { 'id-token': 'write' }) },
        why: explainWorkScopes(direct, usesIdentity),
        ...serviceContainers(services),
        outputs: {
          ...HANDOVER_OUTPUTS,
          started: expression('steps.work.outcome'),
          ...(isMetered && { trial: expression('steps.trial.outcome') }),
        },
        steps: [
          ...prepareWorkspace(policy),
          ...(isMetered ? [trialUpload()] : []),
          runtime(
            'work',
            { ...inputs, ...access, ...serviceInputs(services) },
            readsRegistries(agent) ? registryTokens(policy) : undefined,
          ),
          upload('work', 'always()'),
        ],
      },
      ...recordingJobs(policy, {
        step: 'apply',
        needs: ['admit', 'work'],
        handover: 'work',
        if: allOf('always()', isAdmitted, guard),
        permissions,
        why: explainScopes('publishes what the gates allow, and starts the next run', permissions),
        inputs,
      }),
      resume: resumeJob(policy, 'admit', "needs.admit.outputs.admitted != 'true'", guard),
    },
  };
}
