import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  folderReader,
  GENERATED_PATH,
  type GeneratedList,
  PROFILE_FILE,
  pathFault,
  quote,
  readGeneratedList,
  UserError,
} from '@open-autonomy/core';
import { builtInProfiles } from '../compile/find-profile.ts';
import { PROFILES_DIR } from '../package-files.ts';

/** What the last compile noted in `dir`. Undefined when there has been none. */
export function installedIn(dir: string): GeneratedList | undefined {
  const content = folderReader(dir)(GENERATED_PATH);
  return content === undefined ? undefined : readGeneratedList(content);
}

function locateFolder(source: string, dir: string): string | undefined {
  if (!source.startsWith('./')) return builtInProfiles().includes(source) ? join(PROFILES_DIR, source) : undefined;
  const isInside = source === './' || !pathFault(source.slice(2));
  return isInside && existsSync(join(dir, source, PROFILE_FILE)) ? join(dir, source) : undefined;
}

/** The folder of the profile that a recorded `source` names. It never depends on the current directory. */
export function recordedProfile(source: string | undefined, dir: string): string {
  if (source === undefined) {
    throw new UserError(
      'This installation was compiled from a profile outside the repository. Name it with --profile.',
    );
  }
  const folder = locateFolder(source, dir);
  if (folder) return folder;
  const place = source.startsWith('./') ? 'the repository' : 'this release';
  throw new UserError(`The profile ${quote(source)} is not in ${place}. Add it, or name another with --profile.`);
}
