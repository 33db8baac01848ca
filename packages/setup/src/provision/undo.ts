/** Undoes `provision`, and nothing that was there before it. */

import { LOG_BRANCH } from '@open-autonomy/core';
import {
  environmentState,
  ifOffered,
  type RepositoryAccess,
  repositoryVariables,
  unless,
} from '@open-autonomy/host-github';
import { isOurLabel } from './needs.ts';
import type { ApiCall, Change } from './plan-parts.ts';
import { CHECKS_RULESET, LOG_RULESET } from './plan-rules.ts';

/** Lists the `made` of each change. Labels and rulesets show by themselves that they are ours. */
const RECORD = 'AUTONOMY_PROVISIONED';
const REPOSITORY = '/repos/{owner}/{repo}';

export async function noteProvisioned(access: RepositoryAccess, applied: readonly Change[]): Promise<void> {
  const made = applied.flatMap((change) => change.made ?? []);
  if (made.length === 0) return;
  const { octokit, repo } = access;
  const earlier = (await repositoryVariables(access))[RECORD];
  const variable = { ...repo, name: RECORD, value: [...new Set([...(earlier?.split(',') ?? []), ...made])].join(',') };
  await (earlier
    ? octokit.rest.actions.updateRepoVariable(variable)
    : octokit.rest.actions.createRepoVariable(variable));
}

function deletion(subject: string, path: string, parameters: ApiCall['parameters']): Change {
  return { action: 'delete', subject, calls: [{ route: `DELETE ${REPOSITORY}${path}`, parameters }] };
}

function deleteVariable(name: string): Change {
  return deletion(`variable ${name}`, '/actions/variables/{name}', { name });
}

async function undoMade(access: RepositoryAccess, made: string, variables: Record<string, string>): Promise<Change[]> {
  const { octokit, repo } = access;
  const [kind, name = ''] = made.split(':');
  const update = (subject: string, detail: string, route: string, parameters: ApiCall['parameters']): Change[] => [
    { action: 'update', subject, detail, calls: [{ route, parameters }] },
  ];
  if (kind === 'auto-merge') return update('auto-merge', 'off', `PATCH ${REPOSITORY}`, { allow_auto_merge: false });
  if (kind === 'pull-requests') {
    const route = `PUT ${REPOSITORY}/actions/permissions/workflow`;
    return update('GitHub Actions', 'may not open pull requests', route, { can_approve_pull_request_reviews: false });
  }
  if (kind === 'variable') return name in variables ? [deleteVariable(name)] : [];
  if (kind === 'environment') {
    const exists = await environmentState(access, name);
    return exists
      ? [deletion(`environment ${name}`, '/environments/{environment_name}', { environment_name: name })]
      : [];
  }
  const secrets = await octokit.paginate(octokit.rest.actions.listRepoSecrets, { ...repo, per_page: 100 });
  const exists = kind === 'secret' && secrets.some((secret) => secret.name === name);
  return exists ? [deletion(`secret ${name}`, '/actions/secrets/{secret_name}', { secret_name: name })] : [];
}

/** `otherWorkflows` is the text of the repository's own workflows. What they name stays. */
export async function planUndo(
  access: RepositoryAccess,
  { otherWorkflows, deleteLog }: { otherWorkflows: string; deleteLog?: boolean | undefined },
): Promise<{ changes: Change[]; notes: string[] }> {
  const { octokit, repo } = access;
  const page = { ...repo, per_page: 100 };
  const [variables, labels, rulesets = [], log] = await Promise.all([
    repositoryVariables(access),
    octokit.paginate(octokit.rest.issues.listLabelsForRepo, page),
    ifOffered(octokit.paginate(octokit.rest.repos.getRepoRulesets, { ...page, includes_parents: false })),
    deleteLog ? unless([404], octokit.rest.repos.getBranch({ ...repo, branch: LOG_BRANCH })) : undefined,
  ]);
  const made = [...(variables[RECORD]?.split(',') ?? []), 'variable:MODEL_PROXY_URL'];
  const inUse = made.filter((entry) => entry.includes(':') && otherWorkflows.includes(entry.replace(/^\w+:/, '')));
  const undone = await Promise.all(
    made.filter((entry) => !inUse.includes(entry)).map((entry) => undoMade(access, entry, variables)),
  );
  const changes = [
    ...rulesets
      .filter(({ name }) => name === CHECKS_RULESET || name === LOG_RULESET)
      .map(({ name, id }) => deletion(`ruleset "${name}"`, '/rulesets/{ruleset_id}', { ruleset_id: id })),
    ...labels
      .filter(({ description }) => isOurLabel(description ?? ''))
      .map(({ name }) => deletion(`label ${name}`, '/labels/{name}', { name })),
    ...undone.flat(),
    ...(log ? [deletion(`branch ${LOG_BRANCH}`, '/git/refs/{ref}', { ref: `heads/${LOG_BRANCH}` })] : []),
    ...(RECORD in variables ? [deleteVariable(RECORD)] : []),
  ];
  return {
    changes,
    notes: inUse.map((entry) => `The ${entry.replace(':', ' ')} stays, because a workflow of yours names it.`),
  };
}
