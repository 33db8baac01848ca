/** A note of what the files were, kept while they are written. A change that stops halfway is undone from it. */

import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { parseJson } from '../input/data.ts';
import { pathFault } from '../paths.ts';
import { conforms } from '../schema/check.ts';
import { anyText, having, list, natural, optional } from '../schema/parts.ts';
import { isRunning } from '../scratch.ts';
import { UserError } from '../user-error.ts';
import type { Change } from './diff.ts';
import { contentHash } from './planned-file.ts';
import { TargetFolder } from './target-folder.ts';

export const UNDO_FILE = '.open-autonomy-undo.json';
const DRAFT_ENDING = '.open-autonomy.tmp';

const UNDO = having({
  pid: natural,
  files: list(
    having({
      path: anyText,
      /** `written` is the hash of the new content, and `content` the old one in base64. */
      ...optional({ written: anyText, content: anyText, mode: natural }),
    }),
  ),
});

/** Replaces a file atomically. Unlike `writeWhole`, it gives its draft a name that an undo can find. */
export function replaceFile(path: string, content: Uint8Array | string, mode: number): void {
  const draft = path + DRAFT_ENDING;
  mkdirSync(dirname(path), { recursive: true });
  if (lstatSync(draft, { throwIfNoEntry: false })) rmSync(draft);
  try {
    writeFileSync(draft, content, { mode, flag: 'wx' });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

export function removeEmptyFolders(dir: string, path: string): void {
  try {
    for (let folder = posix.dirname(path); folder !== '.'; folder = posix.dirname(folder)) {
      if (!existsSync(join(dir, folder))) continue;
      if (readdirSync(join(dir, folder)).length > 0) return;
      rmdirSync(join(dir, folder));
    }
  } catch {
    // Removal fails where the folder is a link. Git tracks no empty folder, so one that stays does no harm.
  }
}

export function noteUndo(writes: readonly Change[], dir: string): void {
  const files = writes.map((change) => {
    const file = join(dir, change.path);
    const old = change.action !== 'create' && { content: readFileSync(file, 'base64'), mode: statSync(file).mode };
    return { path: change.path, ...('file' in change && { written: contentHash(change.file.content) }), ...old };
  });
  replaceFile(join(dir, UNDO_FILE), JSON.stringify({ pid: process.pid, files }), 0o666);
}

/** Puts back the files of a change that stopped halfway, except those edited since. It is safe to kill and repeat. */
export function undoInstall(dir: string): void {
  const note = join(dir, UNDO_FILE);
  if (existsSync(note + DRAFT_ENDING)) rmSync(note + DRAFT_ENDING);
  if (!existsSync(note)) return;
  const undo = parseJson(readFileSync(note, 'utf8'));
  if (!conforms(UNDO, undo) || undo.files.some(({ path }) => pathFault(path)))
    throw new UserError(`${note} is damaged. Remove it, and check the files with \`git status\`.`);
  if (undo.pid !== process.pid && isRunning(undo.pid))
    throw new UserError(
      `Process ${undo.pid} is writing to ${dir}. Wait for it, or remove ${note} if that is another program.`,
    );
  for (const { path, written, content, mode = 0o666 } of undo.files.toReversed()) {
    const present = new TargetFolder(dir).at(path);
    if (present.kind === 'blocked' || present.kind === 'other') continue;
    const file = join(dir, path);
    rmSync(file + DRAFT_ENDING, { force: true });
    const isAsWritten = (present.kind === 'file' ? contentHash(present.read()) : undefined) === written;
    if (isAsWritten && content !== undefined) replaceFile(file, Buffer.from(content, 'base64'), mode);
    else if (isAsWritten) rmSync(file);
    removeEmptyFolders(dir, path);
  }
  rmSync(note);
}
