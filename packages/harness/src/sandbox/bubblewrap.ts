/** The arguments that make bubblewrap show a command the system, and nothing else that it was not given. */

import { existsSync, lstatSync, readlinkSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isWithin, keepOutermost } from './paths.ts';

export const ISOLATION = [
  ...['--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
  // The host's name is `localhost`, since a test may serve at the machine's own name, which must lead to the loopback.
  ...['--proc', '/proc', '--dev', '/dev', '--hostname', 'localhost'],
];

export const NOBODY = 65_534;
export const AS_NOBODY = ['--unshare-user', '--uid', String(NOBODY), '--gid', String(NOBODY)];

export interface View {
  /** The folder that is shown as /tmp. */
  tmp: string;
  reads: string[];
  /** Links to make, by their path. */
  links: ReadonlyMap<string, string>;
  writes: string[];
}

/** `blank` is the file that is shown in the place of a file. */
export function cover(path: string, blank = '/dev/null'): string[] {
  if (!existsSync(path)) return [];
  return statSync(path).isDirectory() ? ['--tmpfs', path] : ['--ro-bind', blank, path];
}

export function showSystem(folders: readonly string[]): string[] {
  return folders.flatMap((path) =>
    lstatSync(path).isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : ['--ro-bind', path, path],
  );
}

/**
 * Clears links from the top of /tmp where a mount's path starts, and gives the folders there that need a fresh file
 * system. Bubblewrap makes the folders that lead to each mount, and would follow a link that an earlier command left.
 */
function clearWays({ tmp, reads, links, writes }: View): string[] {
  const paths = [...reads, ...links.keys(), ...writes];
  const names = new Set(paths.filter((path) => path.startsWith('/tmp/')).map((path) => path.split('/')[2] ?? ''));
  for (const name of names) {
    if (lstatSync(join(tmp, name), { throwIfNoEntry: false })?.isDirectory() === false) rmSync(join(tmp, name));
  }
  return [...names].map((name) => `/tmp/${name}`).filter((way) => !paths.includes(way));
}

export function showView(view: View): string[] {
  const { tmp, reads, writes } = view;
  const ways = clearWays(view);
  // Skip a path inside another, which is shown already. In a writable folder it could also have been replaced by a
  // link.
  const outermost = keepOutermost(reads).filter((path) => !writes.some((folder) => isWithin(folder, path)));
  const links = [...view.links].filter(([path]) => ![...outermost, ...writes].some((folder) => isWithin(folder, path)));
  return [
    ...['--bind', tmp, '/tmp', '--tmpfs', '/var/tmp'],
    ...ways.flatMap((way) => ['--tmpfs', way]),
    ...outermost.flatMap((path) => ['--ro-bind-try', path, path]),
    ...links.flatMap(([path, target]) => ['--symlink', target, path]),
    ...writes.flatMap((path) => ['--bind', path, path]),
    ...[...ways, '/'].flatMap((path) => ['--remount-ro', path]),
  ];
}
