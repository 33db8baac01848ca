/** Code that an agent proposed runs only in the sandbox, also when a maintainer measures it by hand. */

import {
  loadInstallation,
  MANIFEST_PATH,
  resolvePolicy,
  type SandboxSettings,
  variableLayers,
} from '@open-autonomy/core';
import { fileOn, findDefaultBranch, git } from '@open-autonomy/substrate-local';

const PROPOSAL_REFS = ['refs/heads/agent/', 'refs/remotes/*/agent/*', 'refs/open-autonomy/'];

/** A proposal whose commits are checked out here, and are not on the default branch. */
export async function findProposalInHead(root: string): Promise<string | undefined> {
  const list = async (...filters: string[]): Promise<string> =>
    git(root, ['for-each-ref', '--count=1', '--format=%(refname:short)', ...filters, ...PROPOSAL_REFS]);
  if (!(await list())) return undefined;
  const branch = await findDefaultBranch({ gitDir: root });
  return (await list('--merged=HEAD', `--no-merged=refs/heads/${branch}`)) || undefined;
}

/** Those of the default branch, since a proposal may have changed its own. */
export async function readSandboxSettings(gitDir: string): Promise<SandboxSettings> {
  const branch = `refs/heads/${await findDefaultBranch({ gitDir })}`;
  const read = (path: string): Promise<string | undefined> => fileOn(gitDir, branch, path);
  if ((await read(MANIFEST_PATH)) !== undefined) return (await loadInstallation(read, process.env)).policy.sandbox;
  return resolvePolicy({}, ...variableLayers(process.env, [])).sandbox;
}
