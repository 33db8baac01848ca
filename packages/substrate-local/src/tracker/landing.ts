/** Squashing a proposal onto a local branch, around whatever the maintainer has in hand. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describeError } from '@open-autonomy/core';
import { type GitOutput, git, listCommits, tryGit } from '@open-autonomy/git';
import { HostError } from '@open-autonomy/runtime';
import { beginLanding, describeLanding, undoInterruptedLanding } from './landing-journal.ts';

export interface Identity {
  name: string;
  email: string;
}

/** The tree of a merge, made without a working tree. Undefined on a conflict. */
export async function mergedTree(gitDir: string, base: string, head: string): Promise<string | undefined> {
  const { code, text, errors } = await tryGit(gitDir, ['merge-tree', '--write-tree', '--no-messages', base, head]);
  if (code > 1) throw new HostError('unavailable', `git merge-tree failed. It needs git 2.38 or later. ${errors}`);
  return code === 0 ? text.trim() : undefined;
}

export function commitTree(
  gitDir: string,
  tree: string,
  parents: string[],
  message: string,
  by: Identity,
): Promise<string> {
  const env = {
    GIT_AUTHOR_NAME: by.name,
    GIT_AUTHOR_EMAIL: by.email,
    GIT_COMMITTER_NAME: by.name,
    GIT_COMMITTER_EMAIL: by.email,
  };
  return git(gitDir, ['commit-tree', '--no-gpg-sign', ...parents.flatMap((parent) => ['-p', parent]), tree], {
    input: message,
    env,
  });
}

/** Puts each of the proposal's own commits on `base`, with its author. Undefined unless that gives `tree`. */
export async function replayCommits(
  gitDir: string,
  base: string,
  head: string,
  tree: string,
): Promise<string | undefined> {
  const commits = await listCommits((args) => tryGit(gitDir, args), ['--reverse', '--no-merges', `${base}..${head}`]);
  let tip = base;
  for (const { sha, parents, author, message } of commits) {
    // A stand-in for the tip, on this commit's parent, makes that parent the base of the merge.
    const onto = await commitTree(gitDir, `${tip}^{tree}`, parents, 'Rebase', author);
    const picked = await mergedTree(gitDir, onto, sha);
    if (!picked) return undefined;
    tip = await commitTree(gitDir, picked, [tip], `${message}\n`, author);
  }
  return (await git(gitDir, ['rev-parse', `${tip}^{tree}`])) === tree ? tip : undefined;
}

/** The working tree that has this branch checked out. Its folder may have been deleted without git being told. */
async function worktreeOn(gitDir: string, branch: string): Promise<string | undefined> {
  const listing = await git(gitDir, ['worktree', 'list', '--porcelain', '-z']);
  const entries = listing.split('\0\0').map((entry) => entry.split('\0'));
  return entries.find((lines) => lines.includes(`branch refs/heads/${branch}`))?.[0]?.slice('worktree '.length);
}

/**
 * Fast-forwards a working tree, wholly or not at all. Git alone would leave half of the files written when the disk
 * fills.
 */
async function mergeInto(
  gitDir: string,
  worktree: string,
  commit: string,
): Promise<Pick<GitOutput, 'code' | 'errors'>> {
  const merge = ['--ff-only', '--no-autostash', '--no-overwrite-ignore', '--no-verify-signatures', '--no-squash'];
  const ownGitDir = await git(worktree, ['rev-parse', '--absolute-git-dir']);
  const lock = join(ownGitDir, 'index.lock');
  if (existsSync(lock)) return { code: 1, errors: `${lock} exists, so another git command may be running.` };
  const landing = await describeLanding(worktree, ownGitDir, commit);
  let outcome: Pick<GitOutput, 'code' | 'errors'>;
  let wasKilled = false;
  try {
    beginLanding(gitDir, landing);
    outcome = await tryGit(worktree, ['merge', '--quiet', ...merge, commit], { env: { [landing.marker]: '1' } });
  } catch (error) {
    // A git that is killed, as for passing a limit on file size, leaves its locks.
    wasKilled = error instanceof HostError;
    outcome = { code: 1, errors: describeError(error) };
  }
  await undoInterruptedLanding(gitDir, wasKilled);
  return (await git(worktree, ['rev-parse', 'HEAD'])) === commit ? { code: 0, errors: '' } : outcome;
}

/**
 * Moves the branch forwards, or says why it cannot. Where the branch is checked out, its files move with it, and git
 * declines if that would overwrite an edit, a staged change, or an untracked or ignored file.
 */
export async function fastForward(gitDir: string, branch: string, commit: string): Promise<string | undefined> {
  const worktree = await worktreeOn(gitDir, branch);

  // Unlike update-ref, a fetch refuses a branch that is being rebased or bisected.
  const fetch = ['--no-write-fetch-head', '--no-tags', '--no-recurse-submodules', '--no-auto-gc'];
  const { code, errors } =
    worktree && existsSync(worktree)
      ? await mergeInto(gitDir, worktree, commit)
      : await tryGit(gitDir, [
          'fetch',
          ...fetch,
          ...(worktree ? ['--update-head-ok'] : []),
          '.',
          `${commit}:refs/heads/${branch}`,
        ]);
  if (code === 0) return undefined;

  const files = [...errors.matchAll(/^\t(.+)$/gm)].map(([, file]) => file);
  return files.length > 0
    ? `It would overwrite your uncommitted work on ${files.slice(0, 5).join(', ')}. Commit or stash that first.`
    : `${branch} cannot be moved now: ${errors.replace(/\s+/g, ' ')}`;
}
