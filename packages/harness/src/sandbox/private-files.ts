/** Finds the credentials that lie among the files of the system and of toolchains. */

import { type Dirent, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const PRIVATE_NAME =
  /^(?:\.env(?:\..*)?|.*\.env|environment|\.git|\.ssh|\.?(?:npmrc|yarnrc(?:\.yml)?|netrc|pypirc|condarc|gemrc|pgpass|git-credentials)|pip\.conf|auth\.conf(?:\.d)?|(?:credentials|secrets?)(?:\.(?:json|ya?ml|toml|ini|txt|conf|d))?|.*\.(?:key|p12|pfx))$/i;
/** Files that programs need, and so are hidden only when their content matches a credential. */
const PRIVATE_CONTENT: Record<string, RegExp> = {
  gitconfig: /:\/\/[^/\s]+@|extraheader|password/i,
  'settings.xml': /<password>/,
};
/** The folders that are not searched, because they hold code and thousands of files. */
const UNSEARCHED = /^(?:lib(?:32|64)?|include|share|src|node_modules|pkgs?|test|man|docs?|certs|alternatives)$/;

export function listEntries(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // Skip a folder that we cannot list, since nothing in the sandbox can list it either.
    return [];
  }
}

export function hasPrivateName(path: string): boolean {
  return PRIVATE_NAME.test(basename(path));
}

function holdsCredential(file: string): boolean {
  const sign = PRIVATE_CONTENT[basename(file)];
  try {
    return !!sign?.test(readFileSync(file, 'utf8').replace(/<!--.*?-->/gs, ''));
  } catch {
    return true;
  }
}

/**
 * Lists the credentials under a folder. With `byMode`, also lists whatever not everybody may read, which a job that
 * runs as root otherwise could.
 */
export function findPrivateFiles(folder: string, depth: number, byMode = false): string[] {
  return listEntries(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (!entry.isFile() && !entry.isDirectory()) return [];
    const isClosed = byMode && ((lstatSync(path, { throwIfNoEntry: false })?.mode ?? 0o4) & 0o4) === 0;
    if (isClosed || hasPrivateName(path) || (entry.isFile() && holdsCredential(path))) return [path];
    return entry.isDirectory() && depth > 1 && !UNSEARCHED.test(entry.name)
      ? findPrivateFiles(path, depth - 1, byMode)
      : [];
  });
}
