import { randomBytes } from 'node:crypto';
import type { ModelScript } from '../model/script.ts';
import { type ScriptedModelOptions, startScriptedModel } from '../model/server.ts';
import type { ModelRun } from '../model/stage.ts';

const PROVIDER_SETTING = /^(ANTHROPIC|OPENAI|OPENROUTER|OLLAMA)_(API_KEY|BASE_URL|COUNTS_TOKENS)$|^MODEL_PRICES_JSON$/;

export interface RealModel {
  name: string;
  /** An OpenAI-compatible API, with its `/v1`. */
  endpoint?: string | undefined;
  /** Dollars for a million tokens. */
  price?: { input: number; output: number } | undefined;
  /** Where the providers' keys and addresses are read. */
  env: Record<string, string | undefined>;
}

/** What stands behind the proxy. */
export interface Provider {
  /** Settings for the proxy. */
  env: Record<string, string>;
  /** Undefined for a real model, whose calls only the proxy sees. */
  runs: ModelRun[] | undefined;
  close(): Promise<void>;
}

export async function scriptedProvider(script: ModelScript, options: ScriptedModelOptions): Promise<Provider> {
  const { url, runs, close } = await startScriptedModel(script, options);
  const key = (): string => `scripted-${randomBytes(18).toString('hex')}`;
  const env = {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: key(),
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_API_KEY: key(),
    OPENROUTER_BASE_URL: `${url}/v1`,
    OPENROUTER_API_KEY: key(),
    OLLAMA_BASE_URL: `${url}/v1`,
    MODEL_ENDPOINT_BASE_URL: `${url}/v1`,
    MODEL_ENDPOINT_API_KEY: key(),
  };
  return { env, runs, close };
}

export function realProvider({ name, endpoint, price, env: given }: RealModel): Provider {
  const settings = Object.entries(given).filter(([key, value]) => PROVIDER_SETTING.test(key) && value);
  // A key that is meant for a provider must not go to another address.
  const env: Record<string, string> = Object.fromEntries(endpoint === undefined ? (settings as string[][]) : []);
  if (endpoint !== undefined) {
    const key = given.MODEL_ENDPOINT_API_KEY;
    if (key) env.MODEL_ENDPOINT_API_KEY = key;
    const provider = { base_url: endpoint, api_key_env: key ? 'MODEL_ENDPOINT_API_KEY' : undefined };
    env.MODEL_PROVIDERS_JSON = JSON.stringify({ endpoint: provider });
  }
  if (price) {
    const rates = { input_usd_per_mtok: price.input, output_usd_per_mtok: price.output };
    env.MODEL_PRICES_JSON = JSON.stringify({ [name]: { ...rates, provider: endpoint && 'endpoint' } });
  }
  return { env, runs: undefined, close: async () => {} };
}
