import type { ModelSettings } from '@open-autonomy/core';
import { POLICY_PATH } from '@open-autonomy/core';
import { COMPATIBLE, findKind, findProvider } from '@open-autonomy/providers';
import type { Settings } from '../settings.ts';
import type { Environment } from '../settings-reader.ts';
import { httpUrl, SettingsReader } from '../settings-reader.ts';
import type { Catalog } from './catalog.ts';
import { listSwitches } from './providers.ts';

/** A repository's policy may price and place its model only where the repository pays: in a guard, or locally. */

const FIXES: Record<string, (model: ModelSettings) => string> = {
  model_unpriced: ({ name }) =>
    `The model ${name} has no known price, so its cost cannot be capped. Add to ${POLICY_PATH}: \`model: { price: { input_usd_per_mtok: 3, output_usd_per_mtok: 15 } }\`, with its real prices.`,
  provider_not_configured(model) {
    const provider = findProvider(model);
    const kind = findKind(provider);
    return `The model ${model.name} needs ${kind && listSwitches(provider, kind)[0]}, which is not set.`;
  },
};

export function addPolicyModel({ providers, prices }: Settings, model: ModelSettings, env: Environment): void {
  const { name, price, base_url: baseUrl } = model;
  if (baseUrl !== undefined && !providers.some((provider) => provider.name === baseUrl)) {
    const read = new SettingsReader(env);
    const address = read.url('MODEL_ENDPOINT_BASE_URL') ?? httpUrl('model.base_url', baseUrl);
    const apiKey = read.secret('MODEL_ENDPOINT_API_KEY');
    providers.push({ ...COMPATIBLE, name: baseUrl, baseUrl: address, values: {}, apiKey });
  }
  if (price) prices.set(name, { ...price, ...(baseUrl !== undefined && { provider: baseUrl }) });
}

/** Why the model cannot be used, in words for the maintainer of the policy. */
export function explainObjection(catalog: Catalog, model: ModelSettings): string | undefined {
  // A model at its own address needs its own price. A list price says nothing of what another host charges.
  if (model.base_url !== undefined && !model.price) return FIXES.model_unpriced?.(model);
  const objection = catalog.objection(model.name);
  return objection && (FIXES[objection.code]?.(model) ?? objection.message);
}
