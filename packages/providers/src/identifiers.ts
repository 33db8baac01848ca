import { findKind } from './list.ts';
import type { Identifier } from './provider.ts';

/** A provider's identifiers. With `isFederated`, those that the exchange of a job's token needs come first. */
export function listIdentifiers(provider: string, isFederated: boolean): Identifier[] {
  const { identifiers = [], federation } = findKind(provider) ?? {};
  return [...(isFederated ? (federation?.identifiers ?? []) : []), ...identifiers];
}

/** A value as people copy it, in the form that is used. Empty for none. */
export function tidyIdentifier({ form, around }: Identifier, given = ''): string {
  const bare = given.trim().replace(/^(["'`])(.*)\1$/, '$2');
  const value = around ? bare.replace(around, '') : bare;
  return !form.test(value) && form.test(value.toLowerCase()) ? value.toLowerCase() : value;
}

/** What is wrong with a value, if anything. It is not quoted, since a key may have been pasted by mistake. */
export function checkIdentifier(identifier: Identifier, given: string | undefined): string | undefined {
  const { name, about, example, form, usual } = identifier;
  const value = tidyIdentifier(identifier, given);
  if (value === '' ? usual !== undefined : form.test(value)) return undefined;
  return `${name} ${value === '' ? 'is not set' : 'has the wrong form'}. Give ${about}, such as ${example}.`;
}
