/** The parts of the operating system that every command sees. People keep projects in the others, such as /opt and /usr/src. */

import { existsSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { isWithin, keepOutermost } from './paths.ts';
import { findPrivateFiles, listEntries } from './private-files.ts';

const PARTS = ['bin', 'sbin', 'lib', 'lib32', 'lib64', 'libexec', 'include', 'share', 'etc', 'man', 'ssl'];
const FOLDERS = [
  ...['/bin', '/sbin', '/lib', '/lib32', '/lib64', '/etc', '/sys', '/nix/store', '/snap', '/home/linuxbrew/.linuxbrew'],
  ...['/usr', '/usr/local'].flatMap((prefix) => PARTS.map((part) => `${prefix}/${part}`)),
];
const SETTINGS = ['/etc', '/usr/etc', '/usr/local/etc', '/home/linuxbrew/.linuxbrew/etc'];
const SETTINGS_DEPTH = 4;

export interface System {
  shown: string[];
  /** The paths within `shown` that are covered again. */
  hidden: string[];
}

export function listSystemFolders(): string[] {
  // Cross compilers have a folder each.
  const targets = listEntries('/usr').filter(({ name }) => /^\w+-(?:linux|none|w64)-/.test(name));
  return [...FOLDERS, ...targets.map(({ name }) => `/usr/${name}`)].filter((path) => existsSync(path));
}

/** `personal` folders are hidden where a machine keeps them among the system's. So is a `clone`, with its neighbours. */
export function describeSystem(personal: readonly string[], clone: string | undefined): System {
  const shown = listSystemFolders();
  const holderOf = (path: string): string | undefined =>
    shown.find((folder) => folder !== path && isWithin(folder, path));
  const holder = clone && holderOf(clone);
  const projects = holder ? [join(holder, relative(holder, clone).split(sep)[0] ?? '')] : [];
  const credentials = SETTINGS.filter((folder) => shown.some((one) => isWithin(one, folder))).flatMap((folder) =>
    findPrivateFiles(folder, SETTINGS_DEPTH, true),
  );
  const hidden = [...new Set([...personal.filter(holderOf), ...projects, ...credentials])];
  return { shown, hidden: keepOutermost(hidden) };
}

export function isSystemPath({ shown, hidden }: System, path: string): boolean {
  return shown.some((folder) => isWithin(folder, path)) && !hidden.some((folder) => isWithin(folder, path));
}
