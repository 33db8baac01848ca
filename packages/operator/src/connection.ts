import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { makeScratch, removeScratch, UserError } from '@open-autonomy/core';
import type { CommonOptions } from '@open-autonomy/engine/options';
import { type LocalRepository, openRepository } from '@open-autonomy/engine/repository';
import type { RunIdentity } from '@open-autonomy/gates';
import type { GitRemote } from '@open-autonomy/git';
import { connectGitHub, findDefaultBranch as gitHubDefaultBranch, githubHost } from '@open-autonomy/host-github';
import { type CodeHost, HostError } from '@open-autonomy/runtime';
import { type Base, baseReader, openPorts, type Ports } from '@open-autonomy/substrate-local';
import { artifactReader } from './artifacts.ts';
import { copyKeeper, type WithCopy } from './copies.ts';

/** A repository for a program that stays open on it: on this machine, or on GitHub with or without a clone. */

export interface RepositoryOptions extends CommonOptions {
  repo?: string | undefined;
}

export interface RepositoryConnection extends Ports {
  name: string;
  /** The code host, writing as the person at this terminal. */
  host: CodeHost;
  /** The same host as the agents see it, which tells their writes from people's. It is only read. */
  agentsHost: CodeHost;
  /** A file that a run on GitHub handed over. Undefined until its job has ended, and once that has expired. */
  readArtifact?: ((run: RunIdentity, file: string) => Promise<string | undefined>) | undefined;
  remote: GitRemote;
  stateDir: string;
  /** Where this machine runs its agents. */
  local: LocalRepository | undefined;
  base(): Promise<Base>;
  withCopy: WithCopy;
  urlOf(path: string): string | undefined;
}

type Reached = Omit<RepositoryConnection, 'repository' | 'log' | 'base' | 'withCopy'>;

/** Where conversations about repositories without a clone are kept. */
export function locateRemoteState(): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), '.local/state'), 'open-autonomy');
}

async function reachGitHub(options: RepositoryOptions): Promise<Reached> {
  const { octokit, repo, remote, serverUrl, fullName } = await connectGitHub(options);
  const [defaultBranch, user] = await Promise.all([
    gitHubDefaultBranch(octokit, repo),
    octokit.rest.users.getAuthenticated(),
  ]);

  return {
    name: fullName,
    host: githubHost({ octokit, repo, defaultBranch, self: { login: user.data.login, bot: false } }),
    agentsHost: githubHost({ octokit, repo, defaultBranch }),
    readArtifact: artifactReader({ octokit, repo }),
    remote,
    stateDir: join(locateRemoteState(), new URL(serverUrl).hostname, fullName.toLowerCase()),
    local: undefined,
    urlOf: (path) => `${serverUrl}/${fullName}/${path}`,
  };
}

async function reachClone(options: RepositoryOptions): Promise<Reached> {
  const local = await openRepository(options);
  const { asOperator: host, remote, stateDir, checkout } = local;
  const home = local.name === 'github' ? remote.url.replace(/\.git$/, '') : undefined;
  if (local.runsOnActions) return { ...(await reachGitHub(options)), stateDir };
  return {
    agentsHost: local.host,
    name: home ? new URL(home).pathname.slice(1) : basename(checkout.root),
    host,
    remote,
    stateDir,
    local,
    urlOf: (path) => home && `${home}/${path}`,
  };
}

export async function withConnection<T>(
  options: RepositoryOptions,
  use: (connection: RepositoryConnection) => Promise<T>,
): Promise<T> {
  const cache = makeScratch();
  try {
    const reached = await (options.repo ? reachGitHub(options) : reachClone(options));
    const ports = openPorts(reached, cache);
    const readBase = baseReader(process.env);
    return await use({
      ...reached,
      ...ports,
      base: () => readBase(ports),
      withCopy: copyKeeper(reached.remote, cache),
    });
  } catch (error) {
    throw error instanceof HostError ? new UserError(error.message) : error;
  } finally {
    removeScratch(cache);
  }
}
