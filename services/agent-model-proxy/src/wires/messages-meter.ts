import type { Tokens } from '../models/price.ts';
import { isJson, type Json } from './json.ts';
import { isCount, type Meter, parseJson, reportedCost, toCount, type Usage } from './wire.ts';

/** Anthropic's surcharge for inference kept in the United States, which a workspace can have as its default. */
export const US_ONLY = 1.1;

function readTokens(usage: Json, hourCache: boolean): Tokens {
  const split = isJson(usage.cache_creation) ? usage.cache_creation : {};
  const [short, long] = [toCount(split.ephemeral_5m_input_tokens), toCount(split.ephemeral_1h_input_tokens)];
  // The split is sent only at the start. Writes since then count at the dearest rate that the request allows.
  const unsplit = Math.max(0, toCount(usage.cache_creation_input_tokens) - short - long);
  return {
    input: toCount(usage.input_tokens),
    output: toCount(usage.output_tokens),
    cacheRead: toCount(usage.cache_read_input_tokens),
    cacheWrite: short + (hourCache ? 0 : unsplit),
    cacheWriteHour: long + (hourCache ? unsplit : 0),
  };
}

export class MessagesMeter implements Meter {
  complete = false;
  readonly #counts: Json = {};
  readonly #hourCache: boolean;

  constructor(hourCache: boolean) {
    this.#hourCache = hourCache;
  }

  get usage(): Usage | undefined {
    const counts = this.#counts;
    if (!isCount(counts.input_tokens)) return undefined;
    const tokens = readTokens(counts, this.#hourCache);
    for (const iteration of Array.isArray(counts.iterations) ? counts.iterations : []) {
      // Add the tokens of compaction, which the totals leave out.
      if (!isJson(iteration) || iteration.type !== 'compaction') continue;
      const extra = readTokens(iteration, this.#hourCache);
      for (const kind of Object.keys(extra) as (keyof Tokens)[]) tokens[kind] += extra[kind];
    }
    return { tokens, reportedUsd: reportedCost(counts), factor: counts.inference_geo === 'us' ? US_ONLY : 1 };
  }

  event(data: string): boolean {
    const event = data.includes('"message_') ? parseJson(data) : undefined;
    if (event?.type === 'message_start' && isJson(event.message)) this.#merge(event.message.usage);
    if (event?.type === 'message_delta') {
      const hasOutput = this.#merge(event.usage);
      this.complete = hasOutput && isJson(event.delta) && event.delta.stop_reason != null;
    }
    return true;
  }

  reply(body: Json): void {
    this.complete = this.#merge(body.usage);
  }

  /** Takes in a usage, whose counts are cumulative, and null where unchanged. True if it gives the output tokens. */
  #merge(usage: unknown): boolean {
    if (!isJson(usage)) return false;
    for (const [name, value] of Object.entries(usage)) {
      const earlier = this.#counts[name];
      if (value !== null && !(value === 0 && isCount(earlier))) this.#counts[name] = value;
    }
    return isCount(usage.output_tokens);
  }
}
