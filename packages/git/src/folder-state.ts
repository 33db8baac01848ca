/** What a working tree holds, as git trees, with the parts that git would leave out of a commit. */

import { existsSync, lstatSync } from 'node:fs';
import { join, posix } from 'node:path';
import { digest } from '@open-autonomy/gates';
import { type Confinement, gitIn } from './git.ts';
import { WITHOUT_LFS_FILTER } from './lfs.ts';
import { MODE, treeFiles } from './trees.ts';

export interface FolderState {
  tree: string;
  /** The files of each submodule, and of each other repository in the folder, as a tree of their own. */
  inner: Map<string, string>;
  /** The files that git could not read. */
  unread: string[];
}

/**
 * Reads the working tree through indexes of our own, so that what the agent staged or committed can add to the result
 * but never hide a file.
 */
export async function folderState(
  root: string,
  gitFolder: string,
  index: string,
  confinement?: Confinement,
): Promise<FolderState> {
  const stage = async (folder: string, indexFile: string, forced = ''): Promise<{ tree: string; left: string[] }> => {
    const git = gitIn(folder, { GIT_DIR: gitFolder, GIT_WORK_TREE: folder, GIT_INDEX_FILE: indexFile }, confinement);
    const config = { 'core.safecrlf': 'false', ...WITHOUT_LFS_FILTER };
    const { code } = await git(['add', '--all', '--ignore-errors'], { config, allow: [1] });
    if (forced) await git(['update-index', '--add', '--remove', '-z', '--stdin'], { config, input: forced });
    const left = code === 0 ? '' : (await git(['ls-files', '-z', '--others', '--modified', '--exclude-standard'])).text;
    return { tree: (await git(['write-tree'])).text.trim(), left: left.split('\0').filter(Boolean) };
  };
  const git = gitIn(root, { GIT_DIR: gitFolder, GIT_WORK_TREE: root }, confinement);
  // An ignored file that the agent added by force is meant to be part of the change.
  const forced = await git(['ls-files', '-z', '--cached', '--ignored', '--exclude-standard'], { allow: [128] });
  const { tree, left } = await stage(root, index, forced.text);
  const submodules = (await treeFiles(git, tree)).filter(({ mode }) => mode === MODE.submodule).map(({ path }) => path);
  const uncommitted = left.filter((path) => path.endsWith('/')).map((path) => path.slice(0, -1));
  const inner = new Map<string, string>();
  for (const path of [...submodules, ...uncommitted].filter((folder) => existsSync(join(root, folder)))) {
    inner.set(path, (await stage(join(root, path), `${index}-${digest(path)}`)).tree);
  }
  return { tree, inner, unread: left.filter((path) => !path.endsWith('/') && !inner.has(path)) };
}

const MAX_MENTIONS = 20_000;

const BUILD_OUTPUT = /(?:^|\/)(?:dist|target|coverage|node_modules|\.venv)\//;

/** Each path that a file's added lines may mean, from the root or from the file's own folder. */
function mentions(filePatch: string): string[] {
  const folder = posix.dirname(/^\+\+\+ b\/(.*)/m.exec(filePatch)?.[1] ?? '');
  const added = filePatch.match(/\n\+(?!\+\+ )[^\n]*/g)?.join('') ?? '';
  return [...new Set(added.split(/[^\w./@-]+/))]
    .map((word) => word.replace(/\.$/, ''))
    .filter((word) => word.length < 200 && /^(?!\/).*(?:\.\w|\.\/\w)/.test(word))
    .flatMap((word) => [posix.join(word), posix.join(folder, word)])
    .flatMap((path) => (posix.extname(path) ? [path.replace(/\.js$/, '.ts'), path] : [`${path}.js`, `${path}.ts`]));
}

/**
 * The newly written files that a patch mentions. Test runs write ignored files too, so only those that the change
 * speaks of count as a part of it.
 */
export function mentionedFiles(root: string, patch: string, writtenSince: number): string[] {
  return [...new Set(patch.split(/^diff --git /m).flatMap(mentions))]
    .filter((path) => !/^(?:\.\.|\.git)\//.test(path) && !BUILD_OUTPUT.test(path))
    .slice(0, MAX_MENTIONS)
    .filter((path) => {
      const stats = existsSync(join(root, path)) ? lstatSync(join(root, path)) : undefined;
      return stats?.isFile() && stats.mtimeMs >= writtenSince;
    });
}
