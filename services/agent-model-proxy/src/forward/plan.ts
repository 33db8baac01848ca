import type { Quote } from '../ledger/allowance.ts';
import type { Catalog, Route } from '../models/catalog.ts';
import { computeCost, roundUp, totalInput, worstRates } from '../models/price.ts';
import type { Micros } from '../money.ts';
import { quoted, Refusal } from '../refusal.ts';
import { Inspection, malformed, unbounded } from '../wires/inspection.ts';
import type { Json } from '../wires/json.ts';
import type { Demand, Meter, Wire } from '../wires/wire.ts';

/** An upper bound, in tokens, for the provider's own framing of a request. */
const FRAMING = 200;
/** A reply cut shorter than this is of no use to an agent. */
const LEAST_USEFUL_TOKENS = 4096;

/**
 * The output cap for a caller who sets none. Providers reject a cap above the model's own, and small models have small
 * ones.
 */
function defaultOutputTokens({ maxOutputTokens, contextWindow = 128_000 }: Route): number {
  return maxOutputTokens ?? (contextWindow >= 200_000 ? 32_000 : contextWindow >= 128_000 ? 16_384 : 4096);
}

export function routeFor(json: Json, wire: Wire, models: string[], catalog: Catalog): Route {
  const { model } = json;
  if (typeof model !== 'string') throw malformed('model', "a model's name");
  if (!models.includes(model)) {
    const message = `This run may use ${models.join(', ')}, and not ${quoted(model)}. Set the agent's model in the policy.`;
    throw new Refusal(403, 'model_not_allowed', message);
  }
  return catalog.route(model, wire.name);
}

/** Beside the JSON: its size in bytes, the `anthropic-beta` header, and the operator's MODEL_PROXY_ALLOW_FIELDS. */
interface Circumstances {
  size: number;
  betas: string;
  vouched: ReadonlySet<string>;
}

/** One call before it is sent: the most that it can cost, and the request that holds the provider to that. */
export class Plan {
  readonly wire: Wire;
  readonly route: Route;
  readonly demand: Demand;
  readonly hourCache: boolean;
  /**
   * An upper bound on the input tokens. No token is shorter than a byte, so the body's size bounds those of its text.
   */
  inputTokens: number;
  /** The tokens that no byte of the body stands for. A document can have any number. */
  readonly #unseenTokens: number;

  constructor(wire: Wire, route: Route, json: Json, { size, betas, vouched }: Circumstances) {
    if (json.stream != null && typeof json.stream !== 'boolean') throw malformed('stream', 'true or false');
    const inspection = new Inspection(vouched);
    this.wire = wire;
    this.route = route;
    this.demand = wire.inspect(json, inspection);
    this.hourCache = inspection.hourCache;
    this.inputTokens = size - inspection.imageBytes + inspection.extraTokens + FRAMING;
    this.#unseenTokens = inspection.document === undefined ? inspection.extraTokens + FRAMING : Infinity;
    if (inspection.document === undefined) return;
    if (route.contextWindow === undefined && !route.provider.free) {
      const reason =
        "is a document, which only the model's context window bounds. The proxy's operator can give context_window in MODEL_PRICES_JSON";
      throw unbounded(inspection.document, reason);
    }
    this.inputTokens = Math.max(this.inputTokens, route.contextWindow ?? 0, betas.includes('context-1m') ? 1e6 : 0);
  }

  /** Takes a better bound on the tokens of the body's text. */
  boundText(tokens: number): void {
    this.inputTokens = Math.min(this.inputTokens, tokens + this.#unseenTokens);
  }

  quote(): Quote {
    const { price, maxOutputTokens = Infinity } = this.route;
    const { outputTokens, choices, leastOutputTokens, surcharge = 1 } = this.demand;
    const rates = worstRates(price, this.inputTokens, this.hourCache);
    const fixed = price.perRequest + this.inputTokens * rates.input;
    const wantedTokens = Math.min(outputTokens ?? defaultOutputTokens(this.route), maxOutputTokens);
    return {
      wantedTokens,
      leastTokens: Math.min(wantedTokens, Math.max(leastOutputTokens, LEAST_USEFUL_TOKENS)),
      cost: (tokens) => roundUp(roundUp(fixed + tokens * choices * rates.output) * surcharge),
    };
  }

  /** The fields to set in the caller's request. */
  changes(json: Json, outputTokens: number): Json {
    const { model, provider, price } = this.route;
    const changes: Json = { model, ...this.wire.bounds(json, outputTokens, this.route) };
    if (provider.marketplace) {
      const rates = worstRates(price, this.inputTokens, this.hourCache);
      changes.provider = { max_price: { prompt: rates.input, completion: rates.output } };
    }
    return changes;
  }

  /** The cost of a stream that the provider ended with an error. It generated no more than it had sent. */
  costOfFailure({ usage }: Meter, streamedBytes: number, reserved: Micros): Micros {
    const streamed = Math.max(streamedBytes, usage?.tokens.output ?? 0);
    if (!usage) return streamed === 0 ? 0 : Math.min(reserved, this.quote().cost(streamed));
    const cost = computeCost(this.route.price, { ...usage.tokens, output: streamed }) * (usage.factor ?? 1);
    return Math.min(reserved, roundUp(cost));
  }

  /**
   * The cost to book, which is exact if the usage is complete. Otherwise the provider may have gone on to the cap, and
   * that is what is booked.
   */
  cost(meter: Meter, outputTokens: number, reserved: Micros): { cost: Micros; exact: boolean } {
    const { usage, complete } = meter;
    // Treat a usage of zero as unknown, because some hosts fill one that they do not know with zeros.
    if (!usage || totalInput(usage.tokens) + (complete ? usage.tokens.output : 0) === 0)
      return { cost: reserved, exact: false };
    const { price, provider } = this.route;
    if (provider.marketplace && !complete) return { cost: reserved, exact: false };
    if (provider.marketplace && usage.reportedUsd !== undefined)
      return { cost: roundUp(usage.reportedUsd * 1e6), exact: true };
    const output = complete ? usage.tokens.output : Math.max(usage.tokens.output, outputTokens * this.demand.choices);
    return { cost: roundUp(computeCost(price, { ...usage.tokens, output }) * (usage.factor ?? 1)), exact: complete };
  }
}
