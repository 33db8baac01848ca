import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, lstatSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UserError } from '@open-autonomy/core';

const MAX_FILES = 200_000;
const MAX_LIST_BYTES = 64 * 1024 * 1024;

/** Outside a repository, git is lent the copy's own, so that `.gitignore` counts there too. */
function listFiles(source: string, copy: string): string[] {
  const isTracked = spawnSync('git', ['rev-parse', '--is-inside-work-tree'], { cwd: source }).status === 0;
  const list = (...options: string[]): string[] =>
    execFileSync('git', [...options, 'ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
      cwd: source,
      encoding: 'utf8',
      maxBuffer: MAX_LIST_BYTES,
    })
      .split('\0')
      .slice(0, -1);
  const tracked = isTracked ? list() : [];
  // A folder that its repository ignores as a whole is a project of its own.
  return tracked.length > 0 ? tracked : list('--git-dir', join(copy, '.git'), '--work-tree', source);
}

/** Copies a folder as it is now, without what git ignores, into an empty repository. */
export function copyFolder(folder: string, copy: string): void {
  const source = resolve(folder);
  if (!statSync(source, { throwIfNoEntry: false })?.isDirectory()) throw new UserError(`There is no folder ${folder}.`);
  const paths = listFiles(source, copy);
  if (paths.length > MAX_FILES) {
    throw new UserError(`${folder} has more than ${MAX_FILES} files that git does not ignore. Name a repository.`);
  }
  for (const path of paths) {
    const entry = lstatSync(join(source, path), { throwIfNoEntry: false });
    // A submodule's files become plain ones.
    if (entry?.isDirectory() && existsSync(join(source, path, '.git')))
      copyFolder(join(source, path), join(copy, path));
    else if (entry?.isFile() || entry?.isSymbolicLink()) {
      cpSync(join(source, path), join(copy, path), { verbatimSymlinks: true });
    }
  }
}

/** So that `git describe` works in the copy too. */
export function findLatestTag(folder: string): string | undefined {
  if (!existsSync(join(folder, '.git'))) return undefined;
  return (
    spawnSync('git', ['describe', '--tags', '--abbrev=0'], { cwd: folder, encoding: 'utf8' }).stdout.trim() || undefined
  );
}
