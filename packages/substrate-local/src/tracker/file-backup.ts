/** Puts a working tree back as it was, when git fails halfway through changing it. */

import {
  cpSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  rmdirSync,
  rmSync,
  type Stats,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode } from '@open-autonomy/core';

/** The stats of a file or link. Undefined if it is absent or a folder, or if the path leads through a file. */
export function fileAt(path: string): Stats | undefined {
  try {
    const stats = lstatSync(path);
    return stats.isDirectory() ? undefined : stats;
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

/**
 * Backs a file up by a hard link, which needs no free space. Git replaces a file and never writes into it, so the link
 * keeps the old content.
 */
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

/** `paths` are relative to `root`, and need not exist. Gives the folders that writing them would make, deepest first. */
export function backUp(root: string, paths: readonly string[], folder: string): string[] {
  mkdirSync(folder, { recursive: true });
  for (const [at, path] of paths.entries())
    if (fileAt(join(root, path))) keepAs(join(root, path), join(folder, String(at)));
  return [...new Set(paths.flatMap((path) => absentFolders(root, join(root, path))))].sort().reverse();
}

export function listChanged(root: string, paths: readonly string[], folder: string): string[] {
  return paths.filter((path, at) => fileAt(join(root, path))?.ino !== fileAt(join(folder, String(at)))?.ino);
}

/** Puts the chosen files back. The copies stay, so that this can be repeated. */
export function restore(
  root: string,
  paths: readonly string[],
  folder: string,
  chosen: ReadonlySet<string>,
  newFolders: readonly string[],
): void {
  for (const path of chosen) if (fileAt(join(root, path))) rmSync(join(root, path));
  for (const made of newFolders)
    if (existsSync(made) && !fileAt(made) && readdirSync(made).length === 0) rmdirSync(made);
  for (const [at, path] of paths.entries()) {
    const copy = join(folder, String(at));
    if (!chosen.has(path) || !fileAt(copy)) continue;
    mkdirSync(dirname(join(root, path)), { recursive: true });
    keepAs(copy, join(root, path));
  }
}
