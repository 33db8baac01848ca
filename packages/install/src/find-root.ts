import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { INSTALL_DIR, UNDO_FILE, undoInstall } from '@open-autonomy/core';

/** The folder at or above `dir` that holds the installation, within one repository. Where none does, it is `dir`. */
export function findRoot(dir: string): string {
  for (let folder = resolve(dir); existsSync(folder); folder = dirname(folder)) {
    if ([INSTALL_DIR, UNDO_FILE].some((name) => existsSync(join(folder, name))))
      return folder === resolve(dir) ? dir : isAbsolute(dir) ? folder : relative('.', folder) || '.';
    if (existsSync(join(folder, '.git')) || folder === dirname(folder)) break;
  }
  return dir;
}

/** Finds the root for a command that writes there, and first undoes what a killed one left half done. */
export function openRoot(dir: string): string {
  const root = findRoot(dir);
  undoInstall(root);
  return root;
}

/**
 * Finds the root where there may be no installation yet. A folder with no tracked file is its own root, since it may be
 * a new project inside another's folder.
 */
export function findRootToInstallIn(): string {
  const git = (...args: string[]): string =>
    spawnSync('git', args, { encoding: 'utf8', maxBuffer: 4096 }).stdout?.trim() ?? '';
  const root = openRoot('.');
  if (existsSync(join(root, INSTALL_DIR)) || !git('ls-files')) return root;
  return git('rev-parse', '--show-prefix') ? git('rev-parse', '--show-toplevel') : '.';
}
