import { randomUUID } from 'node:crypto';
import { chmodSync, lstatSync, mkdtempSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { GATE_TRIAL, REGISTRY_PREFIX, UserError, VARIABLE_PREFIX } from '@open-autonomy/core';
import { gitWorkspace } from '@open-autonomy/git';
import { runAgent } from '@open-autonomy/harness';
import type { WorkEnvironment } from '@open-autonomy/runtime';
import { type Outside, type StepServices, verify, verifyGate, work } from '@open-autonomy/runtime';
import { checkedCommit, dispatchInputs, readAdmission } from './inputs.ts';
import { openRunnerSandbox } from './prepare-runner.ts';
import { handoverFolder, remote } from './services.ts';
import { environment, type Toolkit } from './toolkit.ts';

/**
 * The variables that untrusted code does not get: the job's credentials and inputs, and the files through which a step
 * steers the later ones.
 */
const WITHHELD = new RegExp(
  `^(?:INPUT_|ACTIONS_|STATE_|${VARIABLE_PREFIX}|${REGISTRY_PREFIX}|GITHUB_(?:TOKEN|ENV|OUTPUT|PATH|STATE|STEP_SUMMARY)$)`,
);

function describeOutside(kit: Toolkit, { installation: { policy }, secrets }: StepServices): Outside {
  const given = Object.entries(kit.env).filter(([name, token]) => name.startsWith(REGISTRY_PREFIX) && token);
  if (given.length > 0 && !policy.sandbox.enabled)
    throw new UserError(
      "The sandbox is off, and a model could read a registry's token. Turn it on, or empty `sandbox.registries` and compile.",
    );
  secrets.push(...given.map(([, token = '']) => token));
  const tokens = given.map(([name, token]) => [name.slice(REGISTRY_PREFIX.length), token]);
  return {
    variables: { ...kit.env, ...Object.fromEntries(tokens) },
    containers: JSON.parse(kit.getInput('services') || '{}') ?? {},
  };
}

/** `withToken` hands the job's own token on, for an agent that acts directly. */
function workEnvironment(
  kit: Toolkit,
  services: StepServices,
  handover: 'work' | 'checks',
  withToken: boolean,
): WorkEnvironment {
  const outside = describeOutside(kit, services);
  const kept = Object.entries(kit.env).flatMap(([name, value]) =>
    value === undefined || WITHHELD.test(name) ? [] : [[name, value]],
  );
  return {
    workspace: gitWorkspace({ remote: remote(kit), folder: environment(kit, 'GITHUB_WORKSPACE') }),
    openSandbox: (settings, env) => openRunnerSandbox(settings, env, outside),
    loadProver: async () => (await import('@open-autonomy/proof')).prover,
    hostsForToken: withToken ? [new URL(kit.context.apiUrl).host] : [],
    env: {
      ...Object.fromEntries(kept),
      ...(withToken && { GH_TOKEN: kit.getInput('token'), GH_REPO: environment(kit, 'GITHUB_REPOSITORY') }),
    },
    folder: handoverFolder(kit, handover),
    signal: kit.awaitCancellation(),
  };
}

/**
 * Renames `.git`. The checkout's clean-up runs git here later, outside the sandbox, and would obey what untrusted code
 * put in git's settings.
 */
function setGitFolderAside(kit: Toolkit): void {
  chmodSync(environment(kit, 'GITHUB_WORKSPACE'), 0o755);
  const folder = join(environment(kit, 'GITHUB_WORKSPACE'), '.git');
  // Renaming the folder needs no permission on what is inside.
  if (lstatSync(folder, { throwIfNoEntry: false })) renameSync(folder, `${folder}-${randomUUID()}`);
}

/**
 * Moves the workspace's files aside. A set-up action's last step runs here later, where it may start the repository's
 * tools and can ask for an OIDC token.
 */
function setWorkspaceAside(kit: Toolkit): void {
  const workspace = environment(kit, 'GITHUB_WORKSPACE');
  chmodSync(workspace, 0o755);
  const names = readdirSync(workspace);
  const aside = mkdtempSync(join(workspace, '.aside-'));
  for (const name of names) {
    // A folder that moves to another parent must be writable.
    if (lstatSync(join(workspace, name)).isDirectory()) chmodSync(join(workspace, name), 0o755);
    renameSync(join(workspace, name), join(aside, randomUUID()));
  }
}

export function workStep(kit: Toolkit, services: StepServices): Promise<void> {
  const name = kit.getInput('agent');
  const actsDirectly = services.installation.directActors.includes(name);
  const all = { ...services, ...workEnvironment(kit, services, 'work', actsDirectly), harness: runAgent };
  const tidy =
    services.installation.policy['gh-actions'].model_access === 'proxy' ? setGitFolderAside : setWorkspaceAside;
  return work(all, name, readAdmission(kit), kit.getInput('ticket')).finally(() => tidy(kit));
}

export async function verifyStep(kit: Toolkit, services: StepServices): Promise<void> {
  const around = workEnvironment(kit, services, 'checks', false);
  const all = { ...services, ...around, prover: await around.loadProver() };
  const commit = dispatchInputs(kit).issue_number === GATE_TRIAL ? undefined : checkedCommit(kit);
  return (commit ? verify(all, commit.item, commit.sha) : verifyGate(all)).finally(() => setGitFolderAside(kit));
}
