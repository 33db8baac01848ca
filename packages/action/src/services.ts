/** The adapters of one job of GitHub Actions. */

import { randomUUID } from 'node:crypto';
import { chmodSync, lstatSync, mkdtempSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Installation } from '@open-autonomy/core';
import { type GitRemote, gitLogStore, gitRepository, gitWorkspace } from '@open-autonomy/git';
import { goalSteps } from '@open-autonomy/goals';
import {
  commitSigner,
  createOctokit,
  findDefaultBranch,
  type GitHubRepository,
  githubHost,
  githubJobs,
  hasUsualCommitter,
  proxyBudgets,
  withApp,
} from '@open-autonomy/host-github';
import {
  type CodeHost,
  type Services,
  type StepServices,
  sendNotice,
  type WorkEnvironment,
} from '@open-autonomy/runtime';
import { environment, readEvent, repositoryUrl } from './context.ts';
import { guardBudgets } from './guard-budgets.ts';
import { MODEL_KEY, variables } from './inputs.ts';
import { openRunnerSandbox } from './prepare-runner.ts';
import { getIDToken, getInput } from './runner.ts';

/** The job's own credentials and inputs, and the files through which a step steers the later ones. */
const WITHHELD = /^(?:INPUT_|ACTIONS_|STATE_|GITHUB_(?:TOKEN|ENV|OUTPUT|PATH|STATE|STEP_SUMMARY)$)/;

function remote(): GitRemote {
  return { url: `${repositoryUrl()}.git`, token: getInput('token') };
}

export function handoverFolder(name: 'work' | 'checks'): string {
  return join(environment('RUNNER_TEMP'), name);
}

export async function connect(): Promise<GitHubRepository> {
  const octokit = createOctokit({
    token: environment('INPUT_TOKEN'),
    apiUrl: environment('GITHUB_API_URL'),
  });
  const [owner = '', name = ''] = environment('GITHUB_REPOSITORY').split('/');
  const repo = { owner, repo: name };
  const named: string | undefined =
    environment('GITHUB_EVENT_NAME') === 'schedule'
      ? process.env.GITHUB_REF_NAME
      : readEvent().repository?.default_branch;
  return { octokit, repo, defaultBranch: named ?? (await findDefaultBranch(octokit, repo)) };
}

function buildHost(github: GitHubRepository, installation: Installation, secrets: string[]): CodeHost {
  const host = {
    ...githubHost(github),
    signCommit: hasUsualCommitter(installation) ? commitSigner(github) : undefined,
  };
  const clientId = installation.policy['gh-actions'].app_client_id;
  if (clientId === undefined) return host;
  const login = { clientId, privateKey: getInput('app_key'), apiUrl: environment('GITHUB_API_URL') };
  return withApp(host, github, { ...login, onToken: (token) => secrets.push(token) });
}

export function buildServices(
  github: GitHubRepository,
  installation: Installation,
  secrets: string[],
  say: Services['say'],
): StepServices {
  const { policy, profile, proxy, committer: author } = installation;
  const run = { id: environment('GITHUB_RUN_ID'), attempt: Number(process.env.GITHUB_RUN_ATTEMPT ?? 1) };
  const cache = mkdtempSync(join(environment('RUNNER_TEMP'), 'open-autonomy-'));

  return {
    installation,
    host: buildHost(github, installation, secrets),
    repository: gitRepository({ remote: remote(), folder: join(cache, 'repository') }),
    log: gitLogStore({ remote: remote(), folder: join(cache, 'log'), author }),
    jobs: githubJobs({
      ...github,
      serverUrl: environment('GITHUB_SERVER_URL'),
      agents: profile.agents.map(({ name }) => name),
    }),
    budgets:
      policy['gh-actions'].model_access === 'key'
        ? guardBudgets({
            policy,
            run,
            key: MODEL_KEY,
            keyName: getInput('model_key_name'),
            variables: variables(),
            folder: handoverFolder('work'),
          })
        : proxyBudgets({ url: proxy.url, idToken: () => getIDToken(proxy.audience) }),
    run,
    goals: goalSteps,
    keepsDashboardIssue: true,
    secrets,
    notify: ({ item, ...notice }) =>
      sendNotice(policy.human.surfaces, process.env, { ...notice, url: `${repositoryUrl()}/issues/${item}` }),
    say,
    sleep,
  };
}

/** `withToken` hands the job's own token on, for an agent that acts directly. */
export function workEnvironment(handover: 'work' | 'checks', withToken: boolean): WorkEnvironment {
  const kept = Object.entries(process.env).flatMap(([name, value]) =>
    value === undefined || WITHHELD.test(name) ? [] : [[name, value]],
  );
  const cancelled = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => cancelled.abort());
  return {
    workspace: gitWorkspace({ remote: remote(), folder: environment('GITHUB_WORKSPACE') }),
    openSandbox: openRunnerSandbox,
    hostsForToken: withToken ? [new URL(environment('GITHUB_API_URL')).host] : [],
    env: {
      ...Object.fromEntries(kept),
      ...(withToken && { GH_TOKEN: getInput('token'), GH_REPO: environment('GITHUB_REPOSITORY') }),
    },
    folder: handoverFolder(handover),
    signal: cancelled.signal,
  };
}

/** The checkout's clean-up runs git here later, outside the sandbox, and would obey what untrusted code put in its settings. */
export function setGitFolderAside(): void {
  chmodSync(environment('GITHUB_WORKSPACE'), 0o755);
  const folder = join(environment('GITHUB_WORKSPACE'), '.git');
  // Moving it needs no permission on what is inside.
  if (lstatSync(folder, { throwIfNoEntry: false })) renameSync(folder, `${folder}-${randomUUID()}`);
}
