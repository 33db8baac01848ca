import { findKind, findProvider, nameKey, type ProviderName } from '@open-autonomy/providers';
import type { Agent, Profile } from '../profile/profile.ts';
import { holds } from '../profile/profile.ts';
import type { ModelSettings, Policy } from './policy.ts';
import { resolveModel } from './policy.ts';

/** What the jobs need in order to reach their models and registries. */

/** The agents that a model carries out. A script needs no model, and so no key. */
export function listModelAgents({ agents }: Profile): Agent[] {
  return agents.filter(({ kind, behavior }) => kind === 'agent' && behavior.kind === 'skill');
}

export function listModels({ profile, policy }: { profile: Profile; policy: Policy }): ModelSettings[] {
  const models = listModelAgents(profile).map(({ name }) => resolveModel(policy, name));
  return [...new Map(models.map((model) => [model.name, model])).values()];
}

/** The input of the preflight workflow that has it try the models. */
export const MODEL_TRIAL = 'try_models';

/** The secret that an agent's `work` job is given, if any. */
export function findModelSecret(policy: Policy, agent: Agent): string | undefined {
  if (policy['gh-actions'].model_access !== 'key' || agent.behavior.kind !== 'skill') return undefined;
  return nameKey(findProvider(resolveModel(policy, agent.name)));
}

export function listModelSecrets({ profile, policy }: { profile: Profile; policy: Policy }): string[] {
  return [...new Set(listModelAgents(profile).flatMap((agent) => findModelSecret(policy, agent) ?? []))];
}

/** The provider to which an agent's `work` job shows its identity, if any. */
export function findFederatedProvider(policy: Policy, agent: Agent): ProviderName | undefined {
  const provider = findProvider(resolveModel(policy, agent.name));
  return policy['gh-actions'].model_access === 'identity' && findKind(provider)?.federation ? provider : undefined;
}

export function listFederatedProviders({ profile, policy }: { profile: Profile; policy: Policy }): ProviderName[] {
  return [...new Set(listModelAgents(profile).flatMap((agent) => findFederatedProvider(policy, agent) ?? []))];
}

/** The secret that holds the key of `gh-actions.app_client_id`. */
export const APP_KEY_SECRET = 'AUTONOMY_APP_PRIVATE_KEY';

/** Whether its runs may install dependencies. */
export function readsRegistries(agent: Agent): boolean {
  return agent.behavior.kind === 'skill' || holds(agent, 'code:propose');
}

export function listRegistrySecrets({ sandbox }: Policy): string[] {
  return [...new Set(sandbox.registries.map(({ secret }) => secret))];
}
