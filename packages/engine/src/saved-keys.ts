import { randomUUID } from 'node:crypto';
import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import {
  anyText,
  conforms,
  decodeText,
  folderReader,
  having,
  type ModelSettings,
  mapOf,
  parseJson,
  Type,
  UserError,
  type Variables,
} from '@open-autonomy/core';

/** The keys that `model setup` keeps for local runs. They are the user's, and never enter a repository. */

const SAVED = having({ schema: Type.Literal('open-autonomy.keys.v1'), keys: mapOf(anyText) });

export function locateKeys({ XDG_CONFIG_HOME, HOME }: Variables): string {
  return join(XDG_CONFIG_HOME || join(HOME || homedir(), '.config'), 'open-autonomy', 'keys.json');
}

/** Reads the saved keys. Each is stored under a variable's name, or under the address of its endpoint. */
function readKeys(variables: Variables): Record<string, string> {
  const file = locateKeys(variables);
  const content = folderReader(dirname(file))(basename(file));
  if (content === undefined) return {};
  // Parse without the usual diagnostics, which would show the faulty line with its key.
  const data = parseJson(decodeText(content));
  if (conforms(SAVED, data)) return data.keys;
  throw new UserError(`${file} is damaged. Remove it, and run \`open-autonomy model setup\` again.`);
}

export function saveKey(variables: Variables, name: string, value: string): void {
  const file = locateKeys(variables);
  const saved = {
    schema: 'open-autonomy.keys.v1',
    keys: { ...readKeys(variables), [name]: value },
  };
  const draft = `${file}.${randomUUID()}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, `${JSON.stringify(saved, null, 2)}\n`, { mode: 0o600 });
  renameSync(draft, file);
}

/**
 * Adds the saved keys to the variables, where those do not set them. An endpoint's key is given only for the address
 * that it was saved for.
 */
export function withSavedKeys(
  variables: Variables,
  { base_url: address }: Pick<ModelSettings, 'base_url'> = {},
): Variables {
  const saved = readKeys(variables);
  const set = Object.entries(variables).filter(([, value]) => value?.trim());
  return { ...saved, MODEL_ENDPOINT_API_KEY: address && saved[address], ...Object.fromEntries(set) };
}
