import {
  type Agent,
  hasCheckJobs,
  POLICY_PATH,
  type Policy,
  type Profile,
  type SubstrateCompiler,
  type SubstrateOutput,
  type Trigger,
} from '@open-autonomy/core';
import { SERVED_EVENTS, unservedTypes } from './scheduler/events.ts';

function triggerGaps({ name }: Agent, trigger: Trigger): string[] {
  if (trigger.kind !== 'event') return [];
  if (!SERVED_EVENTS.includes(trigger.event))
    return [`The \`${trigger.event}\` trigger of ${name}, which only GitHub Actions fires.`];
  const types = unservedTypes(trigger);
  return types.length > 0
    ? [`The \`issues\` types ${types.join(', ')} of ${name}, which only GitHub Actions fires.`]
    : [];
}

function policyGaps({ codeHost }: Profile, policy: Policy): string[] {
  const { setup_steps: setup, acts_directly: direct } = policy['gh-actions'];
  const workflows = policy.ci.workflows.length + policy.merge.after_merge.length > 0;
  return [
    setup.length > 0 && '`gh-actions.setup_steps`: runs use the tools that this machine has.',
    direct.length > 0 && '`gh-actions.acts_directly`: no local run gets a token.',
    workflows && codeHost === 'local-git' && '`ci.workflows` and `merge.after_merge` need GitHub. Use `ci.commands`.',
  ].filter((gap) => gap !== false);
}

/** The scheduler reads the manifest, the policy and the skills, so this substrate adds no file of its own. */
export const localCompiler: SubstrateCompiler = {
  name: 'local',
  compile: (profile: Profile, policy: Policy): SubstrateOutput => ({
    files: [],
    findings: [],
    enforced: [
      'Capabilities, scopes, levels, protected paths and the merge gate, by the same code as on GitHub Actions.',
      `Timeouts, at most ${profile.maxConcurrent} runs at a time, and each run's budget, by the embedded proxy.`,
      ...(policy.sandbox.enabled
        ? ['Models and checks run in a sandbox, which reaches only sandbox.allow_hosts.']
        : []),
    ],
    notEnforced: [
      ...(policy.sandbox.enabled
        ? []
        : ['What a run can reach: `sandbox.enabled` is false, so it can read and write whatever you can.']),
      ...profile.agents.flatMap((agent) => agent.triggers.flatMap((trigger) => triggerGaps(agent, trigger))),
      ...policyGaps(profile, policy),
    ],
    nextSteps: [
      !hasCheckJobs(policy) && profile.agents.some(({ review }) => review) && `Set \`ci.commands\` in ${POLICY_PATH}.`,
      `Commit${profile.codeHost === 'github' ? ' and push' : ''} these files. Agents work from the default branch, never from your working tree.`,
      profile.agents.some(({ kind, behavior }) => kind === 'agent' && behavior.kind === 'skill') &&
        'Choose a model and give its key: `open-autonomy model setup`.',
      'Run `open-autonomy doctor`, then `open-autonomy start`.',
    ].filter((step) => step !== false),
  }),
};
