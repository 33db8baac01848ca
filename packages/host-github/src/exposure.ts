/** The repository's own workflows that would hand secrets or write scopes to an agent's code. */

import { posix } from 'node:path';
import { decodeText, WORKFLOWS_DIR } from '@open-autonomy/core';
import { codeSpan } from '@open-autonomy/gates';
import type { Repository } from '@open-autonomy/runtime';
import { unless } from './errors.ts';
import { findProvisionFile, PROVISION_PATHS } from './provision-file.ts';
import { NOT_ALLOWED, type RepositoryAccess } from './settings.ts';
import { DEFAULT_PERMISSIONS_FAULT, workflowExposure } from './workflows/exposure.ts';
import { runsOnPersonsPush } from './workflows/started.ts';

export const EXPOSURE_FIX = `Give it \`permissions: { contents: read }\` and no secrets. If that is safe as it is, list it under \`accepted_workflows\` in ${PROVISION_PATHS[0]}.`;

export interface Exposed {
  name: string;
  faults: string[];
  /** False when all depends on the default permissions of a job's token, which only an admin may read. */
  certain: boolean;
}

export async function exposedAmong(
  { octokit, repo }: RepositoryAccess,
  workflows: { name: string; text: string }[],
): Promise<Exposed[]> {
  const found = workflows.map(({ name, text }) => ({ name, faults: workflowExposure(text) }));
  const isDefault = (fault: string): boolean => fault.includes(DEFAULT_PERMISSIONS_FAULT);
  const setting = found.some(({ faults }) => faults.some(isDefault))
    ? await unless(NOT_ALLOWED, octokit.rest.actions.getGithubActionsDefaultWorkflowPermissionsRepository({ ...repo }))
    : undefined;
  const defaults = setting?.data.default_workflow_permissions;
  return found.flatMap(({ name, faults }): Exposed[] => {
    const certain = defaults === 'write' ? faults : faults.filter((fault) => !isDefault(fault));
    if (certain.length > 0) return [{ name, faults: certain, certain: true }];
    return faults.length > 0 && !defaults ? [{ name, faults, certain: false }] : [];
  });
}

/** A push with a person's token starts workflows, as a job's token does not. Gives why `branch` may not be pushed so. */
export async function personsPushRefusal(
  access: RepositoryAccess,
  repository: Repository,
  { base, head, branch }: { base: string; head: string; branch: string },
): Promise<string | undefined> {
  const settings = await repository.readFiles(base, [...PROVISION_PATHS]);
  const accepted = (await findProvisionFile(async (path) => settings.get(path))).accepted_workflows.map((path) =>
    posix.basename(path),
  );
  // Read both sets of workflows: a pull request runs the base's, and a push runs the branch's own.
  const files = [
    ...(await repository.readFiles(base, [WORKFLOWS_DIR])),
    ...(await repository.readFiles(head, [WORKFLOWS_DIR])),
  ];
  const started = files
    .map(([path, bytes]) => ({ name: posix.basename(path), text: decodeText(bytes) }))
    .filter(({ name, text }) => /\.ya?ml$/.test(name) && !accepted.includes(name) && runsOnPersonsPush(text, branch));
  const [first] = await exposedAmong(access, started);
  return (
    first &&
    `Your token would start ${codeSpan(first.name)} on unreviewed code. ${first.faults.join(' ')} ${EXPOSURE_FIX}`
  );
}
