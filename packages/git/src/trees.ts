import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Git, type GitConfig, gitFailure } from './git.ts';

export const MODE = {
  absent: '000000',
  file: '100644',
  executable: '100755',
  link: '120000',
  submodule: '160000',
} as const;

/** What a path becomes. The mode `absent` removes it. */
export interface TreeEdit {
  path: string;
  mode: string;
  id: string;
}

export interface TreeDifference extends TreeEdit {
  oldMode: string;
  oldId: string;
}

/**
 * How two trees differ. This reads git's raw form, in which no name is quoted and a rename is a deletion and an
 * addition.
 */
export async function treeDifferences(git: Git, from: string, to: string): Promise<TreeDifference[]> {
  if (from === to) return [];
  const { text } = await git(['diff-tree', '-r', '-z', '--no-renames', '--ignore-submodules=none', from, to]);
  return readDifferences(text);
}

/** What `diff-tree --stdin --always -z` gives for each of the commits. */
export function splitListings(text: string, commits: readonly { sha: string }[]): string[] {
  let end = 0;
  return commits.map(({ sha }, at) => {
    const start = end + sha.length + 1;
    const next = commits[at + 1];
    end = next ? text.indexOf(`\0${next.sha}\0`, start - 1) + 1 : text.length;
    return text.slice(start, end);
  });
}

export function readDifferences(text: string): TreeDifference[] {
  return [...text.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g)].map(
    ([, oldMode = '', mode = '', oldId = '', id = '', path = '']) => ({ path, mode, id, oldMode, oldId }),
  );
}

export function isBlob(mode: string): boolean {
  return mode !== MODE.absent && mode !== MODE.submodule;
}

export async function treeFiles(git: Git, tree: string): Promise<TreeEdit[]> {
  const { text } = await git(['ls-tree', '-r', '-z', tree]);
  return [...text.matchAll(/(\d+) \w+ (\w+)\t([^\0]*)\0/g)].map(([, mode = '', id = '', path = '']) => ({
    path,
    mode,
    id,
  }));
}

/** Lends an index of its own that holds `tree`. */
export async function withIndex<T>(
  git: Git,
  tree: string,
  use: (env: Record<string, string>) => Promise<T>,
): Promise<T> {
  // Keep the index in the git folder, since a git in the sandbox can write to few other places.
  const gitFolder = (await git(['rev-parse', '--absolute-git-dir'])).text.trimEnd();
  const env = { GIT_INDEX_FILE: join(gitFolder, `index-${randomUUID()}`) };
  try {
    await git(['read-tree', tree], { env });
    return await use(env);
  } finally {
    await rm(env.GIT_INDEX_FILE, { force: true });
  }
}

/** Applies edits to a tree. Git leaves out any path that could not be checked out safely, such as one inside `.git`. */
export function editedTree(git: Git, base: string, edits: TreeEdit[]): Promise<string> {
  return withIndex(git, base, async (env) => {
    const input = edits.map(({ mode, id, path }) => `${mode} ${id}\t${path}\0`).join('');
    await git(['update-index', '-z', '--index-info'], { env, input });
    return (await git(['write-tree', '--missing-ok'], { env })).text.trim();
  });
}

/** Merges two commits into a tree. Conflicted files are in it with their markers, which name the two commits. */
export async function mergedTree(
  git: Git,
  ours: string,
  theirs: string,
  config: GitConfig = {},
): Promise<{ tree: string; clean: boolean; conflicts: string[] }> {
  const args = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', ours, theirs];
  const { code, text, errors } = await git(args, { config, allow: [1] });
  const [tree, ...conflicts] = text.split('\0').filter(Boolean);
  if (!tree) throw gitFailure('merge-tree', errors);
  return { tree, clean: code === 0, conflicts };
}

export const EMPTY_TREE = '4b825dc642cb6eb9a060e54bf8d69288fbee4904';
