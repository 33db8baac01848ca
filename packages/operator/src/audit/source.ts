/** Finds the repository whose decision log is meant: on GitHub, or on this machine. */

import { existsSync, statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { LOG_BRANCH, makeScratch, removeScratch, UserError, type Variables } from '@open-autonomy/core';
import { chooseCodeHost } from '@open-autonomy/engine/repository';
import type { GitRemote } from '@open-autonomy/git';
import {
  ask,
  findDefaultBranch,
  githubHost,
  repositoryVariables,
  unless,
  withGitHub,
} from '@open-autonomy/host-github';
import { type CodeHost, HostError } from '@open-autonomy/runtime';
import {
  findCheckout,
  findDefaultBranch as localDefaultBranch,
  localGitHost,
  TASKS_BRANCH,
} from '@open-autonomy/substrate-local';

export interface Source {
  name: string;
  remote: GitRemote;
  defaultBranch: string;
  /** The repository's variables. Undefined when this login may not read them. */
  variables: Variables | undefined;
  /** Undefined for a bare copy of the log, whose issues are elsewhere. */
  tracker: Pick<CodeHost, 'items'> | undefined;
  scratch: string;
}

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/**
 * Whether this clone's code host is `local-git`. False also where nothing is installed in the clone, which may only be
 * behind its remote.
 */
async function landsHere(dir: string): Promise<boolean> {
  try {
    const checkout = await findCheckout(dir);
    return (await chooseCodeHost(checkout, await localDefaultBranch(checkout))) === 'local-git';
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}

/**
 * The git folder that holds the log, if that is on this machine. A clone's own log branch is the log only where no
 * remote has one, as with `codeHost: local-git`.
 */
async function logOnThisMachine(dir: string): Promise<string | undefined> {
  if (!isFolder(dir)) throw new UserError(`There is no folder ${dir}.`);
  const git = (folder: string, ...args: string[]): Promise<string | undefined> => ask('git', args, process.env, folder);
  const gitDirOf = (folder: string): Promise<string | undefined> =>
    git(folder, 'rev-parse', '--path-format=absolute', '--git-common-dir');
  const [own, fetched, origin] = await Promise.all([
    git(dir, 'for-each-ref', `refs/heads/${LOG_BRANCH}`),
    git(dir, 'for-each-ref', `refs/remotes/*/${LOG_BRANCH}`),
    git(dir, 'remote', 'get-url', 'origin'),
  ]);
  const named = !!process.env.GH_REPO;
  if ((own && !fetched) || (!named && !(await git(dir, 'remote')))) return gitDirOf(dir);
  if (!named && !fetched && (await landsHere(dir))) return gitDirOf(dir);
  return !named && origin && isAbsolute(origin) && isFolder(origin) ? gitDirOf(origin) : undefined;
}

export async function withSource<T>(
  repo: string | undefined,
  dir: string,
  use: (source: Source) => Promise<T>,
): Promise<T> {
  const gitDir = repo === undefined ? await logOnThisMachine(dir) : undefined;
  if (gitDir === undefined) {
    return withGitHub({ repo, dir }, async (github, scratch) => {
      const defaultBranch = await findDefaultBranch(github.octokit, github.repo);
      const variables = await unless([403, 404], repositoryVariables(github));
      const tracker = githubHost({ octokit: github.octokit, repo: github.repo, defaultBranch });
      return use({ name: github.fullName, remote: github.remote, defaultBranch, variables, tracker, scratch });
    });
  }
  const defaultBranch = await localDefaultBranch({ gitDir });
  const hasTasks = await ask('git', ['for-each-ref', `refs/heads/${TASKS_BRANCH}`], process.env, gitDir);
  const scratch = makeScratch();
  const source = {
    name: gitDir.replace(/[/\\]\.git$/, ''),
    remote: { url: gitDir },
    defaultBranch,
    variables: process.env as Variables,
    tracker: hasTasks ? localGitHost({ gitDir, defaultBranch, committer: { name: '', email: '' } }) : undefined,
    scratch,
  };
  try {
    return await use(source);
  } catch (error) {
    throw error instanceof HostError ? new UserError(error.message) : error;
  } finally {
    removeScratch(scratch);
  }
}
