import { findKind } from './list.ts';
import type { Identifier } from './provider.ts';

/** With `isFederated`, also those that the exchange of a job's token needs. They come first. */
export function listIdentifiers(provider: string, isFederated: boolean): Identifier[] {
  const { identifiers = [], federation } = findKind(provider) ?? {};
  return [...(isFederated ? (federation?.identifiers ?? []) : []), ...identifiers];
}

/** What is wrong with a value, if anything. It is not quoted, since a key may have been pasted by mistake. */
export function checkIdentifier({ name, about, example, form, usual }: Identifier, value: string): string | undefined {
  if (value === '' ? usual !== undefined : form.test(value)) return undefined;
  return `${name} ${value === '' ? 'is not set' : 'has the wrong form'}. It names ${about}, and looks like ${example}.`;
}
