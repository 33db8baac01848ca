import type { WireName } from '@open-autonomy/providers';
import type { Route } from '../models/catalog.ts';
import type { Tokens } from '../models/price.ts';
import type { Refusal } from '../refusal.ts';
import type { Inspection } from './inspection.ts';
import { isJson, type Json } from './json.ts';

export interface Usage {
  tokens: Tokens;
  /** What a marketplace says that it charged, in dollars. */
  reportedUsd?: number | undefined;
  /** A surcharge that an account's own settings brought on. */
  factor?: number;
}

/** Follows one reply, and knows at any moment what can be said about its usage. */
export interface Meter {
  /** Takes the data of one server-sent event. False for an event that only the proxy asked for. */
  event(data: string): boolean;
  /** Takes a whole reply that was not streamed. */
  reply(body: Json): void;
  /** The usage so far, which is final if `complete`. Before that, it is given only if its input is known. */
  readonly usage: Usage | undefined;
  readonly complete: boolean;
}

export interface Demand {
  /** The caller's own output cap. */
  outputTokens: number | undefined;
  /** How many replies are generated, each up to the cap. */
  choices: number;
  /** The provider rejects a lower cap than this. */
  leastOutputTokens: number;
  /** The proxy asks for a usage event that the caller does not expect. */
  hidesUsage: boolean;
  /** The greatest factor that an account's own settings can put on the bill. */
  surcharge?: number;
}

/** What is particular to one request format. */
export interface Wire {
  name: WireName;
  /** The route's path, after the provider's `/v1`. */
  path: string;
  /** The caller's headers that go on to the provider. */
  passedHeaders: readonly string[];
  /** Refuses what cannot be bounded, and tells `inspection` of input that the body's size does not show. */
  inspect(body: Json, inspection: Inspection): Demand;
  /** The fields to set so that the provider keeps to the cap and reports its usage. */
  bounds(body: Json, outputTokens: number, route: Route): Json;
  meter(request: { hidesUsage: boolean; hourCache: boolean }): Meter;
  errorBody(refusal: Refusal): Json;
  /** The free route that counts input tokens, and the fields that it takes. */
  counting?: { path: string; fields: readonly string[] };
}

export function parseJson(text: string): Json | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isJson(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;
export const toCount = (value: unknown): number => (isCount(value) ? value : 0);

/** OpenRouter's `cost`. With the operator's own key there, the host's bill comes on top. */
export function reportedCost({ cost, is_byok, cost_details }: Json): number | undefined {
  if (typeof cost !== 'number' || cost < 0) return undefined;
  if (is_byok !== true) return cost;
  const upstream = isJson(cost_details) ? cost_details.upstream_inference_cost : undefined;
  return typeof upstream === 'number' && upstream >= 0 ? cost + upstream : undefined;
}
