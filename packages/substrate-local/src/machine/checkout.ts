import { userInfo } from 'node:os';
import { join } from 'node:path';
import { loadInstallation, UserError } from '@open-autonomy/core';
import type { Actor } from '@open-autonomy/gates';
import { askGit, fileOn, git, isAncestor, tryGit } from '@open-autonomy/git';

/** The maintainer's clone. */
export interface Checkout {
  /** The top of its working tree. */
  root: string;
  /** The git folder that all of its worktrees share. */
  gitDir: string;
  /** Our state. It is inside the git folder, so it never shows as a change and is never committed. */
  stateDir: string;
}

export async function findCheckout(folder: string): Promise<Checkout> {
  const args = ['-C', folder, 'rev-parse', '--path-format=absolute', '--show-toplevel', '--git-common-dir'];
  const { code, text: stdout } = await tryGit('.', args);
  const [root, gitDir] = stdout.split('\n');
  if (code !== 0 || !root || !gitDir) {
    throw new UserError(`${folder} is not in a git working tree. Run this in your repository, or name it with --dir.`);
  }
  return { root, gitDir, stateDir: join(gitDir, 'open-autonomy') };
}

const TRUNK_NAMES = ['main', 'master', 'develop', 'development', 'dev', 'trunk'];

/** The branch that changes land on. It does not follow what happens to be checked out. */
export async function findDefaultBranch({ gitDir }: Pick<Checkout, 'gitDir'>): Promise<string> {
  const listed = await git(gitDir, ['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads']);
  const branches = listed.split('\n').filter((name) => name !== '' && !/^agent[/-]/.test(name));
  if (branches.length === 0) throw new UserError('This repository has no commit yet. Commit your files first.');

  const fix = 'Name it with: git config open-autonomy.branch <name>';
  const chosen = await askGit(gitDir, ['config', 'open-autonomy.branch']);
  if (chosen !== undefined) {
    if (branches.includes(chosen)) return chosen;
    throw new UserError(`The default branch is set to "${chosen}", which does not exist. ${fix}`);
  }
  const remoteHead = await askGit(gitDir, ['symbolic-ref', '--quiet', 'refs/remotes/origin/HEAD']);
  const usual = [remoteHead?.replace('refs/remotes/origin/', ''), 'main', 'master'];
  const found = branches.length === 1 ? branches[0] : usual.find((name) => name && branches.includes(name));
  if (found === undefined) throw new UserError(`It is not clear which branch is the default. ${fix}`);
  // Look for a rival, since work may have moved on to another long-lived branch and left this one behind.
  const current = await askGit(gitDir, ['symbolic-ref', '--quiet', '--short', 'HEAD']);
  for (const rival of branches.filter(
    (name) => name !== found && TRUNK_NAMES.includes(name) && (!remoteHead || name === current),
  )) {
    if (await isAncestor(gitDir, `refs/heads/${rival}`, `refs/heads/${found}`)) continue;
    const installation = await loadInstallation((path) => fileOn(gitDir, `refs/heads/${found}`, path)).catch(
      () => undefined,
    );
    if (installation?.policy.merge.base_branch === rival) continue;
    throw new UserError(
      `It is not clear whether the default branch is ${found} or ${rival}, which has newer commits. ${fix}`,
    );
  }
  return found;
}

/** Throws for a clone in which a run would be paid for, and then fail. */
export async function refuseUnusableClone({ gitDir }: Pick<Checkout, 'gitDir'>): Promise<void> {
  const [format, isShallow] = (
    await git(gitDir, ['rev-parse', '--show-object-format', '--is-shallow-repository'])
  ).split('\n');
  if (format !== 'sha1')
    throw new UserError(
      `This repository names its objects by ${format}, and open-autonomy works only with git's usual sha1.`,
    );
  if (isShallow === 'true')
    throw new UserError('This clone is shallow, and agents need its history. Run `git fetch --unshallow`.');
  if (await askGit(gitDir, ['config', '--get-regexp', '^remote\\..*\\.promisor$|^extensions\\.partialclone$'])) {
    throw new UserError('This clone is partial, and agents need all its files. Clone it again without `--filter`.');
  }
}

/** The person at this terminal. */
export async function findOperator({ root }: Checkout): Promise<Actor> {
  const name = (await askGit(root, ['config', 'user.name'])) || userInfo().username;
  return { login: name.trim().replace(/[^\p{L}\p{N}._-]+/gu, '-'), bot: false };
}
