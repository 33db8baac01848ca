/** Creates, funds, seeds and removes a disposable repository. The simulator and GitHub get the same calls. */

import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AdminClient } from '@open-autonomy/agent-model-proxy';
import {
  describeError,
  folderReader,
  type Installation,
  loadInstallation,
  POLICY_PATH,
  resolveModel,
  UserError,
} from '@open-autonomy/core';
import { gitIn, remoteConfig } from '@open-autonomy/git';
import { findProvisionFile, type GitHubConnection, repositoryVariables, unless } from '@open-autonomy/host-github';
import { compile } from '@open-autonomy/install/compile/compile';
import { provision } from '@open-autonomy/setup/provision/provision';
import { parseDocument } from 'yaml';
import { readLiveScenarios, type Workload } from './workload.ts';

export interface Target {
  github: GitHubConnection;
  proxy: { url: string; admin: AdminClient };
}

export interface Order {
  workload: Workload;
  profile: string;
  usdCents: number;
  /** The proxy's account that the budget is granted from. Without one it is new money. */
  funder: string | undefined;
  variables: Record<string, string>;
}

/**
 * Marks a repository as the bench's own. It is kept in a variable, which no fork or copy inherits, and holds the
 * repository's id, which no namesake has.
 */
export interface Mark {
  schema: typeof MARK_SCHEMA;
  repository_id: number;
  workload: string;
  profile: string;
  funder?: string | undefined;
}

const MARK_SCHEMA = 'open-autonomy.bench-repository.v1';
const MARK_VARIABLE = 'AUTONOMY_BENCH';

export function listModels({ profile, policy }: Installation): string[] {
  const agents = profile.agents.filter(({ kind, behavior }) => kind === 'agent' && behavior.kind === 'skill');
  return [...new Set(agents.map(({ name }) => resolveModel(policy, name).name))];
}

/** Reads the repository's mark. Undefined unless the bench created this very repository. */
export async function readMark(github: GitHubConnection): Promise<Mark | undefined> {
  const { data } = await github.octokit.rest.repos.get({ ...github.repo });
  try {
    const mark: Mark = JSON.parse((await repositoryVariables(github))[MARK_VARIABLE] ?? '');
    return mark.schema === MARK_SCHEMA && mark.repository_id === data.id ? mark : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

async function install(folder: string, { workload, profile, variables }: Order): Promise<Installation> {
  mkdirSync(folder, { recursive: true });
  const seed = join(workload.folder, 'seed');
  if (existsSync(seed)) cpSync(seed, folder, { recursive: true });
  await compile({ profile, target: 'gh-actions', dir: folder });
  if (variables.PUBLIC_AGENT_HARNESS) {
    // Name the harness in the policy and compile again, because only the policy brings a harness into the runtime.
    const policy = parseDocument(readFileSync(join(folder, POLICY_PATH), 'utf8'));
    policy.set('model', { ...policy.toJS()?.model, harness: variables.PUBLIC_AGENT_HARNESS });
    writeFileSync(join(folder, POLICY_PATH), String(policy));
    await compile({ profile, target: 'gh-actions', dir: folder });
  }
  return loadInstallation(folderReader(folder), variables);
}

async function push(
  folder: string,
  { remote }: GitHubConnection,
  branch: string,
  { policy }: Installation,
): Promise<void> {
  const git = gitIn(folder);
  const config = {
    ...remoteConfig(remote),
    'user.name': policy['gh-actions'].bot_name,
    'user.email': policy['gh-actions'].bot_email,
  };
  await git(['init', '--quiet', '--template=']);
  await git(['add', '--all']);
  await git(['commit', '--quiet', '--no-gpg-sign', '--message', 'Seed the workload'], { config });
  await git(['push', '--quiet', remote.url, `HEAD:refs/heads/${branch}`], { config });
}

function listIssues(workload: Workload): { title: string; body: string; labels?: string[] }[] {
  const { mode } = workload.intake;
  return mode === 'scenarios'
    ? readLiveScenarios(workload).map(({ issue }) => issue)
    : mode === 'goal'
      ? [workload.goal]
      : [];
}

async function equip(
  { github, proxy }: Target,
  order: Order,
  installation: Installation,
  folder: string,
): Promise<void> {
  const { octokit, repo, fullName } = github;
  const { data } = await octokit.rest.repos.get({ ...repo });
  const { workload, profile, funder, usdCents } = order;
  const mark: Mark = { schema: MARK_SCHEMA, repository_id: data.id, workload: workload.name, profile, funder };
  await octokit.rest.actions.createRepoVariable({ ...repo, name: MARK_VARIABLE, value: JSON.stringify(mark) });

  const transfer = { usd_cents: usdCents, key: `bench-${data.id}-${data.created_at}` };
  await (funder
    ? proxy.admin.grant({ from: funder, to: fullName, ...transfer })
    : proxy.admin.fund({ account: fullName, ...transfer }));
  const identity = { repository_id: data.id, owner_id: data.owner.id, default_branch: data.default_branch };
  const { checks } = await proxy.admin.preflight({ repo: fullName, models: listModels(installation), ...identity });
  const refusals = checks.filter(({ ok }) => !ok).map(({ message }) => message);
  if (refusals.length > 0) throw new UserError(`The proxy would give ${fullName} no budget. ${refusals.join(' ')}`);

  await push(folder, github, data.default_branch, installation);
}

/** Compiles, provisions, funds and seeds. From there on the repository's own schedules drive it. */
export async function launch(target: Target, order: Order, scratch: string): Promise<Installation> {
  const { github, proxy } = target;
  const folder = join(scratch, 'seed');
  const installation = await install(folder, order);
  const issues = listIssues(order.workload);
  if (!(await proxy.admin.preflight({ repo: github.fullName, models: [] })).enforces_balance) {
    throw new UserError(
      'The proxy does not hold accounts to their balance, so no grant would bound the spend. Start it with ENFORCE_ACCOUNT_BALANCE=true.',
    );
  }
  if (await unless([404], github.octokit.rest.repos.get({ ...github.repo }))) {
    throw new UserError(
      `${github.fullName} exists already. The bench uses only a repository that it creates: name a new one.`,
    );
  }
  const own = await findProvisionFile(folderReader(folder));
  const variables = [...own.variables, ...Object.entries(order.variables).map(([name, value]) => ({ name, value }))];
  const file = {
    ...own,
    description: `A disposable repository of the open-autonomy bench: ${order.workload.name}`,
    variables,
  };
  const { failed } = await provision(github, { installation, file, proxyUrl: proxy.url });
  try {
    await equip(target, order, installation, folder);
    if (failed.length > 0)
      throw new UserError(failed.map(({ change, reason }) => `${change.subject}: ${reason}`).join('\n'));
    for (const issue of issues) await github.octokit.rest.issues.create({ ...github.repo, ...issue });
  } catch (error) {
    throw new UserError(
      `${describeError(error)}\n${github.fullName} was created and is not ready. Remove it with --teardown --repo ${github.fullName}.`,
    );
  }
  return installation;
}

/**
 * Removes the repository, and gives the cents that were left. The money is taken back first, so that a repository which
 * cannot be deleted can spend no more.
 */
export async function teardown({ github, proxy: { admin } }: Target): Promise<number> {
  const { octokit, repo, fullName: account } = github;
  const mark = await readMark(github);
  if (!mark) throw new UserError(`The bench did not create ${account}, so it leaves it alone.`);
  for (const run of await admin.runs({ repo: account })) if (run.state === 'open') await admin.revoke(run.run_id);

  const known = (await admin.accounts()).find((view) => view.account.toLowerCase() === account.toLowerCase());
  const left = known?.balance_usd_cents ?? 0;
  const transfer = { usd_cents: left, key: `bench-${mark.repository_id}-back-${known?.funded_usd_cents}-${left}` };
  if (left > 0)
    await (mark.funder
      ? admin.grant({ from: account, to: mark.funder, ...transfer })
      : admin.refund({ account, ...transfer }));
  await octokit.rest.repos.delete({ ...repo });
  return left;
}
