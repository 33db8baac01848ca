import { calcPrice, findProvider, type ModelPrice } from '@pydantic/genai-prices';
import type { OwnPrice } from '../settings-json.ts';
import type { Price, Tier } from './price.ts';
import type { Provider } from './providers.ts';

export interface Listing {
  price: Price;
  contextWindow?: number | undefined;
  maxOutputTokens?: number | undefined;
}

// Anthropic's surcharges, assumed wherever a price leaves them out. A cache read is assumed to save nothing.
const CACHE_WRITE = 1.25;
const CACHE_WRITE_HOUR = 2;

const FREE: Listing = {
  price: { perRequest: 0, tiers: [{ above: 0, input: 0, output: 0, cacheRead: 0, cacheWrite: 0, cacheWriteHour: 0 }] },
};

function ownTier(above: number, rates: Omit<NonNullable<OwnPrice['long_context']>, 'above_tokens'>): Tier {
  const input = rates.input_usd_per_mtok;
  return {
    above,
    input,
    output: rates.output_usd_per_mtok,
    cacheRead: rates.cache_read_usd_per_mtok ?? input,
    cacheWrite: rates.cache_write_usd_per_mtok ?? input * CACHE_WRITE,
    cacheWriteHour: rates.cache_write_1h_usd_per_mtok ?? input * CACHE_WRITE_HOUR,
  };
}

export function ownListing(own: OwnPrice): Listing {
  const long = own.long_context ? [ownTier(own.long_context.above_tokens, own.long_context)] : [];
  return {
    price: { perRequest: 0, tiers: [ownTier(0, own), ...long] },
    contextWindow: own.context_window,
    maxOutputTokens: own.max_output_tokens,
  };
}

function publishedTier(above: number, prices: ModelPrice, providerId: string, surcharge: number): Tier {
  function rate(key: string): number | undefined {
    const value = prices[key];
    const listed =
      typeof value === 'object' ? (value.tiers.findLast((tier) => tier.start <= above)?.price ?? value.base) : value;
    return listed && listed * surcharge;
  }
  const input = rate('input_mtok') ?? 0;
  return {
    above,
    input,
    output: Math.max(rate('output_mtok') ?? 0, rate('output_reasoning_mtok') ?? 0),
    cacheRead: rate('cache_read_mtok') ?? input,
    // OpenAI charges for cache writes only on the models that list a price for them.
    cacheWrite: rate('cache_write_mtok') ?? input * (providerId === 'openai' ? 1 : CACHE_WRITE),
    cacheWriteHour: rate('cache_write_1h_mtok') ?? input * CACHE_WRITE_HOUR,
  };
}

/** The list price from @pydantic/genai-prices, whose data ships with it. */
function publishedListing(providerId: string, model: string, now: number, surcharge: number): Listing | undefined {
  // Require the exact provider. The library matches names loosely, and would lend one provider's prices to a similar
  // name.
  if (findProvider({ providerId })?.id !== providerId) return undefined;
  const found = calcPrice({}, model, { providerId, timestamp: new Date(now) });
  if (!found) return undefined;
  const prices = found.model_price;
  const isPriced = prices.input_mtok !== undefined && prices.output_mtok !== undefined;
  // An entry without token prices may be billed in some other way, so it is free only if its name says so.
  if (!isPriced && !model.endsWith(':free')) return undefined;

  const starts = Object.values(prices).flatMap((value) =>
    typeof value === 'object' ? value.tiers.map((tier) => tier.start) : [],
  );
  const tier = (above: number): Tier => publishedTier(above, prices, providerId, surcharge);
  const higher = [...new Set(starts)].sort((a, b) => a - b).map(tier);
  const perRequest = typeof prices.requests_kcount === 'number' ? prices.requests_kcount * 1000 : 0;
  return {
    price: { perRequest, tiers: [tier(0), ...higher] },
    contextWindow: found.model.context_window,
  };
}

/** `model` is named as that provider names it. */
export function listingAt(
  {
    name,
    free,
    priceList = name,
    surcharge,
    values,
  }: Pick<Provider, 'name' | 'free' | 'priceList' | 'surcharge' | 'values'>,
  model: string,
  now: number,
): Listing | undefined {
  return free ? FREE : publishedListing(priceList, model, now, surcharge?.(values) ?? 1);
}
