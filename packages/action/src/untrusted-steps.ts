import { randomUUID } from 'node:crypto';
import { chmodSync, lstatSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { VARIABLE_PREFIX } from '@open-autonomy/core';
import { gitWorkspace } from '@open-autonomy/git';
import { runAgent } from '@open-autonomy/harness';
import type { Prover, WorkEnvironment } from '@open-autonomy/runtime';
import { type StepServices, verify, work } from '@open-autonomy/runtime';
import { checkedCommit, readAdmission } from './inputs.ts';
import { openRunnerSandbox } from './prepare-runner.ts';
import { handoverFolder, remote } from './services.ts';
import { environment, type Toolkit } from './toolkit.ts';

/** The job's own credentials and inputs, and the files through which a step steers the later ones. */
const WITHHELD = new RegExp(
  `^(?:INPUT_|ACTIONS_|STATE_|${VARIABLE_PREFIX}|GITHUB_(?:TOKEN|ENV|OUTPUT|PATH|STATE|STEP_SUMMARY)$)`,
);

/** `withToken` hands the job's own token on, for an agent that acts directly. */
export function workEnvironment(kit: Toolkit, handover: 'work' | 'checks', withToken: boolean): WorkEnvironment {
  const kept = Object.entries(kit.env).flatMap(([name, value]) =>
    value === undefined || WITHHELD.test(name) ? [] : [[name, value]],
  );
  return {
    workspace: gitWorkspace({ remote: remote(kit), folder: environment(kit, 'GITHUB_WORKSPACE') }),
    openSandbox: openRunnerSandbox,
    hostsForToken: withToken ? [new URL(kit.context.apiUrl).host] : [],
    env: {
      ...Object.fromEntries(kept),
      ...(withToken && { GH_TOKEN: kit.getInput('token'), GH_REPO: environment(kit, 'GITHUB_REPOSITORY') }),
    },
    folder: handoverFolder(kit, handover),
    signal: kit.awaitCancellation(),
  };
}

/** The checkout's clean-up runs git here later, outside the sandbox, and would obey what untrusted code put in its settings. */
export function setGitFolderAside(kit: Toolkit): void {
  chmodSync(environment(kit, 'GITHUB_WORKSPACE'), 0o755);
  const folder = join(environment(kit, 'GITHUB_WORKSPACE'), '.git');
  // Moving it needs no permission on what is inside.
  if (lstatSync(folder, { throwIfNoEntry: false })) renameSync(folder, `${folder}-${randomUUID()}`);
}

export function workStep(kit: Toolkit, services: StepServices): Promise<void> {
  const name = kit.getInput('agent');
  const actsDirectly = services.installation.directActors.includes(name);
  const all = { ...services, ...workEnvironment(kit, 'work', actsDirectly), harness: runAgent };
  return work(all, name, readAdmission(kit), kit.getInput('ticket')).finally(() => setGitFolderAside(kit));
}

/** Only this job loads the parsers. */
const prover: Prover = async (proving) => (await import('@open-autonomy/proof')).prepareProof(proving);

export function verifyStep(kit: Toolkit, services: StepServices): Promise<void> {
  const { item, sha } = checkedCommit(kit);
  return verify({ ...services, ...workEnvironment(kit, 'checks', false), prover }, item, sha).finally(() =>
    setGitFolderAside(kit),
  );
}
