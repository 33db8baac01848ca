/** Gets the providers' keys for `model_access: key`, and tries each before it is stored. */

import { type Installation, listModels, UserError, type Variables } from '@open-autonomy/core';
import { withSavedKeys } from '@open-autonomy/engine/saved-keys';
import { listIdentifiers } from '@open-autonomy/providers';
import { tryKey } from '@open-autonomy/setup/provision/model-secrets';
import { askForSecret } from '../terminal/questions.ts';
import { askForIdentifier, findKnownIdentifiers } from './identifiers.ts';

export interface GivenKeys {
  /** A key that nobody gave is left out. */
  keys: Map<string, string>;
  /** The variables that the keys need, and that the repository lacks. */
  identifiers: Record<string, string>;
}

/** `stored` are the repository's variables, with which a job will call. */
export async function askForKeys(
  names: string[],
  installation: Installation,
  stored: Variables,
  tries: boolean,
): Promise<GivenKeys> {
  const machine = withSavedKeys(
    process.env,
    listModels(installation).find(({ base_url }) => base_url),
  );
  const given: GivenKeys = { keys: new Map(), identifiers: {} };
  for (const name of names) {
    const key = (await askForSecret(name, machine[name])).trim();
    if (/[^\x21-\x7e]/.test(key)) throw new UserError(`${name} must be one word of plain ASCII. Nothing was changed.`);
    if (!key) continue;
    const prefix = name.replace(/_API_KEY$/, '');
    const all = listIdentifiers(prefix.toLowerCase(), false);
    Object.assign(given.identifiers, findKnownIdentifiers(all, machine));
    const address = `${prefix}_BASE_URL`;
    const attempt = (): Promise<string | undefined> => {
      const place = Object.fromEntries(all.map((one) => [one.name, given.identifiers[one.name] ?? stored[one.name]]));
      return tryKey(installation, name, { ...place, [address]: stored[address] ?? machine[address], [name]: key });
    };
    let objection = tries ? await attempt() : undefined;
    const lacking = all.find((identifier) => objection?.includes(identifier.name));
    if (lacking && process.stdin.isTTY) {
      console.error(objection);
      given.identifiers[lacking.name] = await askForIdentifier(lacking, undefined);
      objection = await attempt();
    }
    if (objection)
      throw new UserError(
        `${objection.replace(/ Replace it where it is kept.*/, '')}\nNothing was changed. With --no-trial, a key is stored without being tried.`,
      );
    given.keys.set(name, key);
  }
  return given;
}
