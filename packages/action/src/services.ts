/** The adapters of one job of GitHub Actions. */

import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { JobIdentity } from '@open-autonomy/agent-model-proxy/guard';
import type { Installation } from '@open-autonomy/core';
import { type GitRemote, gitLogStore, gitRepository } from '@open-autonomy/git';
import { goalSteps } from '@open-autonomy/goals';
import {
  commitSigner,
  createOctokit,
  findDefaultBranch,
  type GitHubRepository,
  githubHost,
  githubJobs,
  glancer,
  hasUsualCommitter,
  proxyBudgets,
  withApp,
} from '@open-autonomy/host-github';
import { type CodeHost, type Services, type StepServices, sendNotice } from '@open-autonomy/runtime';
import { guardBudgets } from './guard-budgets.ts';
import { variables } from './inputs.ts';
import { environment, readEvent, repositoryUrl, type Toolkit } from './toolkit.ts';

export function remote(kit: Toolkit): GitRemote {
  return { url: `${repositoryUrl(kit)}.git`, token: kit.getInput('token') };
}

export function handoverFolder(kit: Toolkit, name: 'work' | 'checks'): string {
  return join(environment(kit, 'RUNNER_TEMP'), name);
}

export async function connect(kit: Toolkit): Promise<GitHubRepository> {
  const octokit = createOctokit({
    token: kit.getInput('token'),
    apiUrl: kit.context.apiUrl,
  });
  const { repo } = kit.context;
  const named: string | undefined =
    kit.context.eventName === 'schedule' ? kit.env.GITHUB_REF_NAME : readEvent(kit).repository?.default_branch;
  return { octokit, repo, defaultBranch: named ?? (await findDefaultBranch(octokit, repo)) };
}

function keepSecret(kit: Toolkit, secrets: string[]): (secret: string) => void {
  return (secret) => {
    secrets.push(secret);
    kit.setSecret(secret);
  };
}

export function jobIdentity(kit: Toolkit, secrets: string[]): JobIdentity {
  return { idToken: (audience) => kit.getIDToken(audience), onSecret: keepSecret(kit, secrets) };
}

function buildHost(kit: Toolkit, github: GitHubRepository, installation: Installation, secrets: string[]): CodeHost {
  const host = {
    ...githubHost(github),
    glance: glancer(github),
    signCommit: hasUsualCommitter(installation) ? commitSigner(github) : undefined,
  };
  const clientId = installation.policy['gh-actions'].app_client_id;
  if (clientId === undefined) return host;
  const login = { clientId, privateKey: kit.getInput('app_key'), apiUrl: kit.context.apiUrl };
  return withApp(host, github, { ...login, onToken: keepSecret(kit, secrets) });
}

export function buildServices(
  kit: Toolkit,
  github: GitHubRepository,
  installation: Installation,
  secrets: string[],
  say: Services['say'],
): StepServices {
  const { policy, profile, proxy, committer: author } = installation;
  const { model_access: access } = policy['gh-actions'];
  const run = { id: String(kit.context.runId), attempt: kit.context.runAttempt || 1 };
  const cache = mkdtempSync(join(environment(kit, 'RUNNER_TEMP'), 'open-autonomy-'));

  return {
    installation,
    host: buildHost(kit, github, installation, secrets),
    repository: gitRepository({ remote: remote(kit), folder: join(cache, 'repository') }),
    log: gitLogStore({ remote: remote(kit), folder: join(cache, 'log'), author }),
    jobs: githubJobs({
      ...github,
      serverUrl: kit.context.serverUrl,
      agents: profile.agents.map(({ name }) => name),
    }),
    budgets:
      access !== 'proxy'
        ? guardBudgets({
            identity: access === 'identity' ? jobIdentity(kit, secrets) : undefined,
            policy,
            run,
            key: kit.getInput('model_key'),
            keyName: kit.getInput('model_key_name'),
            variables: variables(kit),
            folder: handoverFolder(kit, 'work'),
          })
        : proxyBudgets({ url: proxy.url, idToken: () => kit.getIDToken(proxy.audience) }),
    run,
    goals: goalSteps,
    keepsDashboardIssue: true,
    secrets,
    notify: ({ item, ...notice }) =>
      sendNotice(policy.human.surfaces, kit.env, { ...notice, url: `${repositoryUrl(kit)}/issues/${item}` }),
    say,
    sleep,
  };
}
