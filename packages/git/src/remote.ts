import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { devNull } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { HostError, retrying } from '@open-autonomy/runtime';
import { type Git, type GitConfig, type GitOptions, gitFailure, gitIn } from './git.ts';

export interface GitRemote {
  /** An http(s) URL without credentials, or the absolute path of a repository. */
  url: string;
  token?: string | undefined;
}

/** The name of our remote. It is not `origin`, whose settings in a checkout belong to its owner. */
const NAME = 'open-autonomy';

export function remoteConfig({ url, token }: GitRemote): GitConfig {
  const config: GitConfig = { [`remote.${NAME}.url`]: url, 'http.lowSpeedLimit': '1', 'http.lowSpeedTime': '120' };
  if (isAbsolute(url)) {
    // Put the other side's settings into its command, since git does not pass them on in a local transfer.
    config[`remote.${NAME}.uploadpack`] = 'git -c uploadpack.allowFilter=true upload-pack';
    config[`remote.${NAME}.receivepack`] = `git -c core.hooksPath=${devNull} -c receive.autogc=false receive-pack`;
  }
  if (token) {
    config[`http.${url}.extraHeader`] = `Authorization: Basic ${btoa(`x-access-token:${token}`)}`;
    config['credential.helper'] = '';
  }
  return config;
}

/** With these settings a command fetches the objects that it misses. Without them it sees only what is here. */
export function partialConfig(remote: GitRemote): GitConfig {
  return {
    ...remoteConfig(remote),
    [`remote.${NAME}.promisor`]: 'true',
    [`remote.${NAME}.partialCloneFilter`]: 'blob:none',
  };
}

/** A bare repository in `folder`, made on first use. It reads the objects of `lender`, a repository on this machine, as its own. */
export function bareRepository(folder: string, lender?: string): Git {
  const path = resolve(folder);
  const lent = lender && ['objects', '.git/objects'].map((name) => join(lender, name)).findLast(existsSync);
  const git = gitIn(path, { GIT_DIR: path, ...(lent && { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(lent) }) });
  const create = async (): Promise<void> => {
    if (existsSync(join(path, 'HEAD'))) return;
    // Write the few files of a bare repository by hand, which saves every job the process of `git init`.
    for (const part of ['objects', 'refs']) await mkdir(join(path, part), { recursive: true });
    await writeFile(join(path, 'config'), '[core]\n\trepositoryformatversion = 0\n\tbare = true\n');
    await writeFile(join(path, 'HEAD'), 'ref: refs/heads/main\n');
  };
  let created: Promise<void> | undefined;
  return async (args, options) => {
    created ??= create();
    await created;
    return git(args, options);
  };
}

/**
 * Refuses a shallow clone on this machine. Git would ask it for its missing history without end, each time from a new
 * process.
 */
export function refuseShallow({ url }: GitRemote): void {
  if (!isAbsolute(url) || !['shallow', '.git/shallow'].some((file) => existsSync(join(url, file)))) return;
  throw new HostError('refused', 'This clone is shallow, and agents need its history. Run `git fetch --unshallow`.');
}

/** Fetches from our remote. False when a wanted branch does not exist. */
export function fetchFrom(git: Git, config: GitConfig, wanted: string[], flags: string[] = []): Promise<boolean> {
  const args = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--no-auto-gc', ...flags, '--stdin', NAME];
  const options: GitOptions = { config, input: `${wanted.join('\n')}\n`, allow: [128] };
  return retrying(async () => {
    const { code, errors } = await git(args, options);
    if (code !== 0 && !errors.includes("couldn't find remote ref")) throw gitFailure('fetch', errors);
    return code === 0;
  });
}

export async function listBranches(git: Git, remote: GitRemote): Promise<{ name: string; sha: string }[]> {
  const { text } = await retrying(() =>
    isAbsolute(remote.url)
      ? gitIn(remote.url)(['for-each-ref', '--format=%(objectname)%09%(refname)', 'refs/heads'])
      : git(['ls-remote', '--heads', NAME], { config: remoteConfig(remote) }),
  );
  return [...text.matchAll(/^(\w+)\trefs\/heads\/(.+)$/gm)].map(([, sha = '', name = '']) => ({ name, sha }));
}

export async function hasTags(git: Git, remote: GitRemote): Promise<boolean> {
  return (
    (await retrying(() => git(['ls-remote', '--tags', '--refs', NAME], { config: remoteConfig(remote) }))).text !== ''
  );
}

export type PushOutcome =
  | { outcome: 'pushed' }
  /** `moved`: the branch is not where the push expected it. `declined`: a rule of the server forbids it. */
  | { outcome: 'moved' | 'declined'; reason: string };

const MOVED =
  /stale info|fetch first|non-fast-forward|cannot lock ref|failed to update ref|incorrect old value|already exists/;

/** What a rule of the server says. Any other rejection may be a passing fault of the server's own. */
const FORBIDDEN =
  /declined|protected branch|rule violation|\bGH\d{3}\b|refusing to|permission|\bden(?:y|ied)\b|prohibited|checked out/i;
const PASSING = /time(?:d )?out|try again|internal (?:server )?error|unpacker error/i;

/** Throws when no answer came, in which case the push may or may not have happened. */
export async function pushTo(git: Git, remote: GitRemote, refspec: string, flags: string[] = []): Promise<PushOutcome> {
  const args = ['push', '--porcelain', '--no-verify', '--no-follow-tags', '--no-signed', ...flags, NAME, refspec];
  const { code, text, errors } = await git(args, { config: remoteConfig(remote), allow: [1] });
  if (code === 0) return { outcome: 'pushed' };
  const verdict = /^!\t.*\t(\[(?:remote )?rejected\].*)$/m.exec(text)?.[1];
  if (!verdict) throw gitFailure('push', errors);
  const reason = [verdict, ...errors.split('\n').filter((line) => line.startsWith('remote: '))].join('\n').trim();
  if (MOVED.test(verdict)) return { outcome: 'moved', reason };
  if (FORBIDDEN.test(reason) && !PASSING.test(reason)) return { outcome: 'declined', reason };
  throw new HostError('unavailable', `git push failed: ${reason}`);
}
