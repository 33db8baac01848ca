/**
 * How a change travels from the job that made it to the job that judges it. It lists whole files, uncompressed,
 * so its size on disk bounds the work that it can cause, and git never parses a pack or a patch that an agent made.
 */
import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '@open-autonomy/core';
import { OBJECT_ID } from './git.ts';
import { MODE } from './trees.ts';

export const CHANGE_FILE = 'change.json';
export const PATCH_FILE = 'change.patch';
export const CHANGE_SCHEMA = 'open-autonomy.change.v1';

export const MAX_PATHS = 10_000;
const MAX_MEGABYTES = 50;
const MAX_PATH_LENGTH = 1024;
export const MAX_CHANGE_BYTES = MAX_MEGABYTES * 2 ** 20;

export interface ChangedFile {
  path: string;
  mode: string;
  /** Base64. For a submodule, the commit's id. Empty for a deletion. */
  content: string;
}

export interface Change {
  schema: typeof CHANGE_SCHEMA;
  /** The commit that `files` differ from. */
  base: string;
  tree: string;
  files: ChangedFile[];
}

export function checkChangeSize(paths: number, bytes: number): void {
  if (paths <= MAX_PATHS && bytes <= MAX_CHANGE_BYTES) return;
  throw new UserError(
    `The change is too large: the limits are ${MAX_PATHS} paths and ${MAX_MEGABYTES} MB. Add generated files to .gitignore, or split the work.`,
  );
}

export function malformedChange(cause: string): UserError {
  return new UserError(`The change that the agent's job saved cannot be used: ${cause}.`);
}

function isChangedFile(file: Partial<ChangedFile> | null): boolean {
  const { path, mode, content } = file ?? {};
  if (typeof path !== 'string' || typeof content !== 'string') return false;
  if (!path || path.length > MAX_PATH_LENGTH || path.includes('\0')) return false;
  if (mode === MODE.submodule) return OBJECT_ID.test(content) && /[^0]/.test(content);
  return Object.values(MODE).some((known) => known === mode);
}

function parseChange(text: string): Partial<Change> | null {
  try {
    return JSON.parse(text);
  } catch {
    throw malformedChange(`${CHANGE_FILE} is not JSON`);
  }
}

export async function readChange(folder: string): Promise<Change | undefined> {
  const path = join(folder, CHANGE_FILE);
  const stats = await lstat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
  });
  if (!stats) return undefined;
  if (!stats.isFile()) throw malformedChange(`${CHANGE_FILE} is not a plain file`);
  // Base64 and the paths make the file larger than its contents, but never twice as large at the limit.
  checkChangeSize(0, stats.size / 2);

  const { schema, base, tree, files } = parseChange(await readFile(path, 'utf8')) ?? {};
  if (schema !== CHANGE_SCHEMA || typeof base !== 'string' || typeof tree !== 'string' || !Array.isArray(files)) {
    throw malformedChange(`${CHANGE_FILE} is not in the format ${CHANGE_SCHEMA}`);
  }
  if (!files.every(isChangedFile)) throw malformedChange('one of its files has no valid path, mode or content');
  checkChangeSize(
    files.length,
    files.reduce((sum, { content }) => sum + Buffer.byteLength(content, 'base64'), 0),
  );
  return { schema, base, tree, files };
}
