import {
  type Agent,
  describeBudgets,
  EVENTS,
  hasCheckJobs,
  holds,
  listFederatedProviders,
  POLICY_PATH,
  type Policy,
  type Profile,
  quoteList,
  type SubstrateOutput,
} from '@open-autonomy/core';

type Summary = Pick<SubstrateOutput, 'enforced' | 'notEnforced' | 'nextSteps'>;

function lines(...entries: (string | false)[]): string[] {
  return entries.filter((entry) => entry !== false);
}

function listNames(agents: readonly Agent[]): string {
  return quoteList(agents.map(({ name }) => name));
}

export function hasTriggerBy(route: string, { triggers }: Agent): boolean {
  return triggers.some((trigger) => trigger.kind === 'event' && EVENTS.get(trigger.event)?.route === route);
}

/** What code holds the agents to in this installation, what it does not, and what the maintainer does next. */
export function summarise(profile: Profile, policy: Policy): Summary {
  const agents = profile.agents.filter(({ kind }) => kind === 'agent');
  const usesModel = agents.some(({ behavior }) => behavior.kind === 'skill');
  const proposes = agents.some((agent) => holds(agent, 'code:propose'));
  const { acts_directly: direct, model_access: access, setup_steps: setupSteps } = policy['gh-actions'];
  const usesIdentity = listFederatedProviders({ profile, policy }).length > 0;
  const { level, max_develop_attempts: attempts, max_open_agent_prs: pulls } = policy.autonomy;
  const hasChecks = hasCheckJobs(policy) || policy.ci.workflows.length > 0;
  const swept = agents.filter((agent) => hasTriggerBy('sweep', agent));
  const commanded = agents.filter((agent) => hasTriggerBy('command', agent));
  const approver = level === 'auto-merge' ? '' : ", and a maintainer's approval";
  return {
    enforced: lines(
      `Agents${direct.length > 0 ? ` other than ${quoteList(direct)}` : ''} run with a read-only token. A separate job checks each result against the agent's capabilities.`,
      `The level is ${level}, with at most ${profile.maxConcurrent} runs at once.`,
      proposes && `A merge needs passing checks and another agent's review of that commit${approver}.`,
      proposes && `At most ${attempts} attempts for an issue, and ${pulls} open pull requests.`,
      usesModel && describeBudgets(profile, policy),
      policy.sandbox.enabled && 'Models and checks run in a sandbox, which reaches only sandbox.allow_hosts.',
    ),
    notEnforced: lines(
      !policy.sandbox.enabled && 'What models and checks can reach: `sandbox.enabled` is false.',
      proposes && !hasChecks && 'Your tests: ci.commands, ci.jobs and ci.workflows are empty.',
      direct.length > 0 && `What ${quoteList(direct)} can do directly with a write token.`,
      usesIdentity &&
        setupSteps.length > 0 &&
        "What gh-actions.setup_steps do with the job's identity. Actions lets every step ask for an OIDC token, which opens any cloud role that trusts your default branch.",
      commanded.length > 0 &&
        `The issue_comment triggers of ${listNames(commanded)}: only the command /agent <name> starts an agent.`,
      swept.length > 0 &&
        `The pull request triggers of ${listNames(swept)}: for a fork's pull request they wait for the sweep, up to ${policy['gh-actions'].sweep_hours} hours.`,
    ),
    nextSteps: lines(
      proposes && !hasChecks && `Put your test commands under ci.commands in ${POLICY_PATH}.`,
      'Commit these files, and push them to the default branch.',
      usesIdentity && 'Run open-autonomy provision, which prints the trust rule for your provider, and tries it.',
      usesModel && access === 'key' && "Run open-autonomy provision, which stores your provider's key as a secret.",
      usesModel &&
        access === 'proxy' &&
        'Set the repository variable MODEL_PROXY_URL to your model proxy (open-autonomy proxy serve).',
      proposes && 'In Settings > Actions > General, allow GitHub Actions to create pull requests.',
      'Run open-autonomy doctor, which checks the set-up.',
    ),
  };
}
