import type { Git } from './git.ts';
import { editedTree, treeDifferences } from './trees.ts';

/** Checking one folder out several times, so that no run of the checks sees what another left. */

/** They take long to download, and `ci.setup` runs again and brings them in line. */
const DEPENDENCIES = ['node_modules/', '.venv/', '.tox/', '.nox/'];

const AUTHOR = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'open-autonomy'],
    [`GIT_${role}_EMAIL`, 'open-autonomy@localhost'],
  ]),
);

export async function listUntracked(git: Git): Promise<string[]> {
  return (await git(['ls-files', '-z', '--others', '--directory'])).text.split('\0').filter(Boolean);
}

export async function mixedCommit(git: Git, commit: string, other: string, paths: readonly string[]): Promise<string> {
  const wanted = new Set(paths);
  const edits = (await treeDifferences(git, commit, other)).filter(({ path }) => wanted.has(path));
  const tree = await editedTree(git, commit, edits);
  return (
    await git(['commit-tree', '--no-gpg-sign', '-p', commit, '-m', 'Try other tests', tree], { env: AUTHOR })
  ).text.trim();
}

/** `kept` are the untracked paths that were there before any command ran. */
export async function resetCheckout(git: Git, commit: string, kept: readonly string[]): Promise<void> {
  const patterns = [...DEPENDENCIES, ...kept.map((path) => `/${path.replace(/[\\*?[ ]/g, '\\$&')}`)];
  await git(['checkout', '--quiet', '--force', '--detach', commit]);
  await git(['clean', '-ffdxq', ...patterns.map((pattern) => `--exclude=${pattern}`)], { allow: [1] });
}
