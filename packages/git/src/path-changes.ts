import type { PathChange } from '@open-autonomy/gates';
import type { Git } from './git.ts';
import { readObjects } from './objects.ts';
import { MODE, readDifferences, splitListings, type TreeDifference } from './trees.ts';

const MODE_NAMES: Record<string, PathChange['mode']> = {
  [MODE.executable]: 'executable',
  [MODE.link]: 'link',
  [MODE.submodule]: 'submodule',
};

function pathChange({ path, mode, oldMode }: TreeDifference): PathChange {
  const kind = mode === MODE.absent ? 'deleted' : oldMode === MODE.absent ? 'added' : 'modified';
  return { path, kind, mode: MODE_NAMES[kind === 'deleted' ? oldMode : mode] ?? 'file' };
}

/** Turns tree differences into path changes, with each link's target. The links' blobs must have been fetched. */
export async function toPathChanges(git: Git, differences: TreeDifference[]): Promise<PathChange[]> {
  const links = differences.filter(({ mode }) => mode === MODE.link).map(({ id }) => id);
  const targets = new Map((await readObjects(git, links)).map((link) => [link?.id, link?.content.toString()]));
  return differences.map((difference) => {
    const linkTarget = difference.mode === MODE.link ? targets.get(difference.id) : undefined;
    return linkTarget === undefined ? pathChange(difference) : { ...pathChange(difference), linkTarget };
  });
}

/** What each commit changes against its first parent, with one process for all. */
export async function commitChanges(
  git: Git,
  commits: readonly { sha: string; parent: string }[],
): Promise<PathChange[][]> {
  const input = commits.map(({ sha, parent }) => `${sha} ${parent}\n`).join('');
  const { text } = await git(
    ['diff-tree', '--stdin', '--always', '-r', '-z', '--no-renames', '--ignore-submodules=none'],
    { input },
  );
  const changes: PathChange[][] = [];
  for (const listing of splitListings(text, commits)) changes.push(await toPathChanges(git, readDifferences(listing)));
  return changes;
}
