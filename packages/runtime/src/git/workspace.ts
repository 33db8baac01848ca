import { existsSync } from 'node:fs';
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { StartingPoint, Workspace } from '../ports/index.ts';
import {
  CHANGE_FILE,
  CHANGE_SCHEMA,
  type Change,
  checkChangeSize,
  MAX_CHANGE_BYTES,
  PATCH_FILE,
} from './change-file.ts';
import { type Git, gitIn, objectId } from './git.ts';
import { readObjects } from './objects.ts';
import { fetchFrom, type GitRemote, remoteConfig } from './remote.ts';
import { editedTree, MODE, mergedTree, treeDifferences } from './trees.ts';

export interface GitWorkspace extends Workspace {
  /** Keeps all that is in the folder now out of the change, such as files that the runtime swapped in after `open`. */
  settle(): Promise<void>;
}

/** Enough for an agent to read the recent history. */
const HISTORY_DEPTH = 50;

async function fetchStartingPoint(git: Git, remote: GitRemote, from: StartingPoint, isNew: boolean): Promise<void> {
  const commits = (from.merge ? [from.start, from.merge] : [from.start]).map(objectId);
  if (!isNew && !from.merge && (await readObjects(git, commits)).every(Boolean)) return;
  const isShallow = !isNew && (await git(['rev-parse', '--is-shallow-repository'])).text.trim() === 'true';
  // A merge needs the common ancestor, however far back it is.
  const depth = from.merge ? isShallow && '--unshallow' : (isNew || isShallow) && `--depth=${HISTORY_DEPTH}`;
  await fetchFrom(git, remoteConfig(remote), commits, depth ? [depth] : []);
}

async function describeChange(git: Git, base: string, tree: string): Promise<Change> {
  const differences = await treeDifferences(git, base, tree);
  const ids = differences.filter(({ mode }) => mode !== MODE.absent && mode !== MODE.submodule).map(({ id }) => id);
  const sizes = await git(['cat-file', '--batch-check=%(objectsize)'], { input: ids.map((id) => `${id}\n`).join('') });
  checkChangeSize(
    differences.length,
    sizes.text.split('\n').reduce((sum, size) => sum + Number(size), 0),
  );
  const contents = new Map((await readObjects(git, ids)).map((blob) => [blob?.id, blob?.content.toString('base64')]));
  const files = differences.map(({ path, mode, id }) => ({
    path,
    mode,
    content: mode === MODE.submodule ? id : (contents.get(id) ?? ''),
  }));
  return { schema: CHANGE_SCHEMA, base, tree, files };
}

/** `folder` is a checkout of the repository, or else empty or missing. The token is used only while opening. */
export function gitWorkspace({ remote, folder }: { remote: GitRemote; folder: string }): GitWorkspace {
  const root = resolve(folder);
  const git = gitIn(root, { GIT_DIR: join(root, '.git'), GIT_WORK_TREE: root });
  let opened: { base: string; startTree: string; index: string; settledTree: string } | undefined;

  const state = (): NonNullable<typeof opened> => {
    if (!opened) throw new Error('The workspace has not been opened.');
    return opened;
  };

  /** Through an index of our own, so that it makes no difference what the agent staged or committed. */
  const presentTree = async (index: string): Promise<string> => {
    const env = { GIT_INDEX_FILE: index };
    await git(['add', '--all'], { env, config: { 'core.safecrlf': 'false' } });
    return (await git(['write-tree'], { env })).text.trim();
  };

  return {
    folder: root,

    async open(from) {
      const isNew = !existsSync(join(root, '.git'));
      await mkdir(root, { recursive: true });
      if (isNew) await gitIn(root)(['init', '--quiet', '--template=']);
      await fetchStartingPoint(git, remote, from, isNew);
      await git(['checkout', '--quiet', '--force', '--detach', from.start]);
      const merged = from.merge ? await mergedTree(git, from.start, from.merge) : undefined;
      if (merged) await git(['read-tree', '--reset', '-u', merged.tree]);

      const { text } = await git(['rev-parse', 'HEAD^{tree}', '--absolute-git-dir']);
      const [headTree = '', gitFolder = ''] = text.split('\n');
      const index = join(gitFolder, 'open-autonomy-index');
      await copyFile(join(gitFolder, 'index'), index);
      const settledTree = await presentTree(index);
      opened = { base: from.merge ?? from.start, startTree: merged?.tree ?? headTree, index, settledTree };
      return { conflicts: merged?.conflicts ?? [] };
    },

    async settle() {
      state().settledTree = await presentTree(state().index);
    },

    async capture(target) {
      const { base, startTree, index, settledTree } = state();
      const present = await presentTree(index);
      const tree =
        settledTree === startTree
          ? present
          : await editedTree(git, startTree, await treeDifferences(git, settledTree, present));

      await mkdir(target, { recursive: true });
      const args = ['diff-tree', '--patch', '--binary', '--no-ext-diff', '--no-textconv', base, tree];
      const patch = await git(args, { maxBytes: 2 * MAX_CHANGE_BYTES });
      if (patch.bytes.length > 0 && !patch.truncated) await writeFile(join(target, PATCH_FILE), patch.bytes);
      await writeFile(join(target, CHANGE_FILE), JSON.stringify(await describeChange(git, base, tree)));
    },
  };
}
