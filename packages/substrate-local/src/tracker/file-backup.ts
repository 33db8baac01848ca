/** Puts a working tree back as it was, when git fails halfway through changing it. */

import {
  cpSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode } from '../machine/state-file.ts';

export interface Backup {
  restore(): void;
  discard(): void;
}

/** Undefined for a folder too, and for a path that leads through a file. */
function fileAt(path: string): Stats | undefined {
  try {
    const stats = lstatSync(path);
    return stats.isDirectory() ? undefined : stats;
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** Git replaces a file and never writes into it, so a second name keeps the old content and needs no free space. */
function keepAs(path: string, copy: string): void {
  try {
    if (fileAt(path)?.isFile()) linkSync(path, copy);
  } catch {
    // Some file systems have no hard links.
  }
  if (!fileAt(copy)) cpSync(path, copy, { verbatimSymlinks: true, preserveTimestamps: true });
}

function absentFolders(root: string, path: string): string[] {
  const folder = dirname(path);
  return folder === root || (existsSync(folder) && !fileAt(folder)) ? [] : [folder, ...absentFolders(root, folder)];
}

/** `paths` are relative to `root`, and need not exist. */
export function backUp(root: string, paths: readonly string[]): Backup {
  const folder = mkdtempSync(join(root, '.open-autonomy-backup-'));
  const discard = (): void => rmSync(folder, { recursive: true, force: true });
  const files = paths.map((path, at) => ({ path: join(root, path), copy: join(folder, String(at)) }));
  const newFolders = [...new Set(files.flatMap(({ path }) => absentFolders(root, path)))].sort().reverse();
  try {
    for (const { path, copy } of files) if (fileAt(path)) keepAs(path, copy);
  } catch (error) {
    discard();
    throw error;
  }
  return {
    discard,
    restore() {
      const changed = files.filter(({ path, copy }) => fileAt(path)?.ino !== fileAt(copy)?.ino);
      for (const { path } of changed) if (fileAt(path)) rmSync(path);
      for (const made of newFolders) if (existsSync(made) && !fileAt(made)) rmdirSync(made);
      for (const { path, copy } of changed.filter((file) => fileAt(file.copy))) {
        mkdirSync(dirname(path), { recursive: true });
        renameSync(copy, path);
      }
    },
  };
}
