import type { Micros } from '../money.ts';

/** Dollars for a million tokens, which is also millionths of a dollar for one. */
export interface Rates {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  cacheWriteHour: number;
}

export interface Price {
  /** In rising order, from 0. A whole call is billed by the last tier that its input exceeds. */
  tiers: [Tier, ...Tier[]];
  perRequest: Micros;
}

export interface Tier extends Rates {
  above: number;
}

/** Counts of tokens, no one of which is part of another. */
export type Tokens = Rates;

export const totalInput = (tokens: Tokens): number =>
  tokens.input + tokens.cacheRead + tokens.cacheWrite + tokens.cacheWriteHour;

/** Rounds up, after dropping the noise of binary fractions: 0.1 × 30 is 3, not 4. */
export const roundUp = (amount: number): Micros => Math.ceil(Math.round(amount * 1e4) / 1e4);

export function computeCost(price: Price, tokens: Tokens): Micros {
  const input = totalInput(tokens);
  const rates = price.tiers.findLast((tier) => input > tier.above) ?? price.tiers[0];
  return roundUp(
    price.perRequest +
      tokens.input * rates.input +
      tokens.output * rates.output +
      tokens.cacheRead * rates.cacheRead +
      tokens.cacheWrite * rates.cacheWrite +
      tokens.cacheWriteHour * rates.cacheWriteHour,
  );
}

/** The highest rates that a call with at most this much input can be billed at. */
export function worstRates(price: Price, inputTokens: number, hourCache: boolean): { input: number; output: number } {
  const worst = { input: 0, output: 0 };
  for (const tier of price.tiers) {
    if (tier.above >= inputTokens && tier.above > 0) break;
    worst.input = Math.max(
      worst.input,
      tier.input,
      tier.cacheRead,
      tier.cacheWrite,
      hourCache ? tier.cacheWriteHour : 0,
    );
    worst.output = Math.max(worst.output, tier.output);
  }
  return worst;
}
