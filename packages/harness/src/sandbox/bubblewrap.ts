/** The arguments that make bubblewrap show a command the system, and nothing else that it was not given. */

import { existsSync, lstatSync, readlinkSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isWithin } from './toolchains.ts';

const SYSTEM = [
  '/usr',
  '/bin',
  '/sbin',
  '/lib',
  '/lib32',
  '/lib64',
  '/etc',
  '/opt',
  '/sys',
  '/nix/store',
  '/snap',
  '/home/linuxbrew',
];
/** File permissions do not hide these from a job that runs as root. */
const SYSTEM_SECRETS = ['/etc/shadow', '/etc/shadow-', '/etc/gshadow', '/etc/gshadow-', '/etc/ssh', '/etc/ssl/private'];

export const ISOLATION = [
  ...['--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
  ...['--proc', '/proc', '--dev', '/dev'],
];

export interface View {
  /** The folder that is shown as /tmp. */
  tmp: string;
  reads: string[];
  writes: string[];
}

export function cover(path: string): string[] {
  if (!existsSync(path)) return [];
  return statSync(path).isDirectory() ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path];
}

/** `hidden` are personal folders, which a container may keep among the system's. */
export function showSystem(hidden: string[]): string[] {
  const shown = SYSTEM.filter((path) => existsSync(path));
  const isShown = (path: string): boolean =>
    existsSync(path) && shown.some((folder) => folder !== path && isWithin(folder, path));
  return [
    ...shown.flatMap((path) =>
      lstatSync(path).isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : ['--ro-bind', path, path],
    ),
    ...[...SYSTEM_SECRETS, ...hidden].filter(isShown).flatMap(cover),
  ];
}

export function isSystemPath(path: string, hidden: string[]): boolean {
  const isHidden = hidden.some((folder) => folder !== '/' && isWithin(folder, path));
  return !isHidden && SYSTEM.some((folder) => isWithin(folder, path));
}

/**
 * Bubblewrap makes the folders that lead to each mount, and would follow a link that an earlier command left in /tmp.
 * So each of those ways starts at a name that is known to be no link, and goes on in a fresh file system.
 */
function clearWays({ tmp, reads, writes }: View): string[] {
  const paths = [...reads, ...writes];
  const names = new Set(paths.filter((path) => path.startsWith('/tmp/')).map((path) => path.split('/')[2] ?? ''));
  for (const name of names) {
    if (lstatSync(join(tmp, name), { throwIfNoEntry: false })?.isDirectory() === false) rmSync(join(tmp, name));
  }
  return [...names].map((name) => `/tmp/${name}`).filter((way) => !paths.includes(way));
}

export function showView(view: View): string[] {
  const { tmp, reads, writes } = view;
  const ways = clearWays(view);
  // One inside another is shown already. In a writable folder it could also have been replaced by a link.
  const outermost = [...new Set(reads)].filter(
    (path) =>
      !writes.some((folder) => isWithin(folder, path)) &&
      !reads.some((other) => other !== path && isWithin(other, path)),
  );
  return [
    ...['--bind', tmp, '/tmp'],
    ...ways.flatMap((way) => ['--tmpfs', way]),
    ...outermost.flatMap((path) => ['--ro-bind', path, path]),
    ...writes.flatMap((path) => ['--bind', path, path]),
    ...[...ways, '/'].flatMap((path) => ['--remount-ro', path]),
  ];
}
