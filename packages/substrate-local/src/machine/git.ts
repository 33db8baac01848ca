import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { buffer, text } from 'node:stream/consumers';
import { messageOf } from '@open-autonomy/core';
import { HostError } from '@open-autonomy/runtime';

export interface GitOptions {
  input?: string | Buffer;
  env?: Record<string, string>;
}

export interface GitOutcome {
  code: number;
  stdout: Buffer;
  stderr: string;
}

/** A hook or an alias of the caller sets these, and they would aim our commands at another repository. */
const LOCATION = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|NAMESPACE)$/;

/** Runs git without the repository's hooks, which a merged change may have edited. */
export async function tryGit(cwd: string, args: readonly string[], options: GitOptions = {}): Promise<GitOutcome> {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !LOCATION.test(name)));
  const env = { ...inherited, LC_ALL: 'C', GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0', ...options.env };
  // Ctrl-C reaches a terminal's whole process group. It is to wind the scheduler down, not to break a write.
  const child = spawn('git', ['-c', 'core.hooksPath=/dev/null', ...args], { cwd, env, detached: true });
  // A git that ends without reading its input reports the reason through its exit code.
  child.stdin.on('error', () => {}).end(options.input);
  const [stdout, stderr, [code, signal]] = await Promise.all([
    buffer(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]).catch((error: unknown) => {
    throw new HostError('unavailable', `git could not run in ${cwd}: ${messageOf(error)}`);
  });
  // The signal can only have come before it left the group, and so before git began.
  if (signal === 'SIGINT') return tryGit(cwd, args, options);
  if (code === null) throw new HostError('unavailable', `git ${args[0]} was ended by ${signal}.`);
  return { code, stdout, stderr: stderr.trim() };
}

export async function git(cwd: string, args: readonly string[], options?: GitOptions): Promise<string> {
  const { code, stdout, stderr } = await tryGit(cwd, args, options);
  if (code !== 0) throw new HostError('unavailable', `git ${args[0]} failed: ${stderr}`);
  return stdout.toString().trimEnd();
}

/** For commands that answer "no" with exit code 1. */
export async function askGit(cwd: string, args: readonly string[]): Promise<string | undefined> {
  const { code, stdout, stderr } = await tryGit(cwd, args);
  if (code > 1) throw new HostError('unavailable', `git ${args[0]} failed: ${stderr}`);
  return code === 0 ? stdout.toString().trimEnd() : undefined;
}

export async function branchTip(cwd: string, branch: string): Promise<string | undefined> {
  const ref = `refs/heads/${branch}`;
  const { code, stdout, stderr } = await tryGit(cwd, ['rev-parse', '--quiet', '--verify', ref]);
  if (code === 0) return stdout.toString().trim();
  if (code === 1 && stderr === '') return undefined;
  throw new HostError('unavailable', `The branch ${branch} could not be read: ${stderr}`);
}

export async function isAncestor(cwd: string, commit: string, of: string): Promise<boolean> {
  return (await askGit(cwd, ['merge-base', '--is-ancestor', commit, of])) !== undefined;
}

/** Undefined when the revision has no such file. */
export async function fileOn(cwd: string, revision: string, path: string): Promise<string | undefined> {
  const [, id] = /^\d+ blob (\w+)\t/.exec(await git(cwd, ['ls-tree', revision, '--', path])) ?? [];
  return id && git(cwd, ['cat-file', 'blob', id]);
}
