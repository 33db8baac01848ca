import { MAX_CHANGE_BYTES, MAX_PATHS } from './change-file.ts';
import type { Git } from './git.ts';
import { editedTree, isBlob, type TreeDifference, treeDifferences } from './trees.ts';

/** The tree less what does not fit in a change, such as a core dump or a folder of dependencies, so that the rest is kept. */
export async function withinSizeLimit(
  git: Git,
  base: string,
  tree: string,
): Promise<{ tree: string; dropped: string[] }> {
  const differences = await treeDifferences(git, base, tree);
  const blobs = differences.filter(({ mode }) => isBlob(mode));
  const listed = await git(['cat-file', '--batch-check=%(objectsize)'], {
    input: blobs.map(({ id }) => `${id}\n`).join(''),
  });
  const sizes = new Map(listed.text.split('\n').map((size, at) => [blobs[at], Number(size)]));
  const size = (file: TreeDifference): number => sizes.get(file) ?? 0;
  const top = ({ path }: TreeDifference): string => path.split('/')[0] ?? '';
  const crowd = new Map<string, number>();
  for (const file of differences) crowd.set(top(file), (crowd.get(top(file)) ?? 0) + 1);
  const isCrowded = (file: TreeDifference): boolean => (crowd.get(top(file)) ?? 0) > MAX_PATHS;

  let bytes = 0;
  const dropped = differences.filter(isCrowded);
  const smallestFirst = differences.filter((file) => !isCrowded(file)).sort((one, other) => size(one) - size(other));
  for (const [count, file] of smallestFirst.entries()) {
    bytes += size(file);
    if (count >= MAX_PATHS || bytes > MAX_CHANGE_BYTES) dropped.push(file);
  }
  if (dropped.length === 0) return { tree, dropped: [] };
  const undone = dropped.map(({ path, oldMode, oldId }) => ({ path, mode: oldMode, id: oldId }));
  const names = dropped.map((file) => (isCrowded(file) ? `${top(file)}/` : file.path));
  return { tree: await editedTree(git, tree, undone), dropped: [...new Set(names)] };
}
