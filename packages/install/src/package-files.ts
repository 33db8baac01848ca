import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** This code runs from a bundle in dist/ or from its source, so the root is found by what it holds. */
function findRoot(folder: string): string {
  if (existsSync(join(folder, 'bin/open-autonomy.js'))) return folder;
  if (dirname(folder) === folder)
    throw new Error('open-autonomy cannot find its own files. Do not bundle it into another program.');
  return findRoot(dirname(folder));
}

export const PACKAGE_ROOT: string = findRoot(import.meta.dirname);
export const PROFILES_DIR: string = join(PACKAGE_ROOT, 'profiles');
export const BUILT_RUNTIME: string = join(PACKAGE_ROOT, 'dist/runtime');
export const VERSION: string = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')).version;

/** The action's code, by file name. */
export function readBuiltRuntime(folder: string = BUILT_RUNTIME): Record<string, Uint8Array> {
  const names = readdirSync(folder).filter((name) => name !== 'action.yml');
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))]));
}
