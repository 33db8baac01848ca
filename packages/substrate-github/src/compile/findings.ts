import {
  type Agent,
  EVENTS,
  type Finding,
  findAgent,
  listModelAgents,
  listModels,
  type Policy,
  type Profile,
  quote,
  quoteList,
  resolveModel,
} from '@open-autonomy/core';
import { findKind, findProvider, isCloud } from '@open-autonomy/providers';
import { directScopes } from './agent-workflow.ts';

function unservedTriggers({ name, triggers }: Agent): Finding[] {
  return triggers.flatMap((trigger, index): Finding[] => {
    if (trigger.kind !== 'event' || EVENTS.get(trigger.event)?.route !== 'none') return [];
    const message = `${quote(trigger.event)} will not start ${quote(name)}, because what it runs need not come from the default branch`;
    const hint = `dispatch ${quote(`${name}.yml`)} from a workflow of your own, or use a cron`;
    return [{ rule: 'event', severity: 'warning', message, hint, path: ['agents', name, 'triggers', index, 'event'] }];
  });
}

function actsDirectly(profile: Profile, policy: Policy): Finding[] {
  return policy['gh-actions'].acts_directly.map((name, index) => {
    const agent = findAgent(profile, name);
    const scopes = agent?.kind === 'agent' ? Object.keys(directScopes(agent, policy)) : [];
    const place = { rule: 'acts-directly', severity: 'warning', path: ['gh-actions', 'acts_directly', index] } as const;
    if (scopes.length === 0)
      return {
        ...place,
        message: `this gives ${quote(name)} nothing`,
        hint: 'it covers only the `tasks:*` and `agent:*` capabilities of an agent with a workflow',
      };
    const lost = scopes.includes('actions')
      ? 'remove hold labels, and start or cancel any workflow'
      : 'remove hold labels, and edit any issue or comment';
    const message = `the model of ${quote(name)} gets write access to ${quoteList(scopes)}, so it can ${lost}`;
    return {
      ...place,
      message,
      hint: 'levels, scopes and effect limits do not bind what it does itself, and the log does not record it',
    };
  });
}

const OUR_STEP_IDS = ['work', 'verify'];

function setupSteps(policy: Policy): Finding[] {
  const taken = new Set(OUR_STEP_IDS);
  return policy['gh-actions'].setup_steps.flatMap(({ id }, index): Finding[] => {
    if (typeof id !== 'string') return [];
    const isTaken = taken.has(id.toLowerCase());
    taken.add(id.toLowerCase());
    return isTaken
      ? [
          {
            rule: 'setup-step',
            message: `another step has the id ${quote(id)}`,
            path: ['gh-actions', 'setup_steps', index, 'id'],
          },
        ]
      : [];
  });
}

function surfaces(policy: Policy): Finding[] {
  if (policy.human.surfaces.length === 0 || policy['gh-actions'].secrets_environment !== undefined) return [];
  const hint = 'name the environment that holds their secrets in `gh-actions.secrets_environment`';
  return [
    {
      rule: 'policy',
      severity: 'warning',
      message: 'no job has the secrets that these surfaces need',
      hint,
      path: ['human', 'surfaces'],
    },
  ];
}

/** Reports settings that would let a model's code run outside the sandbox while the job holds a credential. */
function credentialInJob({ sandbox, 'gh-actions': actions }: Policy): Finding[] {
  const { model_access: access } = actions;
  if (access === 'proxy' && sandbox.registries.length === 0) return [];
  const [secret, hint] =
    access === 'proxy'
      ? ['the token that `sandbox.registries`', 'or take the registries out']
      : [
          `the ${access === 'key' ? 'key' : 'OIDC token'} that \`gh-actions.model_access: ${access}\``,
          'or set `gh-actions.model_access: proxy`, which keeps it out of the job',
        ];
  const off: Finding = {
    rule: 'policy',
    message: `without the sandbox, a model could read ${secret} puts in its job`,
    hint: `remove this line, ${hint}`,
    path: ['sandbox', 'enabled'],
  };
  const local = actions.setup_steps.flatMap(({ uses }, index): Finding[] =>
    String(uses).startsWith('./')
      ? [
          {
            rule: 'setup-step',
            message: 'a model could rewrite this action, whose last step runs after it and outside the sandbox',
            hint: `write its steps out here, ${hint}`,
            path: ['gh-actions', 'setup_steps', index, 'uses'],
          },
        ]
      : [],
  );
  return [...(sandbox.enabled ? [] : [off]), ...local];
}

/** Reports models that `model_access` cannot reach: a cloud takes no key, and a marketplace no identity. */
function unreachableModels(profile: Profile, policy: Policy): Finding[] {
  const { model_access: access } = policy['gh-actions'];
  return listModels({ profile, policy }).flatMap(({ name, base_url }): Finding[] => {
    const kind = findKind(findProvider({ name, base_url }));
    const isReached = access === 'proxy' || kind?.free || (access === 'key' ? kind?.keyHeader : kind?.federation);
    if (!kind || isReached) return [];
    return [
      {
        rule: 'policy',
        message: `${quote(name)} is a model of ${kind.title}, which cannot be reached with ${access === 'key' ? 'a key' : "a job's identity"}`,
        hint: `set \`gh-actions.model_access\` to \`${access === 'key' ? 'identity' : 'key'}\` or \`proxy\`, or choose another model${kind.marketplace ? ". A cloud's models start with `bedrock/`, `vertex/` or `foundry/`, and Anthropic's and OpenAI's with no such word" : ''}`,
        path: ['gh-actions', 'model_access'],
      },
    ];
  });
}

/**
 * Reports a cloud's model whose format its harness does not speak. A cloud serves each model in its maker's format, and
 * nothing translates.
 */
function mismatchedModels(profile: Profile, policy: Policy): Finding[] {
  const faults = listModelAgents(profile).flatMap(({ name: agent }) => {
    const { name, harness, base_url } = resolveModel(policy, agent);
    const provider = findProvider({ name, base_url });
    const [kind, own] = [findKind(provider), name.slice(provider.length + 1)];
    if (!kind || !isCloud(provider)) return [];
    const [isClaude, isGpt] = [/claude/i.test(own), /gpt-/i.test(own)];
    if (!own || (!kind.wires.includes('chat') && !isClaude))
      return `${quote(name)} is no model that is reached at ${kind.title}, as ${quote(kind.usualModel)} is`;
    const isMismatched = (harness === 'claude-code' && isGpt) || (harness === 'codex' && isClaude);
    return isMismatched ? `the harness ${quote(harness)} cannot drive ${quote(name)}` : [];
  });
  const hint = 'run `open-autonomy model setup`, which chooses a model and a harness that fit';
  return [...new Set(faults)].map((message) => ({ rule: 'policy', message, hint, path: ['model'] }));
}

function appKey({ 'gh-actions': actions }: Policy): Finding[] {
  if (actions.app_client_id === undefined || actions.secrets_environment !== undefined) return [];
  const message = "outside an environment, a workflow on any branch could read the App's key";
  return [
    {
      rule: 'policy',
      message,
      hint: 'name one in `gh-actions.secrets_environment`',
      path: ['gh-actions', 'app_client_id'],
    },
  ];
}

/** What is valid in general, but does not hold on GitHub Actions. */
export function substrateFindings(profile: Profile, policy: Policy): Finding[] {
  return [
    ...profile.agents.flatMap(unservedTriggers),
    ...actsDirectly(profile, policy),
    ...setupSteps(policy),
    ...surfaces(policy),
    ...credentialInJob(policy),
    ...unreachableModels(profile, policy),
    ...mismatchedModels(profile, policy),
    ...appKey(policy),
  ];
}
