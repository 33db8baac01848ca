import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { UserError } from '@open-autonomy/core';
import type { RepoName } from './octokit.ts';

export type Environment = Record<string, string | undefined>;

export interface GitHubLocation {
  repo: RepoName;
  serverUrl: string;
  apiUrl: string;
  /** Whether the user named this server. One that only a git remote names gets no token from the environment. */
  named: boolean;
}

const HOW_TO_NAME = 'Name it with --repo OWNER/REPO, or run this in a clone of it.';

/** Gives what a program prints, or undefined when it is missing or has no answer. */
export async function ask(
  program: string,
  args: string[],
  env: Environment,
  cwd?: string,
): Promise<string | undefined> {
  const answer = await promisify(execFile)(program, args, { env, cwd, timeout: 20_000 }).catch(() => undefined);
  return answer?.stdout.trim() || undefined;
}

export function isCloud(serverUrl: string): boolean {
  return /^github\.com$|\.ghe\.com$/.test(new URL(serverUrl).host);
}

function findServer(host: string): string {
  const address = host.includes('://') ? host : `https://${host}`;
  if (!/^https?:/i.test(address) || !URL.canParse(address)) throw new UserError(`\`${host}\` is not a GitHub host.`);
  return new URL(address).origin.replace(/\/\/(?:api|ssh|www)\.(github\.com|[^/]+\.ghe\.com)$/, '//$1');
}

interface Address {
  repo: RepoName;
  host: string | undefined;
  ssh: boolean;
}

/** `[HOST/]OWNER/REPO`, a web or clone URL, or `git@HOST:OWNER/REPO.git`. */
function parseAddress(text: string): Address | undefined {
  const [, prefix = '', owner, repo] = /^(.*[:/])?([\w-][\w.-]*)\/([\w.-]+?)(?:\.git)?\/*$/.exec(text.trim()) ?? [];
  if (!owner || !repo || /^\.+$/.test(repo)) return undefined;
  const name = { owner, repo };
  if (!prefix) return { repo: name, host: undefined, ssh: false };
  const sshHost = /^(?:(?:git\+)?ssh|git):\/\/(?:[^@/]+@)?(\w[\w.-]*)(?::\d+)?\/$|^(?:[^@/]+@)?(\w[\w.-]+):\/?$/.exec(
    prefix,
  );
  if (sshHost) return { repo: name, host: sshHost[1] ?? sshHost[2], ssh: true };
  return /^(?:https?:\/\/(?:[^@/]+@)?)?\w[\w.-]*(?::\d+)?\/$/i.test(prefix)
    ? { repo: name, host: prefix, ssh: false }
    : undefined;
}

/** The remote that `gh repo set-default` chose, or else `origin`, or else the only one. */
async function remoteAddress(dir: string, env: Environment): Promise<Address> {
  const settings = await ask('git', ['config', '--get-regexp', '^remote\\..*\\.(url|gh-resolved)$'], env, dir);
  const entries = [...(settings ?? '').matchAll(/^remote\.(.+)\.(url|gh-resolved) (.+)$/gm)];
  const names = [...new Set(entries.map(([, name = '']) => name))];
  const [, chosen, , resolved] = entries.find(([, , key]) => key === 'gh-resolved') ?? [];
  const name = chosen ?? (names.length === 1 ? names[0] : names.find((remote) => remote === 'origin'));
  if (!name) throw new UserError(`No git remote in ${dir} says which GitHub repository is meant. ${HOW_TO_NAME}`);

  const written = entries.find(([, remote, key]) => remote === name && key === 'url')?.[3] ?? '';
  // The address may be a shorthand that `url.<base>.insteadOf` expands.
  const expanded = (await ask('git', ['remote', 'get-url', '--', name], env, dir)) ?? '';
  const address = [expanded, written]
    .filter((url) => url.includes(':'))
    .map(parseAddress)
    .find((found) => found?.host);
  if (!address)
    throw new UserError(
      `The git remote \`${name}\` is not a repository on GitHub. ${HOW_TO_NAME} To work without GitHub, run \`open-autonomy init --target local\`.`,
    );
  return { ...address, repo: parseAddress(resolved ?? '')?.repo ?? address.repo };
}

async function readHost({ host, ssh }: Address, env: Environment): Promise<string | undefined> {
  if (!host || !ssh || isCloud(findServer(host))) return host;
  // Ask ssh for the real host, since people with several accounts give GitHub other names in their ssh configuration.
  return /^hostname (\S+)$/m.exec((await ask('ssh', ['-G', host], env)) ?? '')?.[1] ?? host;
}

export async function locateRepository(
  given: string | undefined,
  dir: string,
  env: Environment,
): Promise<GitHubLocation> {
  const typed = given || env.GH_REPO;
  const address = typed ? parseAddress(typed) : await remoteAddress(dir, env);
  if (!address) throw new UserError(`\`${typed}\` is not a repository. Write it as OWNER/REPO or HOST/OWNER/REPO.`);

  const actionsHost = env.GITHUB_SERVER_URL || env.GITHUB_API_URL;
  const host = await readHost(address, env);
  const serverUrl = findServer((typed && host) || actionsHost || host || env.GH_HOST || 'github.com');
  const isServer = (name: string | undefined): boolean => !!name && findServer(name) === serverUrl;
  const usualApi = isCloud(serverUrl) ? serverUrl.replace('//', '//api.') : `${serverUrl}/api/v3`;
  return {
    repo: address.repo,
    serverUrl,
    apiUrl: (isServer(actionsHost) && env.GITHUB_API_URL) || usualApi,
    named: Boolean(typed && host) || isServer(actionsHost) || isServer(env.GH_HOST),
  };
}
