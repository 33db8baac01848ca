import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeError, UserError } from '../user-error.ts';

export function isAbsence(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException;
  return code === 'ENOENT' || code === 'ENOTDIR';
}

/** Reads files below a folder, for `loadInstallation`. Only absence gives undefined. */
export function folderReader(folder: string): (path: string) => Buffer | undefined {
  return (path) => {
    try {
      return readFileSync(join(folder, path));
    } catch (error) {
      if (isAbsence(error)) return undefined;
      throw new UserError(`Cannot read ${join(folder, path)}: ${describeError(error)}`);
    }
  };
}
