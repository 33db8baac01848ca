/** Stores the providers' keys as Actions secrets, for `model_access: key`. */

import { type Installation, UserError } from '@open-autonomy/core';
import { listModels } from '@open-autonomy/engine/embedded-proxy';
import { withSavedKeys } from '@open-autonomy/engine/saved-keys';
import { askForSecret } from '../terminal/questions.ts';

/** A key that nobody gave is left out. */
export async function askForKeys(names: string[], installation: Installation): Promise<Map<string, string>> {
  const known = withSavedKeys(
    process.env,
    listModels(installation).find(({ base_url }) => base_url),
  );
  const keys = new Map<string, string>();
  for (const name of names) {
    const key = (await askForSecret(name, known[name])).trim();
    if (/[^\x21-\x7e]/.test(key)) throw new UserError(`${name} must be one word of plain ASCII. Nothing was changed.`);
    if (key) keys.set(name, key);
  }
  return keys;
}
