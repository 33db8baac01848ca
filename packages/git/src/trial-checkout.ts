import type { FileVersions } from '@open-autonomy/runtime';
import type { Git } from './git.ts';
import { fastImport, importData } from './objects.ts';
import { MODE, type TreeEdit, treeFiles } from './trees.ts';

/** Checking one folder out several times, so that no run of the checks sees what another left. */

/**
 * The folders of dependencies that a reset keeps. They take long to download, and `ci.setup` runs again and brings them
 * in line.
 */
const DEPENDENCIES = ['node_modules/', '.venv/', '.tox/', '.nox/'];

export async function listUntracked(git: Git): Promise<string[]> {
  return (await git(['ls-files', '-z', '--others', '--directory'])).text.split('\0').filter(Boolean);
}

function quotePath(path: string): string {
  return `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}

/**
 * Makes a commit with these versions of files, for git to check out in the sandbox. If we wrote the files, a link that
 * the tests have left could lead us out of it.
 */
export async function commitVersions(git: Git, commit: string, versions: FileVersions): Promise<string> {
  const find = async (tree: string, path: string): Promise<TreeEdit | undefined> =>
    (await treeFiles(git, tree)).find((file) => file.path === path);
  const commands: (string | Buffer)[] = [
    `commit refs/trial\nmark :1\ncommitter open-autonomy <open-autonomy@localhost> 0 +0000\ndata 0\nfrom ${commit}\n`,
  ];
  for (const [path, version] of versions) {
    const entry = await find(typeof version === 'string' ? commit : version.asIn, path);
    if (typeof version === 'string')
      commands.push(`M ${entry?.mode ?? MODE.file} inline ${quotePath(path)}\n`, importData(version));
    else commands.push(entry ? `M ${entry.mode} ${entry.id} ${quotePath(path)}\n` : `D ${quotePath(path)}\n`);
  }
  const [sha = ''] = await fastImport(git, [...commands, '\nget-mark :1\nreset refs/trial\n']);
  return sha;
}

/**
 * Checks out `commit` and removes what commands have left. `kept` are the untracked paths that were there before any
 * command ran.
 */
export async function resetCheckout(git: Git, commit: string, kept: readonly string[]): Promise<void> {
  const patterns = [...DEPENDENCIES, ...kept.map((path) => `/${path.replace(/[\\*?[ ]/g, '\\$&')}`)];
  await git(['checkout', '--quiet', '--force', '--detach', commit]);
  await git(['clean', '-ffdxq', ...patterns.map((pattern) => `--exclude=${pattern}`)], { allow: [1] });
}
