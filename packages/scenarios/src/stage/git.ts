import { execFile } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { GIT_ENV } from '../bare-repository.ts';

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

/** By path: the file's text, or null to delete it. */
export type Files = Record<string, string | null>;

export function toIdentity(login: string): Record<string, string> {
  const email = `${login}@users.noreply.github.com`;
  return { GIT_AUTHOR_NAME: login, GIT_AUTHOR_EMAIL: email, GIT_COMMITTER_NAME: login, GIT_COMMITTER_EMAIL: email };
}

/** Never synchronous, because the server that git talks to runs in this process. */
export async function git(folder: string, args: string[], env: Record<string, string> = {}): Promise<string> {
  const options = { cwd: folder, env: { ...GIT_ENV, ...env }, maxBuffer: MAX_OUTPUT_BYTES };
  return (await promisify(execFile)('git', args, options)).stdout;
}

export function writeFiles(folder: string, files: Files = {}): void {
  for (const [path, text] of Object.entries(files)) {
    const file = join(folder, path);
    if (text === null) {
      rmSync(file, { force: true, recursive: true });
      continue;
    }
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}
