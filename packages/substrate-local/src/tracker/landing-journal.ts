/** Git moves a working tree file by file. This note of a move lets any later process undo one that stopped halfway. */

import { randomBytes } from 'node:crypto';
import { existsSync, lstatSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readState, writeState } from '@open-autonomy/core';
import { git, gitIn, readObjects, treeFiles } from '@open-autonomy/git';
import { hasVariable, listProcesses } from '@open-autonomy/runtime';
import { backUp, fileAt, listChanged, restore } from './file-backup.ts';

export interface Landing {
  worktree: string;
  /** The git folder of that working tree. */
  ownGitDir: string;
  branchRef: string;
  from: string;
  to: string;
  paths: string[];
  /** A variable in the environment of the git that moves it. */
  marker: string;
}

interface Journal extends Landing {
  newFolders: string[];
  startedAt: number;
}

const GIT_PATIENCE_MS = 10 * 60_000;

function locate(gitDir: string): { folder: string; file: string; copies: string; index: string } {
  const folder = join(gitDir, 'open-autonomy', 'landing');
  return { folder, file: join(folder, 'landing.json'), copies: join(folder, 'files'), index: join(folder, 'index') };
}

export async function describeLanding(worktree: string, ownGitDir: string, to: string): Promise<Landing> {
  const [from = '', branchRef = ''] = (
    await git(worktree, ['rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD'])
  ).split('\n');
  const listing = await git(worktree, ['diff-tree', '-r', '-z', '--name-only', '--no-renames', from, to]);
  const marker = `AUTONOMY_LANDING_${randomBytes(8).toString('hex')}`;
  return { worktree, ownGitDir, branchRef, from, to, paths: listing.split('\0').filter(Boolean), marker };
}

/** Backs up the files and writes the note. Nothing may be moved before this has returned. */
export function beginLanding(gitDir: string, landing: Landing): void {
  const { folder, file, copies, index } = locate(gitDir);
  rmSync(folder, { recursive: true, force: true });
  backUp(landing.ownGitDir, ['index'], index);
  const newFolders = backUp(landing.worktree, landing.paths, copies);
  writeState('landing', file, { ...landing, newFolders, startedAt: Date.now() });
}

/** Waits for a git that outlived its parent. It is still at work, and mostly finishes the move. */
async function awaitGit({ marker }: Journal): Promise<void> {
  const deadline = performance.now() + GIT_PATIENCE_MS;
  while (listProcesses().some(({ pid }) => hasVariable(pid, marker)) && performance.now() < deadline) await sleep(100);
}

/** Of the files that are not what they were, those that a person has written since. They stay. */
async function findEdited({ worktree, to }: Journal, changed: string[]): Promise<Set<string>> {
  const files = changed.filter((path) => fileAt(join(worktree, path))?.isFile() && !path.includes('\n'));
  if (files.length === 0) return new Set();
  const ids = (await git(worktree, ['hash-object', '--stdin-paths'], { input: `${files.join('\n')}\n` })).split('\n');
  const wanted = new Map((await treeFiles(gitIn(worktree), to)).map(({ path, id }) => [path, id]));
  const others = files.filter((path, at) => ids[at] !== wanted.get(path));
  const blobs = await readObjects(
    gitIn(worktree),
    others.map((path) => `${to}:${path}`),
  );
  // The file that git was writing holds the start of its content.
  const isCutOff = (path: string, at: number): boolean => {
    const written = readFileSync(join(worktree, path));
    return !!blobs[at]?.content.subarray(0, written.length).equals(written);
  };
  return new Set(others.filter((path, at) => !isCutOff(path, at)));
}

/** Removes the locks that a killed git left. Only a lock that was made as the move began is taken for that git's. */
function removeLocks(gitDir: string, { ownGitDir, branchRef, startedAt }: Journal): void {
  const own = ['index', 'HEAD', 'ORIG_HEAD'].map((name) => join(ownGitDir, name));
  for (const lock of [...own, join(gitDir, branchRef)].map((path) => `${path}.lock`)) {
    const age = (lstatSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) - startedAt;
    if (age > -2000 && age < GIT_PATIENCE_MS) rmSync(lock, { force: true });
  }
}

/** Puts the files back unless the branch has moved, and removes the note. It can be killed and repeated. */
export async function undoInterruptedLanding(gitDir: string, wasKilled = true): Promise<void> {
  const { folder, file, copies, index } = locate(gitDir);
  const journal = readState<Journal>('landing', file);
  if (journal && existsSync(journal.worktree)) {
    const { worktree, ownGitDir, paths, newFolders, from, branchRef } = journal;
    if (wasKilled) {
      await awaitGit(journal);
      removeLocks(gitDir, journal);
    }
    const head = await git(worktree, ['rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD']);
    if (head === `${from}\n${branchRef}`) {
      const changed = listChanged(worktree, paths, copies);
      const edited = await findEdited(journal, changed);
      restore(worktree, paths, copies, new Set(changed.filter((path) => !edited.has(path))), newFolders);
      restore(ownGitDir, ['index'], index, new Set(listChanged(ownGitDir, ['index'], index)), []);
    }
  }
  rmSync(file, { force: true });
  rmSync(folder, { recursive: true, force: true });
}
