import { UserError, type Variables } from '@open-autonomy/core';
import { checkIdentifier, type Identifier, tidyIdentifier } from '@open-autonomy/providers';
import { askPerson } from '../terminal/questions.ts';

/**
 * Asks for an identifier until the answer has the right form. Without a terminal it gives `known`, which may be
 * nothing.
 */
export async function askForIdentifier(identifier: Identifier, known: string | undefined): Promise<string> {
  const { name, about, example, usual } = identifier;
  if (!process.stdin.isTTY) return known ?? '';
  const enter = known || usual;
  const hint = enter ? `Enter for ${enter}` : `such as ${example}${usual === '' ? '; Enter for none' : ''}`;
  for (;;) {
    const answer = (await askPerson(`${name}: ${about} (${hint}) `)) || (known ?? '');
    const fault = checkIdentifier(identifier, answer);
    if (!fault) return tidyIdentifier(identifier, answer);
    console.error(fault);
  }
}

/** The identifiers that this machine's variables hold. Throws for one with the wrong form. */
export function findKnownIdentifiers(identifiers: Identifier[], machine: Variables): Record<string, string> {
  const entries = identifiers.flatMap((identifier) => {
    const value = tidyIdentifier(identifier, machine[identifier.name]);
    const fault = value && checkIdentifier(identifier, value);
    if (fault) throw new UserError(`${fault} Nothing was changed.`);
    return value ? [[identifier.name, value]] : [];
  });
  return Object.fromEntries(entries);
}
