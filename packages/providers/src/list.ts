import { anthropic } from './anthropic.ts';
import { bedrock } from './bedrock.ts';
import { foundry } from './foundry.ts';
import { openai } from './openai.ts';
import { type ProviderKind, WIRE_NAMES } from './provider.ts';
import { vertex } from './vertex.ts';

/** Any API that is compatible with OpenAI's. */
export const COMPATIBLE = {
  wires: ['chat', 'responses'],
  keyHeader: 'authorization',
  chatCapField: 'max_tokens',
} as const;

const openrouter: ProviderKind = {
  ...COMPATIBLE,
  title: 'OpenRouter',
  baseUrl: () => 'https://openrouter.ai/api/v1',
  wires: WIRE_NAMES,
  marketplace: true,
};

const ollama: ProviderKind = {
  ...COMPATIBLE,
  title: 'Ollama',
  baseUrl: () => 'http://127.0.0.1:11434/v1',
  wires: WIRE_NAMES,
  free: true,
};

/**
 * The providers. Each one's variables start with its name. A model that names no provider goes to the first that has a
 * price for it.
 */
export const PROVIDERS = { anthropic, openai, bedrock, vertex, foundry, openrouter, ollama };

/** An `endpoint` is the address that a policy gives. */
export type ProviderName = keyof typeof PROVIDERS | 'endpoint';

/** The providers that accept a job's identity. */
export const FEDERATED = Object.entries(PROVIDERS).flatMap(([name, { federation }]) =>
  federation ? (name as ProviderName) : [],
);

export function findKind(name: string): ProviderKind | undefined {
  return Object.entries(PROVIDERS).find(([known]) => known === name)?.[1];
}

export function isCloud(name: string): boolean {
  const kind = findKind(name);
  return kind !== undefined && kind.keyHeader === undefined;
}

export function findProvider({ name, base_url }: { name: string; base_url?: string | undefined }): ProviderName {
  if (base_url !== undefined) return 'endpoint';
  const [prefix = '', rest] = name.split('/');
  if (rest === undefined) return name.includes('claude') ? 'anthropic' : 'openai';
  return isCloud(prefix) || findKind(prefix)?.free ? (prefix as ProviderName) : 'openrouter';
}

/** The variable, or the Actions secret, that holds a provider's key. Undefined for one that takes none. */
export function nameKey(provider: ProviderName): string | undefined {
  if (provider === 'endpoint') return 'MODEL_ENDPOINT_API_KEY';
  return isCloud(provider) || PROVIDERS[provider].free ? undefined : `${provider.toUpperCase()}_API_KEY`;
}
