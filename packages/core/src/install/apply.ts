import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describeError, UserError } from '../user-error.ts';
import type { Change } from './diff.ts';
import { noteUndo, removeEmptyFolders, replaceFile, UNDO_FILE, undoInstall } from './undo.ts';

export function refuseConflicts(changes: readonly Change[]): void {
  const conflicts = changes.filter((change) => change.action === 'conflict');
  if (conflicts.length === 0) return;
  const fix = conflicts.every(({ forcible }) => forcible)
    ? 'Move each change into the profile or the policy, or rename the file. --force replaces these files.'
    : 'Move what is in the way, and compile again.';
  const lines = conflicts.map(({ path, reason }) => `  ${path} ${reason}`);
  throw new UserError(['Nothing was written, because:', ...lines, fix].join('\n'));
}

/** Writes all the changes or, when one fails, puts back what was there. After a kill, the next command does that. */
export function applyInstall(changes: readonly Change[], dir: string): void {
  refuseConflicts(changes);
  const writes = changes.filter(({ action }) => ['create', 'update', 'remove'].includes(action));
  if (writes.length === 0) return;
  let path = UNDO_FILE;
  try {
    noteUndo(writes, dir);
    for (const change of writes) {
      path = change.path;
      if ('file' in change) replaceFile(join(dir, path), change.file.content, change.file.executable ? 0o777 : 0o666);
      else rmSync(join(dir, path));
    }
  } catch (error) {
    undoInstall(dir);
    throw new UserError(`Cannot write ${path}, so ${dir} was left as it was: ${describeError(error)}`);
  }
  for (const { action, path: removed } of writes) if (action === 'remove') removeEmptyFolders(dir, removed);
  rmSync(join(dir, UNDO_FILE));
}
