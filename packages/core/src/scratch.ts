/** Temporary folders. Each names its process, so that a later one can remove what a killed one left. */

import { spawnSync } from 'node:child_process';
import {
  existsSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const NAME = /^open-autonomy-(\d+)-(\d+)-\w{6}$/;

const SHARER_FILE = 'sharer.pid';

const made = new Set<string>();
const cleared = new Set<string>();

/**
 * Identifies this process's pid namespace. Containers may share a temporary folder, and a process id means nothing in
 * another namespace.
 */
function findProcessSpace(): string {
  return String(statSync('/proc/self/ns/pid', { throwIfNoEntry: false })?.ino ?? 0);
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Removes a scratch folder. It never fails, since a file that stays is no reason to lose a result. */
export function removeScratch(folder: string): void {
  made.delete(folder);
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  try {
    remove();
  } catch {
    // Make the files writable and try again, since Go and Bazel make their caches read-only.
    spawnSync('sh', ['-c', 'chmod -R u+rwX "$1"; rm -rf "$1"', 'sh', folder]);
  }
}

/** Keeps a scratch folder for as long as the process `pid` runs, even if this one is killed. */
export function shareScratch(folder: string, pid: number): void {
  writeFileSync(join(folder, SHARER_FILE), String(pid));
}

function isShared(folder: string): boolean {
  const file = join(folder, SHARER_FILE);
  return existsSync(file) && isRunning(Number(readFileSync(file, 'utf8')) || Number.MAX_SAFE_INTEGER);
}

/** Removes this user's folders whose process has gone. */
export function clearLeftScratch(parent: string = tmpdir()): void {
  cleared.add(parent);
  const space = findProcessSpace();
  for (const name of readdirSync(parent)) {
    const [, madeIn, pid] = NAME.exec(name) ?? [];
    if (madeIn !== space || isRunning(Number(pid))) continue;
    const stats = lstatSync(join(parent, name), { throwIfNoEntry: false });
    const isOwn = stats?.isDirectory() && stats.uid === (process.getuid?.() ?? stats.uid);
    if (isOwn && !isShared(join(parent, name))) removeScratch(join(parent, name));
  }
}

/** An empty private folder, by its real path. It goes at the latest when this process exits. */
export function makeScratch(parent: string = tmpdir()): string {
  if (cleared.size === 0) process.once('exit', () => made.forEach(removeScratch));
  if (!cleared.has(parent)) clearLeftScratch(parent);
  const folder = realpathSync(mkdtempSync(join(parent, `open-autonomy-${findProcessSpace()}-${process.pid}-`)));
  made.add(folder);
  return folder;
}
