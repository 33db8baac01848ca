/** Code that an agent proposed runs only in the sandbox, also when a maintainer measures it by hand. */

import { join } from 'node:path';
import {
  loadInstallation,
  MANIFEST_PATH,
  makeScratch,
  removeScratch,
  resolvePolicy,
  type SandboxSettings,
  variableLayers,
} from '@open-autonomy/core';
import { COMMITTER } from '@open-autonomy/engine/repository';
import { fileOn, git } from '@open-autonomy/git';
import { commitTree, findDefaultBranch } from '@open-autonomy/substrate-local';

const OPEN_REFS = ['refs/heads/agent/', 'refs/remotes/*/agent/*'];
const ENDED_REFS = 'refs/open-autonomy/';

/** The working tree as a commit, less what git ignores. Neither the index nor a ref changes. */
async function commitWorkingTree(root: string): Promise<string> {
  const scratch = makeScratch();
  try {
    const env = { GIT_INDEX_FILE: join(scratch, 'index') };
    await git(root, ['read-tree', 'HEAD'], { env });
    await git(root, ['add', '--all'], { env });
    const tree = await git(root, ['write-tree'], { env });
    return await commitTree(root, tree, ['HEAD'], 'The working tree', COMMITTER);
  } finally {
    removeScratch(scratch);
  }
}

/**
 * A proposal whose work may be in the working tree, with a commit of that tree. A trial merge, a rebase or a patch
 * leaves no sign but the files, so any change to a file of an open proposal counts.
 */
export async function findProposalInWorkingTree(
  root: string,
): Promise<{ proposal: string; commit: string } | undefined> {
  const lines = async (...args: string[]): Promise<string[]> => (await git(root, args)).split('\n').filter(Boolean);
  const list = (...args: string[]): Promise<string[]> => lines('for-each-ref', '--format=%(refname:short)', ...args);
  if ((await list('--count=1', ...OPEN_REFS, ENDED_REFS)).length === 0) return undefined;
  const branch = `refs/heads/${await findDefaultBranch({ gitDir: root })}`;
  const listChanged = (commit: string): Promise<string[]> =>
    lines('diff', '--name-only', '--no-renames', `${branch}...${commit}`);
  const commit = await commitWorkingTree(root);
  const [checkedOut] = await list('--merged=HEAD', `--no-merged=${branch}`, ...OPEN_REFS, ENDED_REFS);
  if (checkedOut) return { proposal: checkedOut, commit };
  const changed = new Set(await listChanged(commit));
  for (const proposal of changed.size > 0 ? await list(`--no-merged=${branch}`, ...OPEN_REFS) : [])
    if ((await listChanged(proposal)).some((path) => changed.has(path))) return { proposal, commit };
  return undefined;
}

/** Reads the sandbox's settings from the default branch, since a proposal may have changed its own. */
export async function readSandboxSettings(gitDir: string): Promise<SandboxSettings> {
  const branch = `refs/heads/${await findDefaultBranch({ gitDir })}`;
  const read = (path: string): Promise<string | undefined> => fileOn(gitDir, branch, path);
  if ((await read(MANIFEST_PATH)) !== undefined) return (await loadInstallation(read, process.env)).policy.sandbox;
  return resolvePolicy({}, ...variableLayers(process.env, [])).sandbox;
}
