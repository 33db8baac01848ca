import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import {
  type LoadedProfile,
  loadProfile,
  nearest,
  PROFILE_FILE,
  pathFault,
  quote,
  quoteList,
  type UnsavedFiles,
  UserError,
} from '@open-autonomy/core';
import { PROFILES_DIR } from '../package-files.ts';

export function builtInProfiles(): string[] {
  return readdirSync(PROFILES_DIR).filter((name) => existsSync(join(PROFILES_DIR, name, PROFILE_FILE)));
}

/** The folder of a profile, given as a folder, as its `ir.yml`, or by a built-in name. A folder comes first. */
export function findProfile(given: string): string {
  if (existsSync(join(given, PROFILE_FILE))) return given;
  if (basename(given) === PROFILE_FILE && existsSync(given)) return dirname(given);
  const names = builtInProfiles();
  if (names.includes(given)) return join(PROFILES_DIR, given);
  if (existsSync(given)) {
    const twin = statSync(given).isDirectory() ? nearest(PROFILE_FILE, readdirSync(given)) : basename(given);
    throw new UserError(
      `${given} is not a profile, which is a folder with an ${PROFILE_FILE}.${twin ? ` If ${twin} is that file, rename it.` : ''}`,
    );
  }
  const meant = nearest(given, names);
  const hint = meant
    ? `Did you mean ${quote(meant)}?`
    : `Name a folder with an ${PROFILE_FILE}, or one of ${quoteList(names)}.`;
  throw new UserError(`There is no profile ${quote(given)}. ${hint}`);
}

/** How a later upgrade finds the profile again. A path outside the repository would differ between machines. */
export function findSource(folder: string, dir: string | undefined): string | undefined {
  const real = realpathSync(folder);
  if (dirname(real) === realpathSync(PROFILES_DIR)) return basename(real);
  if (dir === undefined || !existsSync(dir)) return undefined;
  const inside = relative(realpathSync(dir), real).replaceAll(sep, '/');
  return inside === '' || !pathFault(inside) ? `./${inside}` : undefined;
}

/** Loads a profile that may build on the shipped ones. */
export function openProfile(folder: string, unsaved?: UnsavedFiles): Promise<LoadedProfile> {
  return loadProfile(folder, { shipped: PROFILES_DIR, unsaved });
}
