import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type BuiltRuntime, listPartFiles, type PartName } from '@open-autonomy/substrate-github/parts';

/** This code runs from a bundle in dist/ or from its source, so the root is found by what it holds. */
function findRoot(folder: string): string {
  if (existsSync(join(folder, 'bin/open-autonomy.js'))) return folder;
  if (dirname(folder) === folder)
    throw new Error('open-autonomy cannot find its own files. Do not bundle it into another program.');
  return findRoot(dirname(folder));
}

export const PACKAGE_ROOT: string = findRoot(import.meta.dirname);
export const PROFILES_DIR: string = join(PACKAGE_ROOT, 'profiles');
const BUILT_RUNTIME: string = join(PACKAGE_ROOT, 'dist/runtime');
export const VERSION: string = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')).version;

/** The action's code. `folder` is where it was built to. */
export function openRuntime(folder: string = BUILT_RUNTIME): BuiltRuntime {
  const read = (file: string): Buffer => readFileSync(join(folder, file));
  return { ...JSON.parse(String(read('contents.json'))), read };
}

/** The files of these parts, by name. */
export function readParts(built: BuiltRuntime, parts: readonly PartName[]): Record<string, Uint8Array | string> {
  return Object.fromEntries(listPartFiles(built, parts).map((file) => [file, built.read(file)]));
}
