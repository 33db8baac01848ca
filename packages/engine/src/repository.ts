/** Chooses the code host of a repository that runs locally, and connects to it. */

import { join } from 'node:path';
import {
  CONTROL_WORKFLOW,
  type Installation,
  LOG_BRANCH,
  loadInstallation,
  makeScratch,
  removeScratch,
  UserError,
  type Variables,
  WORKFLOWS_DIR,
} from '@open-autonomy/core';
import { askGit, fileOn } from '@open-autonomy/git';
import {
  connectGitHub,
  findDefaultBranch as gitHubDefaultBranch,
  githubHost,
  personsPushRefusal,
} from '@open-autonomy/host-github';
import { type CodeHost, HostError } from '@open-autonomy/runtime';
import {
  type Backend,
  baseReader,
  type Checkout,
  findCheckout,
  findDefaultBranch,
  findOperator,
  localGitHost,
  openPorts,
  type Ports,
  type ProposalSettings,
  refuseUnusableClone,
  underBorrowedLogin,
} from '@open-autonomy/substrate-local';

export interface LocalRepository extends Backend {
  checkout: Checkout;
  /** The same code host, as the person at this terminal. */
  asOperator: CodeHost;
  /** Where a login is only a name: the same code host, as anybody. */
  writeAs?(login: string): CodeHost;
  /** Whether workflows already drive this code host. */
  runsOnActions: boolean;
  urlOf(item: number): string | undefined;
}

export interface OpenOptions {
  dir: string;
  codeHost?: Backend['name'] | undefined;
  variables?: Variables;
  beforeLanding?: ProposalSettings['beforeLanding'];
}

export const COMMITTER = { name: 'open-autonomy', email: 'open-autonomy@localhost' };

export async function chooseCodeHost(checkout: Checkout, branch: string): Promise<Backend['name']> {
  const chosen = await askGit(checkout.gitDir, ['config', 'open-autonomy.codeHost']);
  if (chosen === 'github' || chosen === 'local-git') return chosen;
  if (chosen !== undefined) {
    throw new UserError(`git config open-autonomy.codeHost is "${chosen}". Set it to github or local-git.`);
  }
  return (await loadInstallation((path) => fileOn(checkout.gitDir, `refs/heads/${branch}`, path))).profile.codeHost;
}

export async function openRepository({
  dir,
  codeHost,
  variables = process.env,
  beforeLanding,
}: OpenOptions): Promise<LocalRepository> {
  const checkout = await findCheckout(dir);
  const { gitDir } = checkout;
  const branch = await findDefaultBranch(checkout);
  const name = codeHost ?? (await chooseCodeHost(checkout, branch));
  if (name === 'local-git') {
    await refuseUnusableClone(checkout);
    if (await askGit(gitDir, ['config', `branch.${LOG_BRANCH}.remote`])) {
      throw new UserError(
        `Your branch ${LOG_BRANCH} follows a remote, whose decisions are about other tasks. Delete it with: git branch -D ${LOG_BRANCH}`,
      );
    }
    const settings = { gitDir, defaultBranch: branch, committer: COMMITTER, beforeLanding };
    return {
      name,
      checkout,
      stateDir: join(checkout.stateDir, name),
      host: localGitHost(settings),
      asOperator: localGitHost(settings, await findOperator(checkout)),
      writeAs: (login) => localGitHost(settings, { login, bot: false }),
      remote: { url: gitDir },
      runsOnActions: false,
      urlOf: () => undefined,
    };
  }

  const { octokit, repo, remote, serverUrl, fullName } = await connectGitHub({ dir, env: variables });
  const [defaultBranch, user] = await Promise.all([
    gitHubDefaultBranch(octokit, repo),
    octokit.rest.users.getAuthenticated(),
  ]);
  const asOperator = githubHost({ octokit, repo, defaultBranch, self: { login: user.data.login, bot: false } });
  const stateDir = join(checkout.stateDir, name, fullName.toLowerCase());
  return {
    name,
    checkout,
    stateDir,
    host: underBorrowedLogin(asOperator, join(stateDir, 'deeds')),
    asOperator,
    remote,
    pushRefusal: (repository, push) => personsPushRefusal({ octokit, repo }, repository, push),
    runsOnActions: (await fileOn(gitDir, `refs/heads/${branch}`, `${WORKFLOWS_DIR}/${CONTROL_WORKFLOW}`)) !== undefined,
    urlOf: (item) => `${serverUrl}/${fullName}/issues/${item}`,
  };
}

/** Turns the code host's failures into errors that show no stack. */
export async function withRepository<T>(options: OpenOptions, use: (local: LocalRepository) => Promise<T>): Promise<T> {
  try {
    return await use(await openRepository(options));
  } catch (error) {
    throw error instanceof HostError ? new UserError(error.message) : error;
  }
}

/** Opens the ports with a cache of their own, so that a command that only reads can run beside the scheduler. */
export async function withLocalPorts<T>(
  backend: Backend,
  use: (ports: Ports, installation: Installation) => Promise<T>,
): Promise<T> {
  const cache = makeScratch();
  try {
    const ports = openPorts(backend, cache);
    return await use(ports, (await baseReader(process.env)(ports)).installation);
  } finally {
    removeScratch(cache);
  }
}
