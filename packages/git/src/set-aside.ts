/** Jobs of the checks take turns in one folder, since a virtual environment or a build works only where it was made. */

import { lstatSync, mkdirSync, realpathSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makeScratch } from '@open-autonomy/core';

export interface Shelf {
  /** Takes these untracked paths out of the checkout. */
  put(job: string, paths: readonly string[]): void;
  bringBack(job: string): void;
}

/**
 * Makes the folders that lead to `path`, and says whether it is free. A link on the way is refused, since the other job
 * may have left it to lead us out of the sandbox.
 */
function makeWay(root: string, path: string): boolean {
  let folder = root;
  for (const name of dirname(path).split('/')) {
    folder = join(folder, name);
    const stats = lstatSync(folder, { throwIfNoEntry: false });
    if (!stats) mkdirSync(folder);
    else if (!stats.isDirectory()) return false;
  }
  return !lstatSync(join(root, path), { throwIfNoEntry: false });
}

/** Makes a shelf beside the checkout, where no command reaches it and a move is only a rename. */
export function shelfFor(checkout: string): Shelf {
  const kept = new Map<string, { path: string; place: string }[]>();
  let [folder, count] = ['', 0];
  return {
    put(job, paths) {
      const root = realpathSync(checkout);
      const moved = paths.flatMap((listed) => {
        const path = listed.replace(/\/$/, '');
        if (realpathSync(dirname(join(root, path))) !== dirname(join(root, path))) return [];
        folder ||= makeScratch(dirname(root));
        const place = join(folder, String(++count));
        renameSync(join(root, path), place);
        return { path, place };
      });
      kept.set(job, moved);
    },
    bringBack(job) {
      const root = realpathSync(checkout);
      for (const { path, place } of kept.get(job) ?? []) if (makeWay(root, path)) renameSync(place, join(root, path));
      kept.delete(job);
    },
  };
}
