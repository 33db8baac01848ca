/** The adapters of one job of GitHub Actions. */
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { getIDToken, getInput } from '@actions/core';
import { context } from '@actions/github';
import type { Installation } from '@open-autonomy/core';
import { runShell } from '@open-autonomy/harness';
import {
  createOctokit,
  defaultBranchOf,
  type GitHubRepository,
  githubHost,
  githubJobs,
  proxyBudgets,
} from '@open-autonomy/host-github';
import {
  type GitRemote,
  gitLogStore,
  gitRepository,
  gitWorkspace,
  type Services,
  sendNotice,
  type Workshop,
} from '@open-autonomy/runtime';
import { environment } from './inputs.ts';

/** The job's own credentials and inputs, and the files through which a step steers the later ones. */
const WITHHELD = /^(?:INPUT_|ACTIONS_|STATE_|GITHUB_(?:TOKEN|ENV|OUTPUT|PATH|STATE|STEP_SUMMARY)$)/;

function repositoryUrl(): string {
  return `${context.serverUrl}/${context.repo.owner}/${context.repo.repo}`;
}

function remote(): GitRemote {
  return { url: `${repositoryUrl()}.git`, token: getInput('token') };
}

export function handoverFolder(name: 'work' | 'checks'): string {
  return join(environment('RUNNER_TEMP'), name);
}

export async function connect(): Promise<GitHubRepository> {
  const octokit = createOctokit({ token: getInput('token', { required: true }), apiUrl: context.apiUrl });
  const { repo, eventName, payload } = context;
  const named: string | undefined =
    eventName === 'schedule' ? process.env.GITHUB_REF_NAME : payload.repository?.default_branch;
  return { octokit, repo, defaultBranch: named ?? (await defaultBranchOf(octokit, repo)) };
}

export function servicesOf(
  github: GitHubRepository,
  installation: Installation,
  secrets: string[],
  say: Services['say'],
): Services {
  const { policy, profile, proxy } = installation;
  const cache = mkdtempSync(join(environment('RUNNER_TEMP'), 'open-autonomy-'));
  const author = { name: policy['gh-actions'].bot_name, email: policy['gh-actions'].bot_email };
  return {
    installation,
    host: githubHost(github),
    repository: gitRepository({ remote: remote(), folder: join(cache, 'repository') }),
    log: gitLogStore({ remote: remote(), folder: join(cache, 'log'), author }),
    jobs: githubJobs({ ...github, serverUrl: context.serverUrl, agents: profile.agents.map(({ name }) => name) }),
    budgets: proxyBudgets({ url: proxy.url, idToken: () => getIDToken(proxy.audience) }),
    run: { id: environment('GITHUB_RUN_ID'), attempt: Number(process.env.GITHUB_RUN_ATTEMPT ?? 1) },
    secrets,
    notify: ({ item, ...notice }) =>
      sendNotice(policy.human.surfaces, process.env, { ...notice, url: `${repositoryUrl()}/issues/${item}` }),
    say,
    sleep,
  };
}

/** `withToken` hands the job's own token on, for an agent that acts directly. */
export function workshop(handover: 'work' | 'checks', withToken: boolean): Workshop {
  const kept = Object.entries(process.env).flatMap(([name, value]) =>
    value === undefined || WITHHELD.test(name) ? [] : [[name, value]],
  );
  const cancelled = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => cancelled.abort());
  return {
    workspace: gitWorkspace({ remote: remote(), folder: environment('GITHUB_WORKSPACE') }),
    shell: runShell,
    env: {
      ...Object.fromEntries(kept),
      ...(withToken && { GH_TOKEN: getInput('token'), GH_REPO: environment('GITHUB_REPOSITORY') }),
    },
    folder: handoverFolder(handover),
    signal: cancelled.signal,
  };
}
