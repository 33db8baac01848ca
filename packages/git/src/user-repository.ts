import { decodeText } from '@open-autonomy/core';
import { HostError } from '@open-autonomy/runtime';
import { type GitOptions, type GitOutput, gitIn } from './git.ts';
import { readInPlace } from './standing-reader.ts';

/** Runs git on the user's own repository, and gives its exit code whatever that is. */
export function tryGit(cwd: string, args: readonly string[], options: GitOptions = {}): Promise<GitOutput> {
  // Fetch LFS content, since these are the user's own files, and take no optional lock that their editor's git could
  // run into.
  const env = { GIT_OPTIONAL_LOCKS: '0', GIT_LFS_SKIP_SMUDGE: '0' };
  return gitIn(cwd, env)([...args], { ...options, allow: 'any' });
}

export async function git(cwd: string, args: readonly string[], options?: GitOptions): Promise<string> {
  const { code, text, errors } = await tryGit(cwd, args, options);
  if (code !== 0) throw new HostError('unavailable', `git ${args[0]} failed: ${errors}`);
  return text.trimEnd();
}

/** Runs a git command that answers "no" with exit code 1, and gives undefined for that. */
export async function askGit(cwd: string, args: readonly string[]): Promise<string | undefined> {
  const { code, text, errors } = await tryGit(cwd, args);
  if (code > 1) throw new HostError('unavailable', `git ${args[0]} failed: ${errors}`);
  return code === 0 ? text.trimEnd() : undefined;
}

export async function branchTip(cwd: string, branch: string): Promise<string | undefined> {
  const ref = `refs/heads/${branch}`;
  const [tip] = /^[\w/-]+$/.test(branch) ? await readInPlace(cwd, [ref]) : [];
  if (tip) return tip.id;
  // Ask `rev-parse`, since only it tells a branch that is absent from one that is broken.
  const { code, text, errors } = await tryGit(cwd, ['rev-parse', '--quiet', '--verify', ref]);
  if (code === 0) return text.trim();
  if (code === 1 && errors === '') return undefined;
  throw new HostError('unavailable', `The branch ${branch} could not be read: ${errors}`);
}

export async function isAncestor(cwd: string, commit: string, of: string): Promise<boolean> {
  return (await askGit(cwd, ['merge-base', '--is-ancestor', commit, of])) !== undefined;
}

/** A file's text at a revision. Undefined when the revision has no such file. */
export async function fileOn(cwd: string, revision: string, path: string): Promise<string | undefined> {
  const [, id] = /^\d+ blob (\w+)\t/.exec(await git(cwd, ['ls-tree', revision, '--', path])) ?? [];
  return id && decodeText((await gitIn(cwd)(['cat-file', 'blob', id])).bytes);
}
