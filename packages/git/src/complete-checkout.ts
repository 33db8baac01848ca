/** What a build expects of a checkout besides its files. */

import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { ECOSYSTEMS, listOfEcosystems } from '@open-autonomy/core';
import { listSome } from '@open-autonomy/gates';
import { HostError } from '@open-autonomy/runtime';
import { type Git, type GitConfig, gitIn } from './git.ts';
import { downloadLfs } from './lfs.ts';
import { readObjects } from './objects.ts';
import { fetchFrom, type GitRemote, hasTags, remoteConfig } from './remote.ts';

/** Has git ignore the usual caches and build folders, except for a name that the repository tracks. */
export async function ignoreCaches(root: string, tracked: readonly string[]): Promise<void> {
  const names = new Set(tracked.flatMap((path) => path.split('/')));
  const built = Object.values(ECOSYSTEMS).flatMap(({ buildFolder }) =>
    buildFolder && names.has(buildFolder.beside) ? buildFolder.name : [],
  );
  const patterns = [...listOfEcosystems('leftovers'), ...built].filter(
    (pattern) => !names.has(pattern.replace(/\/$/, '')),
  );
  await mkdir(join(root, '.git/info'), { recursive: true });
  await writeFile(join(root, '.git/info/exclude'), `${patterns.join('\n')}\n`);
}

/** Fetches the tags, and the history back to them, since `git describe` needs both. */
async function fetchTags(git: Git, remote: GitRemote, root: string): Promise<void> {
  if (!(await hasTags(git, remote))) return;
  const head = (await git(['rev-parse', 'HEAD'])).text.trim();
  const isShallow = existsSync(join(root, '.git/shallow'));
  await fetchFrom(git, remoteConfig(remote), [head, '+refs/tags/*:refs/tags/*'], isShallow ? ['--unshallow'] : []);
}

/**
 * The settings that tell git where to fetch submodules. A clone on this machine lends its own copies, since the
 * originals may be private.
 */
async function locateSubmodules(git: Git, { url }: GitRemote): Promise<GitConfig> {
  if (!isAbsolute(url))
    return { 'remote.origin.url': url, [`url.${new URL(url).origin}/.insteadOf`]: `git@${new URL(url).host}:` };
  const { text } = await git(['config', '--file', '.gitmodules', '--name-only', '--get-regexp', '\\.url$'], {
    allow: [1],
  });
  const copies = text
    .split('\n')
    .map((key) => [key, join(url, 'modules', key.replace(/^submodule\.|\.url$/g, ''))] as const);
  return {
    'remote.origin.url': url,
    ...Object.fromEntries(copies.filter(([key, folder]) => key && existsSync(folder))),
  };
}

async function fetchSubmodules(git: Git, remote: GitRemote, root: string, base: string): Promise<string[]> {
  if (!existsSync(join(root, '.gitmodules'))) return [];
  await fetchFrom(git, remoteConfig(remote), [base], existsSync(join(root, '.git/shallow')) ? ['--depth=1'] : []);
  const [trusted, present] = await readObjects(git, [`${base}:.gitmodules`, ':.gitmodules']);
  if (trusted?.id !== present?.id)
    return ["The submodules are left empty, because `.gitmodules` is not the default branch's."];
  const config = { ...remoteConfig(remote), ...(await locateSubmodules(git, remote)) };
  const update = ['submodule', 'update', '--quiet', '--init', '--checkout'];
  // Only the default branch's own addresses may lead to this machine's files.
  await gitIn(root)(update, { config: { ...config, 'protocol.file.allow': 'always' } });
  await gitIn(root)([...update, '--recursive'], { config });
  return [];
}

async function fetchLfs(git: Git, remote: GitRemote, root: string): Promise<string[]> {
  const { filled, lacking } = await downloadLfs(git, remote, root);
  // Mark the downloaded files, so that `git status` does not show them as changed and a checkout leaves them alone.
  if (filled.length > 0) await git(['update-index', '--skip-worktree', '-z', '--stdin'], { input: filled.join('\0') });
  return lacking.length > 0 ? [`Git LFS has no content for ${listSome(lacking)}.`] : [];
}

/**
 * Fetches tags, submodules and LFS content, and says what could not be had. A private submodule or a spent LFS quota
 * need not matter to the checks.
 */
export async function completeCheckout(git: Git, remote: GitRemote, root: string, base: string): Promise<string[]> {
  const tell = (what: string) => (error: unknown) => {
    if (!(error instanceof HostError)) throw error;
    return [`${what} could not be fetched. ${error.message}`];
  };
  await fetchTags(git, remote, root);
  return [
    ...(await fetchSubmodules(git, remote, root, base).catch(tell('The submodules'))),
    ...(await fetchLfs(git, remote, root).catch(tell('The content of Git LFS'))),
  ];
}
