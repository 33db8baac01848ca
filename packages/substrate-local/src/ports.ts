import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Installation, loadInstallation, UserError, type Variables } from '@open-autonomy/core';
import {
  bareRepository,
  fetchFrom,
  type GitRemote,
  gitLogStore,
  gitRepository,
  objectId,
  remoteConfig,
} from '@open-autonomy/git';
import { type AuditableLog, type CodeHost, HostError, type Repository } from '@open-autonomy/runtime';
import pLimit from 'p-limit';

/** Where tasks, branches and decisions are: in the maintainer's clone, or on GitHub. */
export interface Backend {
  name: 'local-git' | 'github';
  host: CodeHost;
  remote: GitRemote;
  /** Our state for this code host. Numbers and decisions of one mean nothing on the other. */
  stateDir: string;
  /** Why a branch may not be pushed there. */
  pushRefusal?(
    repository: Repository,
    push: { base: string; head: string; branch: string },
  ): Promise<string | undefined>;
}

export interface Ports {
  host: CodeHost;
  repository: Repository;
  log: AuditableLog;
}

export interface Base {
  tip: string;
  installation: Installation;
}

/**
 * Opens the ports on `cacheDir`, which serves one process at a time. The log's cache only grows, so it is emptied
 * first.
 */
export function openPorts(
  { host, remote, pushRefusal }: Pick<Backend, 'host' | 'remote' | 'pushRefusal'>,
  cacheDir: string,
): Ports {
  rmSync(join(cacheDir, 'log'), { recursive: true, force: true, maxRetries: 3 });
  const repository = gitRepository({ remote, folder: join(cacheDir, 'repository') });
  const push: Repository['push'] = async (branch, head, expected) => {
    const refusal = await pushRefusal?.(repository, {
      base: (await repository.tip(host.defaultBranch)) ?? head,
      head,
      branch,
    });
    if (refusal) throw new HostError('refused', refusal);
    return repository.push(branch, head, expected);
  };
  return {
    host,
    repository: { ...repository, push },
    log: gitLogStore({ remote, folder: join(cacheDir, 'log') }),
  };
}

/** Reads the installation from the default branch, and again whenever that has moved. */
export function baseReader(variables: Variables): (ports: Ports) => Promise<Base> {
  let known: Base | undefined;
  return async ({ host, repository }) => {
    const tip = await repository.tip(host.defaultBranch);
    if (tip === undefined) throw new UserError(`There is no branch ${host.defaultBranch}.`);
    if (known?.tip !== tip) {
      known = { tip, installation: await loadInstallation((path) => repository.readFile(tip, path), variables) };
    }
    return known;
  };
}

/** A repository on this machine, from which a run can check commits out without a token. */
export function findSource({ name, remote, stateDir }: Backend): string {
  return name === 'local-git' ? remote.url : join(stateDir, 'mirror');
}

/** Fetch one at a time, because two fetches of one commit would compete for its ref. */
const oneAtATime = pLimit(1);

export async function fetchIntoSource(backend: Backend, commits: readonly string[]): Promise<void> {
  if (backend.name === 'local-git') return;
  const refspecs = commits.map((commit) => `${objectId(commit)}:refs/fetched/${commit}`);
  await oneAtATime(() =>
    fetchFrom(bareRepository(findSource(backend)), remoteConfig(backend.remote), [
      ...refspecs,
      '+refs/tags/*:refs/tags/*',
    ]),
  );
}
