import { existsSync, statSync } from 'node:fs';
import { chmod, constants, cp, mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { steersAgents } from '@open-autonomy/gates';
import { PATCH_FILE, type StartingPoint, type Workspace } from '@open-autonomy/runtime';
import { withoutCredentials } from './added-credentials.ts';
import { CHANGE_FILE, CHANGE_SCHEMA, type Change } from './change-file.ts';
import { compareCommits } from './compare.ts';
import { completeCheckout, ignoreCaches } from './complete-checkout.ts';
import { type FolderState, folderState, mentionedFiles } from './folder-state.ts';
import { type Confinement, type Git, gitIn, objectId } from './git.ts';
import { WITHOUT_LFS_FILTER } from './lfs.ts';
import { readObjects } from './objects.ts';
import { remembering } from './remembering.ts';
import { fetchFrom, type GitRemote, remoteConfig } from './remote.ts';
import { shelfFor } from './set-aside.ts';
import { withinSizeLimit } from './size-limit.ts';
import {
  EMPTY_TREE,
  editedTree,
  isBlob,
  MODE,
  mergedTree,
  type TreeEdit,
  treeDifferences,
  treeFiles,
} from './trees.ts';
import { commitVersions, listUntracked, resetCheckout } from './trial-checkout.ts';

/** Fetch enough commits for an agent to read the recent history. */
const HISTORY_DEPTH = 50;

const OWN_INDEX = 'open-autonomy-index';

async function fetchStartingPoint(git: Git, remote: GitRemote, from: StartingPoint, isNew: boolean): Promise<void> {
  const commits = [from.start, from.merge ?? [], from.kept ?? []].flat().map(objectId);
  const merges = commits.length > 1;
  if (!isNew && !merges && (await readObjects(git, commits)).every(Boolean)) return;
  const isShallow = !isNew && (await git(['rev-parse', '--is-shallow-repository'])).text.trim() === 'true';
  // A merge needs the common ancestor, however far back it is.
  const depth = merges ? isShallow && '--unshallow' : (isNew || isShallow) && `--depth=${HISTORY_DEPTH}`;
  await fetchFrom(git, remoteConfig(remote), commits, depth ? [depth] : []);
}

/**
 * The tree to start from, or undefined when it is that of `start` itself. Kept work builds on an earlier start, so it
 * brings that along.
 */
async function startingTree(
  git: Git,
  { start, merge, kept }: StartingPoint,
): Promise<{ tree: string; conflicts: string[] } | undefined> {
  if (kept) return merge ? mergedTree(git, kept, merge) : mergedTree(git, start, kept);
  return merge ? mergedTree(git, start, merge) : undefined;
}

/**
 * Whether a file may go into a reviewer's copy. A link could lead out of it, and agents' settings or ignore files would
 * steer the harness or hide files from its search.
 */
function isPlainData({ path, mode }: TreeEdit): boolean {
  return (
    isBlob(mode) &&
    mode !== MODE.link &&
    !steersAgents(path) &&
    !/(?:^|\/)\.(?:gitattributes|(?:git|rg)?ignore)$/i.test(path)
  );
}

async function describeChange(git: Git, base: string, tree: string): Promise<Change> {
  const differences = await treeDifferences(git, base, tree);
  const ids = differences.filter(({ mode }) => isBlob(mode)).map(({ id }) => id);
  const contents = new Map((await readObjects(git, ids)).map((blob) => [blob?.id, blob?.content.toString('base64')]));
  const files = differences.map(({ path, mode, id }) => ({
    path,
    mode,
    content: mode === MODE.submodule ? id : (contents.get(id) ?? ''),
  }));
  return { schema: CHANGE_SCHEMA, base, tree, files };
}

interface Opened {
  /** The commit that the change is counted from. */
  base: string;
  /** The tree that was checked out. */
  startTree: string;
  gitFolder: string;
  /** The folder before the agent began, with all that set-up steps left in it. */
  settled: FolderState;
  settledAt: number;
  /** What the runner's own set-up steps had put there. */
  untracked: string[];
}

/** `folder` is a checkout of the repository, or else empty or missing. The token is used only to fetch. */
export function gitWorkspace({ remote, folder }: { remote: GitRemote; folder: string }): Workspace {
  const root = resolve(folder);
  let confinement: Confinement | undefined;
  const git = remembering((args, options) =>
    gitIn(
      root,
      { GIT_DIR: join(root, '.git'), GIT_WORK_TREE: root },
      confinement,
    )(args, { ...options, config: { ...WITHOUT_LFS_FILTER, ...options?.config } }),
  );
  let opened: Opened | undefined;
  /** The job of the checks whose turn it is, and what each one's first run on a commit built. */
  let turn: string | undefined;
  const built = new Map<string | undefined, { commit: string; paths: string[] }>();
  const shelf = shelfFor(root);
  const shown = new Set<string>();
  const state = (): Opened => {
    if (!opened) throw new Error('The workspace has not been opened.');
    return opened;
  };
  const present = (gitFolder: string): Promise<FolderState> =>
    folderState(root, gitFolder, join(gitFolder, OWN_INDEX), confinement);
  const patchOf = async (from: string, to: string, within = ''): Promise<Buffer> => {
    const prefixes = [`--src-prefix=a/${within}`, `--dst-prefix=b/${within}`];
    const args = ['diff-tree', '--patch', '--binary', '--no-ext-diff', '--no-textconv', ...prefixes, from, to];
    return (await git(args)).bytes;
  };

  const fetch = async (from: StartingPoint): Promise<void> => {
    const isNew = !existsSync(join(root, '.git'));
    await mkdir(root, { recursive: true });
    if (isNew) await gitIn(root)(['init', '--quiet', '--template=']);
    await fetchStartingPoint(git, remote, from, isNew);
  };

  const listFiles = async (commit: string = state().startTree): Promise<string[]> =>
    (await treeFiles(git, commit)).map(({ path }) => path);
  const settle = async (): Promise<void> => {
    const { gitFolder } = state();
    state().settled = await present(gitFolder);
    state().settledAt = statSync(join(gitFolder, OWN_INDEX)).mtimeMs;
  };

  return {
    folder: root,

    fetch,

    confine(sandbox, env) {
      if (sandbox.isOn) confinement = { env, wrap: (command) => sandbox.confine(command, { writes: [root] }) };
    },

    async open(from) {
      if (!confinement) await fetch(from);
      await git(['checkout', '--quiet', '--force', '--detach', from.start]);
      const merged = await startingTree(git, from);
      if (merged) await git(['read-tree', '--reset', '-u', merged.tree]);
      const { text } = await git(['rev-parse', 'HEAD^{tree}', '--absolute-git-dir']);
      const [headTree = '', gitFolder = ''] = text.split('\n');
      await git(['read-tree', '--reset', `--index-output=${join(gitFolder, OWN_INDEX)}`, merged?.tree ?? headTree]);
      const settled = await present(gitFolder);
      opened = {
        base: from.merge ?? from.start,
        startTree: merged?.tree ?? headTree,
        gitFolder,
        settled,
        untracked: opened?.untracked ?? (await listUntracked(git)),
        // Take the time from the file system's clock, which may lag behind ours.
        settledAt: statSync(join(gitFolder, OWN_INDEX)).mtimeMs,
      };
      return { conflicts: merged?.conflicts ?? [] };
    },

    async complete(base) {
      const files = await listFiles();
      await ignoreCaches(root, files);
      const lacking = await completeCheckout(git, remote, root, base);
      if (files.some((path) => /\.git(?:modules|attributes)$/.test(path))) await settle();
      return lacking;
    },

    listFiles,
    settle,
    compare: (base, head) => compareCommits(git, base, head),
    async layOut(commit, versions) {
      if (built.get(turn)?.commit !== commit) built.set(turn, { commit, paths: await listUntracked(git) });
      await resetCheckout(git, await commitVersions(git, commit, versions), built.get(turn)?.paths ?? []);
    },
    async switchTo(job) {
      if (turn !== undefined && turn !== job) {
        const { untracked } = state();
        const isShared = (path: string): boolean =>
          untracked.some((one) => path === one || (one.endsWith('/') && path.startsWith(one)));
        shelf.put(
          turn,
          (await listUntracked(git)).filter((path) => !isShared(path)),
        );
        shelf.bringBack(job);
      }
      turn = job;
    },
    reset: (commit) => resetCheckout(git, commit, state().untracked),

    async capture(target, secrets) {
      const { base, startTree, gitFolder, settled, settledAt } = state();
      const now = await present(gitFolder);
      const edited =
        settled.tree === startTree
          ? now.tree
          : await editedTree(git, startTree, await treeDifferences(git, settled.tree, now.tree));
      const fitting = await withinSizeLimit(git, base, edited);
      const { tree, places } = await withoutCredentials(git, { base, tree: fitting.tree, secrets });
      const patches = [await patchOf(base, tree)];
      const tracked = new Set((await treeFiles(git, now.tree)).map(({ path }) => path));
      const ignored = mentionedFiles(root, String(patches[0]), settledAt).filter(
        (path) => !tracked.has(path) && ![...now.inner.keys()].some((inner) => path.startsWith(`${inner}/`)),
      );
      const omitted = [...now.unread.filter((path) => !settled.unread.includes(path)), ...ignored, ...fitting.dropped];
      for (const [path, inner] of now.inner) {
        const before = settled.inner.get(path) ?? EMPTY_TREE;
        omitted.push(...(await treeDifferences(git, before, inner)).map((file) => `${path}/${file.path}`));
        if (before === inner) continue;
        const clean = await withoutCredentials(git, { base: before, tree: inner, secrets });
        patches.push(await patchOf(before, clean.tree, `${path}/`));
      }
      await mkdir(target, { recursive: true });
      if (patches.some(({ length }) => length > 0)) await writeFile(join(target, PATCH_FILE), Buffer.concat(patches));
      await writeFile(join(target, CHANGE_FILE), JSON.stringify(await describeChange(git, base, tree)));
      return { credentials: places, omitted };
    },

    async openCopy(target, commit) {
      const filter = (path: string): boolean => !shown.has(path);
      await cp(root, target, { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE, filter });
      const copy = gitWorkspace({ remote, folder: target });
      await copy.open({ start: commit });
      return copy;
    },

    async showCopy(commit, path) {
      shown.add(join(root, path));
      await fetchStartingPoint(git, remote, { start: commit }, false);
      const files = (await treeFiles(git, commit)).filter(isPlainData).map((file) => ({ ...file, mode: MODE.file }));
      const env = { GIT_INDEX_FILE: join(state().gitFolder, `${OWN_INDEX}-copy`) };
      await git(['read-tree', await editedTree(git, EMPTY_TREE, files)], { env });
      await git(['checkout-index', '--all', '--force', `--prefix=${path}/`], { env });
      for (const file of files.map((one) => join(root, path, one.path)).filter(existsSync)) await chmod(file, 0o444);
    },
  };
}
