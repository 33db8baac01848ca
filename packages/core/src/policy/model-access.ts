import type { Agent, Profile } from '../profile/profile.ts';
import { holds } from '../profile/profile.ts';
import type { ModelSettings, Policy } from './policy.ts';
import { resolveModel } from './policy.ts';

/** Which key a model needs. */

const KEY_NAMES = {
  anthropic: 'ANTHROPIC_API_KEY',
  openai: 'OPENAI_API_KEY',
  openrouter: 'OPENROUTER_API_KEY',
  ollama: undefined,
  endpoint: 'MODEL_ENDPOINT_API_KEY',
} as const;

export type ProviderName = keyof typeof KEY_NAMES;

export function findProvider({ name, base_url }: Pick<ModelSettings, 'name' | 'base_url'>): ProviderName {
  if (base_url !== undefined) return 'endpoint';
  if (name.startsWith('ollama/')) return 'ollama';
  if (name.includes('/')) return 'openrouter';
  return name.includes('claude') ? 'anthropic' : 'openai';
}

/** The variable, or the Actions secret, that holds a provider's key. Undefined for one that takes none. */
export function nameKey(provider: ProviderName): string | undefined {
  return KEY_NAMES[provider];
}

/** The agents that a model carries out. A script needs no model, and so no key. */
export function listModelAgents({ agents }: Profile): Agent[] {
  return agents.filter(({ kind, behavior }) => kind === 'agent' && behavior.kind === 'skill');
}

/** The secret that an agent's `work` job is given, if any. */
export function findModelSecret(policy: Policy, agent: Agent): string | undefined {
  if (policy['gh-actions'].model_access !== 'key' || agent.behavior.kind !== 'skill') return undefined;
  return nameKey(findProvider(resolveModel(policy, agent.name)));
}

export function listModelSecrets({ profile, policy }: { profile: Profile; policy: Policy }): string[] {
  return [...new Set(listModelAgents(profile).flatMap((agent) => findModelSecret(policy, agent) ?? []))];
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
