/** The part of `provision` that is for `model_access: identity`. */

import { type Installation, listFederatedProviders, type Variables } from '@open-autonomy/core';
import { withSavedKeys } from '@open-autonomy/engine/saved-keys';
import { checkIdentifier, listIdentifiers, type ProviderName } from '@open-autonomy/providers';
import { askForIdentifier, findKnownIdentifiers } from './identifiers.ts';

/** The providers whose identifiers the repository lacks, or all of them when those are to be replaced. */
export function listUnknownProviders(installation: Installation, stored: Variables, replace: boolean): ProviderName[] {
  return listFederatedProviders(installation).filter(
    (provider) =>
      replace || listIdentifiers(provider, true).some((one) => checkIdentifier(one, stored[one.name]?.trim() ?? '')),
  );
}

export function readIdentifiers(providers: ProviderName[]): Record<string, string> {
  const identifiers = providers.flatMap((provider) => listIdentifiers(provider, true));
  return findKnownIdentifiers(identifiers, withSavedKeys(process.env));
}

/** `known` are the values that the repository or this machine has. */
export async function askForIdentity(
  provider: ProviderName,
  known: Variables,
  asks: boolean,
): Promise<{ values: Record<string, string>; manual: string[] }> {
  const values: Record<string, string> = {};
  const lacking: string[] = [];
  for (const identifier of listIdentifiers(provider, true)) {
    const present = known[identifier.name]?.trim();
    const value = asks ? await askForIdentifier(identifier, present) : (present ?? '');
    if (checkIdentifier(identifier, value)) lacking.push(identifier.name);
    else if (value) values[identifier.name] = value;
  }
  const step = `Set up the trust rule above. Then run this again in a terminal, or with ${lacking.join(', ')} set.`;
  return { values, manual: lacking.length > 0 ? [step] : [] };
}
