import { mkdirSync, readdirSync, readFileSync, renameSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { describeError, UserError } from '../user-error.ts';
import type { Change } from './diff.ts';

export function refuseConflicts(changes: readonly Change[]): void {
  const conflicts = changes.filter((change) => change.action === 'conflict');
  if (conflicts.length === 0) return;
  const fix = conflicts.every(({ forcible }) => forcible)
    ? 'Move each change into the profile or the policy, or rename the file. --force replaces these files.'
    : 'Move what is in the way, and compile again.';
  const lines = conflicts.map(({ path, reason }) => `  ${path} ${reason}`);
  throw new UserError(['Nothing was written, because:', ...lines, fix].join('\n'));
}

/** A reader sees the old file or the new one, never a part. */
function replaceFile(path: string, content: Uint8Array | string, mode: number): void {
  const temporary = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(temporary, content, { mode, flag: 'wx' });
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

function removeEmptyFolders(dir: string, path: string): void {
  try {
    for (let folder = posix.dirname(path); folder !== '.'; folder = posix.dirname(folder)) {
      if (readdirSync(join(dir, folder)).length > 0) return;
      rmdirSync(join(dir, folder));
    }
  } catch {
    // The folder is already gone, or is a link. Git tracks no empty folder, so one that stays does no harm.
  }
}

/** Writes all the changes or, when one fails, puts back what was there. */
export function applyInstall(changes: readonly Change[], dir: string): void {
  refuseConflicts(changes);
  const undo: (() => void)[] = [];
  const folders = new Set<string>();

  function perform(change: Change): void {
    const path = join(dir, change.path);
    if (change.action === 'create') {
      const made = folders.has(dirname(path)) ? undefined : mkdirSync(dirname(path), { recursive: true });
      folders.add(dirname(path));
      if (made !== undefined) undo.push(() => rmSync(made, { recursive: true }));
      try {
        writeFileSync(path, change.file.content, { mode: change.file.executable ? 0o777 : 0o666, flag: 'wx' });
      } catch (error) {
        // A full disk leaves part of the file. One that could not be opened is not ours to remove.
        if ((error as NodeJS.ErrnoException).syscall !== 'open') rmSync(path, { force: true });
        throw error;
      }
      undo.push(() => rmSync(path));
    } else if (change.action === 'update' || change.action === 'remove') {
      const [content, { mode }] = [readFileSync(path), statSync(path)];
      if (change.action === 'update') replaceFile(path, change.file.content, change.file.executable ? 0o777 : 0o666);
      else rmSync(path);
      undo.push(() => replaceFile(path, content, mode));
    }
  }

  for (const change of changes) {
    try {
      perform(change);
    } catch (error) {
      for (const step of undo.reverse()) step();
      throw new UserError(`Cannot write ${change.path}, so ${dir} was left as it was: ${describeError(error)}`);
    }
  }
  for (const { action, path } of changes) if (action === 'remove') removeEmptyFolders(dir, path);
}
