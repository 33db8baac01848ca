import { makeScratch, removeScratch, UserError } from '@open-autonomy/core';
import type { GitRemote } from '@open-autonomy/git';
import { HostError } from '@open-autonomy/runtime';
import { hasStatus } from './errors.ts';
import { ask, type Environment, type GitHubLocation, isCloud, locateRepository } from './locate.ts';
import { createOctokit, type GitHubClient, type RepoName } from './octokit.ts';

export interface GitHubConnection {
  repo: RepoName;
  /** `OWNER/REPO`. */
  fullName: string;
  serverUrl: string;
  apiUrl: string;
  token: string;
  octokit: GitHubClient;
  remote: GitRemote;
}

export interface ConnectOptions {
  /** The value of `--repo`. Without it, `GH_REPO` or the git remote of `dir` names the repository. */
  repo?: string | undefined;
  dir?: string | undefined;
  env?: Environment | undefined;
}

const CLOUD_TOKENS = ['GH_TOKEN', 'GITHUB_TOKEN'];
const ENTERPRISE_TOKENS = ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN'];

/**
 * The variables that may hold this server's token. As with `gh`, a token goes only to the kind of server that it was
 * set for.
 */
function tokenVariables({ serverUrl, named }: GitHubLocation, env: Environment): string[] {
  if (isCloud(serverUrl)) return CLOUD_TOKENS;
  // In a workflow, the job's token belongs to the server that Actions names.
  const isActionsServer = [env.GITHUB_SERVER_URL, env.GITHUB_API_URL].some((url) =>
    `${url}/`.startsWith(`${serverUrl}/`),
  );
  return [...(named ? ENTERPRISE_TOKENS : []), ...(isActionsServer ? CLOUD_TOKENS : [])];
}

async function findToken(location: GitHubLocation, env: Environment): Promise<string> {
  const { host } = new URL(location.serverUrl);
  const fromEnvironment = tokenVariables(location, env)
    .map((name) => env[name]?.trim())
    .find(Boolean);
  const withoutTokens = Object.entries(env).filter(([name]) => ![...CLOUD_TOKENS, ...ENTERPRISE_TOKENS].includes(name));
  const token =
    fromEnvironment ?? (await ask('gh', ['auth', 'token', '--hostname', host], Object.fromEntries(withoutTokens)));
  if (token) return token;
  const variables = isCloud(location.serverUrl) ? 'GH_TOKEN' : `GH_HOST=${host} and GH_ENTERPRISE_TOKEN`;
  throw new UserError(
    `You are not logged in to ${host}. Run \`gh auth login --hostname ${host}\`, or set ${variables}.`,
  );
}

/** Finds the repository and the login as `gh` does. It makes no request. */
export async function connectGitHub({
  repo: given,
  dir = '.',
  env = process.env,
}: ConnectOptions = {}): Promise<GitHubConnection> {
  const location = await locateRepository(given, dir, env);
  const { repo, serverUrl, apiUrl } = location;
  const token = await findToken(location, env);
  const fullName = `${repo.owner}/${repo.repo}`;
  const remote = { url: `${serverUrl}/${fullName}.git`, token };
  return { repo, fullName, serverUrl, apiUrl, token, remote, octokit: createOctokit({ token, apiUrl }) };
}

/** Connects, lends a folder for git's caches, and turns GitHub's failures into errors that show no stack. */
export async function withGitHub<T>(
  options: ConnectOptions,
  use: (github: GitHubConnection, scratch: string) => Promise<T>,
): Promise<T> {
  const github = await connectGitHub(options);
  const scratch = makeScratch();
  try {
    return await use(github, scratch);
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    const hint =
      (hasStatus(error, 401) && 'The token is wrong or has expired. Run `gh auth login`, or set a new one.') ||
      (hasStatus(error, 404) && `Check that ${github.fullName} exists, and that your login can see it.`);
    throw new UserError(hint ? `${error.message}\n${hint}` : error.message);
  } finally {
    removeScratch(scratch);
  }
}
