/** Squashing a proposal onto a local branch, around whatever the maintainer has in hand. */
import { HostError } from '@open-autonomy/runtime';
import { git, tryGit } from '../machine/git.ts';

export interface Identity {
  name: string;
  email: string;
}

/** Undefined on a conflict. No working tree is involved. */
export async function mergedTree(gitDir: string, base: string, head: string): Promise<string | undefined> {
  const { code, stdout, stderr } = await tryGit(gitDir, ['merge-tree', '--write-tree', '--no-messages', base, head]);
  if (code > 1) throw new HostError('unavailable', `git merge-tree failed. It needs git 2.38 or later. ${stderr}`);
  return code === 0 ? stdout.toString().trim() : undefined;
}

export function commitTree(
  gitDir: string,
  tree: string,
  parent: string,
  message: string,
  by: Identity,
): Promise<string> {
  const env = {
    GIT_AUTHOR_NAME: by.name,
    GIT_AUTHOR_EMAIL: by.email,
    GIT_COMMITTER_NAME: by.name,
    GIT_COMMITTER_EMAIL: by.email,
  };
  return git(gitDir, ['commit-tree', '--no-gpg-sign', '-p', parent, tree], { input: message, env });
}

async function worktreeOn(gitDir: string, branch: string): Promise<string | undefined> {
  const listing = await git(gitDir, ['worktree', 'list', '--porcelain', '-z']);
  const entries = listing.split('\0\0').map((entry) => entry.split('\0'));
  return entries.find((lines) => lines.includes(`branch refs/heads/${branch}`))?.[0]?.slice('worktree '.length);
}

/**
 * Moves the branch forwards, or says why it cannot. Where the branch is checked out, its files move with it, and git
 * declines if that would overwrite an edit, a staged change, or an untracked or ignored file.
 */
export async function fastForward(gitDir: string, branch: string, commit: string): Promise<string | undefined> {
  const worktree = await worktreeOn(gitDir, branch);
  const merge = ['--ff-only', '--no-autostash', '--no-overwrite-ignore', '--no-verify-signatures', '--no-squash'];
  // Unlike update-ref, a fetch refuses a branch that is being rebased or bisected.
  const fetch = ['--no-write-fetch-head', '--no-tags', '--no-recurse-submodules', '--no-auto-gc'];
  const { code, stderr } = worktree
    ? await tryGit(worktree, ['merge', '--quiet', ...merge, commit])
    : await tryGit(gitDir, ['fetch', ...fetch, '.', `${commit}:refs/heads/${branch}`]);
  if (code === 0) return undefined;

  const files = [...stderr.matchAll(/^\t(.+)$/gm)].map(([, file]) => file);
  return files.length > 0
    ? `It would overwrite your uncommitted work on ${files.slice(0, 5).join(', ')}. Commit or stash that first.`
    : `${branch} cannot be moved now: ${stderr.replace(/\s+/g, ' ')}`;
}
