import type { ModelSettings } from '@open-autonomy/core';
import { findProvider, nameKey, POLICY_PATH } from '@open-autonomy/core';
import type { Settings } from '../settings.ts';
import type { Environment } from '../settings-reader.ts';
import { httpUrl, SettingsReader } from '../settings-reader.ts';
import type { Catalog } from './catalog.ts';
import { COMPATIBLE } from './providers.ts';

/** A repository's policy may price and place its model only where the repository pays: in a guard, or locally. */

const FIXES: Record<string, (model: ModelSettings) => string> = {
  model_unpriced: ({ name }) =>
    `The model ${name} has no known price, so its cost cannot be capped. Add to ${POLICY_PATH}: \`model: { price: { input_usd_per_mtok: 3, output_usd_per_mtok: 15 } }\`, with its real prices.`,
  provider_not_configured: (model) =>
    `The model ${model.name} needs ${nameKey(findProvider(model)) ?? 'OLLAMA_BASE_URL'}, which is not set.`,
};

export function addPolicyModel({ providers, prices }: Settings, model: ModelSettings, env: Environment): void {
  const { name, price, base_url: baseUrl } = model;
  if (baseUrl !== undefined && !providers.some((provider) => provider.name === baseUrl)) {
    const read = new SettingsReader(env);
    const address = read.url('MODEL_ENDPOINT_BASE_URL') ?? httpUrl('model.base_url', baseUrl);
    providers.push({ ...COMPATIBLE, name: baseUrl, baseUrl: address, apiKey: read.secret('MODEL_ENDPOINT_API_KEY') });
  }
  if (price) prices.set(name, { ...price, ...(baseUrl !== undefined && { provider: baseUrl }) });
}

/** Why the model cannot be used, in words for the maintainer of the policy. */
export function explainObjection(catalog: Catalog, model: ModelSettings): string | undefined {
  // A list price is its maker's, and says nothing of what another host charges.
  if (model.base_url !== undefined && !model.price) return FIXES.model_unpriced?.(model);
  const objection = catalog.objection(model.name);
  return objection && (FIXES[objection.code]?.(model) ?? objection.message);
}
