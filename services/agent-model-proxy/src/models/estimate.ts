import type { ModelSettings } from '@open-autonomy/core';
import { findKind, findProvider } from '@open-autonomy/providers';
import { listingAt, ownListing } from './listings.ts';
import type { Tokens } from './price.ts';

/** What a run of many calls costs, each below any dearer tier. Undefined for a model without a price. */
export function estimateUsd(model: ModelSettings, tokens: Partial<Tokens>): number | undefined {
  const provider = findProvider(model);
  const kind = findKind(provider);
  const given = model.name.replace(`${provider}/`, '');
  const values = Object.fromEntries((kind?.identifiers ?? []).map(({ name, usual = '' }) => [name, usual]));
  const listed = kind && listingAt({ ...kind, name: provider, values }, kind.nameModel?.(given) ?? given, Date.now());
  const rates = (model.price ? ownListing(model.price) : listed)?.price.tiers[0];
  const counts = Object.entries(tokens) as [keyof Tokens, number][];
  return rates && counts.reduce((micros, [name, count]) => micros + count * rates[name], 0) / 1e6;
}
