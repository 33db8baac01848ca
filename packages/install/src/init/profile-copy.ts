import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { INSTALL_DIR, type PlannedFile, UserError } from '@open-autonomy/core';

export interface ProfileCopy {
  /** The copy's location, as `generated.json` records it. */
  source: string;
  files: PlannedFile[];
}

/** Plans a copy of the profile under `.open-autonomy/`, where no agent's change merges without a maintainer. */
export function copyOfProfile(folder: string, dir: string): ProfileCopy {
  const home = `${INSTALL_DIR}/profiles/${basename(resolve(folder))}`;
  if (existsSync(join(dir, home))) {
    throw new UserError(`${home} already exists. To use it, pass --profile ${join(dir, home)} without --copy-profile.`);
  }
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => !/(^|\/)(\.git|node_modules)(\/|$)/.test(path))
    .flatMap((path): PlannedFile[] => {
      const stats = statSync(join(folder, path));
      if (!stats.isFile()) return [];
      const content = readFileSync(join(folder, path));
      return [{ path: `${home}/${path}`, content, ownership: 'seeded', executable: (stats.mode & 0o100) !== 0 }];
    });
  return { source: `./${home}`, files };
}
