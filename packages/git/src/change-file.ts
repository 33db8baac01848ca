/**
 * How a change travels from the job that made it to the job that judges it. It lists whole files, uncompressed,
 * so its size on disk bounds the work that it can cause, and git never parses a pack or a patch that an agent made.
 */

import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { anyText, checked, having, list, oneOf, parseJson, type Static, Type, UserError } from '@open-autonomy/core';
import { OBJECT_ID } from './git.ts';
import { MODE } from './trees.ts';

export const CHANGE_FILE = 'change.json';
export const CHANGE_SCHEMA = 'open-autonomy.change.v1';

export const MAX_PATHS = 10_000;
const MAX_MEGABYTES = 50;
const MAX_PATH_LENGTH = 1024;
export const MAX_CHANGE_BYTES = MAX_MEGABYTES * 2 ** 20;

/** `content` is base64, or for a submodule the commit's id. It is empty for a deletion. */
const CHANGED_FILE = having({
  path: Type.String({ pattern: '^[^\\0]+$', maxLength: MAX_PATH_LENGTH }),
  mode: oneOf<string>(...Object.values(MODE)),
  content: anyText,
});

/** `base` is the commit that `files` differ from. */
const CHANGE = having({ schema: Type.Literal(CHANGE_SCHEMA), base: anyText, tree: anyText, files: list(CHANGED_FILE) });
export type Change = Static<typeof CHANGE>;

function checkChangeSize(paths: number, bytes: number): void {
  if (paths <= MAX_PATHS && bytes <= MAX_CHANGE_BYTES) return;
  throw new UserError(
    `The change is too large: the limits are ${MAX_PATHS} paths and ${MAX_MEGABYTES} MB. Add generated files to .gitignore, or split the work.`,
  );
}

export function malformedChange(cause: string): UserError {
  return new UserError(`The change that the agent's job saved cannot be used: ${cause}.`);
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

  const { schema, base, tree, files } = checked(
    CHANGE,
    parseJson(await readFile(path, 'utf8')) ?? null,
    CHANGE_FILE,
    malformedChange,
  );
  if (files.some(({ mode, content }) => mode === MODE.submodule && !(OBJECT_ID.test(content) && /[^0]/.test(content))))
    throw malformedChange('one of its submodules names no commit');
  checkChangeSize(
    files.length,
    files.reduce((sum, { content }) => sum + Buffer.byteLength(content, 'base64'), 0),
  );
  return { schema, base, tree, files };
}
