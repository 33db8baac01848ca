import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { KeyPath } from '../diagnostics/diagnostic.ts';
import { DiagnosticError } from '../diagnostics/diagnostic-error.ts';
import { quote, suggest } from '../diagnostics/suggest.ts';
import { isMapping, type Mapping } from '../input/data.ts';
import type { DataFile } from '../input/data-file.ts';
import { agentsKey, agentsOf, type Bases } from './compose.ts';
import { type LoadedProfile, PROFILE_FILE } from './loaded-profile.ts';
import type { Fault } from './profile-folder.ts';

const MAX_DEPTH = 8;

export interface LoadContext {
  /** The folder of the shipped profiles. */
  shipped: string | undefined;
  /** The folders of the profiles that led here. */
  chain: readonly string[];
  load(folder: string): Promise<LoadedProfile>;
}

function findBase(name: string, folder: string, { shipped, chain }: LoadContext): string | Fault {
  const names = shipped ? readdirSync(shipped) : [];
  const found = /^\.\.?\//.test(name) ? join(folder, name) : shipped && names.includes(name) && join(shipped, name);
  if (!found)
    return {
      rule: 'missing-file',
      message: `no shipped profile is named ${quote(name)}`,
      hint: `${suggest(name, names) ?? ''} (a folder starts with \`./\` or \`../\`)`.trim(),
    };
  if (!existsSync(join(found, PROFILE_FILE)))
    return {
      rule: 'missing-file',
      message: `${quote(name)} has no ${PROFILE_FILE}`,
      hint: "write the path from this profile's folder",
    };
  if (chain.includes(resolve(found)))
    return { rule: 'invalid-value', message: `${quote(name)} builds on this profile in turn` };
  return chain.length > MAX_DEPTH
    ? { rule: 'limit', message: `profiles build on one another at most ${MAX_DEPTH} deep` }
    : found;
}

/**
 * Loads the profiles that this one builds on, or gives undefined if there are none. Each base is checked by itself, so
 * its faults point into its own file.
 */
export async function loadBases(
  own: Mapping,
  folder: string,
  locate: DataFile['locate'],
  context: LoadContext,
): Promise<Bases | undefined> {
  const load = (name: unknown, path: KeyPath): Promise<LoadedProfile> => {
    const found =
      typeof name === 'string'
        ? findBase(name, folder, context)
        : { rule: 'wrong-type' as const, message: 'this takes the name of one profile' };
    if (typeof found !== 'string') throw new DiagnosticError([locate({ ...found, path })]);
    return context.load(found);
  };
  const extended = own.extends === undefined ? undefined : await load(own.extends, ['extends']);
  const sources = new Map<string, LoadedProfile>();
  for (const [name, agent] of Object.entries(agentsOf(own))) {
    if (isMapping(agent) && 'from' in agent) sources.set(name, await load(agent.from, [agentsKey(own), name, 'from']));
  }
  return extended || sources.size > 0 || own.only ? { extended, sources } : undefined;
}
