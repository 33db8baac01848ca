import { lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';

/** The real place of a path that a model gave, which must be in the workspace and outside `.git`. */
export function confine(workspace: string, path: string): string {
  const root = realpathSync.native(workspace);
  const real = realPlace(resolve(root, path));
  const parts = relative(root, real).split(sep);
  if (parts[0] === '..') throw new Error(`${path} is outside the workspace.`);
  // The checkout's credentials and hooks are there.
  if (parts.some((part) => part.toLowerCase() === '.git')) throw new Error(`${path} is inside .git.`);
  return real;
}

/** Follows links in the part of the path that exists. A link to nowhere is an error. */
function realPlace(path: string): string {
  if (lstatSync(path, { throwIfNoEntry: false })) return realpathSync.native(path);
  return join(realPlace(dirname(path)), basename(path));
}
