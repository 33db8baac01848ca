import { UserError } from '@open-autonomy/core';
import { GitHubError, hasStatus, NOT_ALLOWED, type RepositoryAccess, unless } from '@open-autonomy/host-github';
import type { ApiCall, Change, PlanContext, PlanEntry, ProvisionRequest } from './plan-parts.ts';
import { planRules } from './plan-rules.ts';
import {
  planActions,
  planEnvironment,
  planLabels,
  planRepository,
  planSecrets,
  planVariables,
  wantedVariables,
} from './plan-settings.ts';
import { noteProvisioned } from './undo.ts';

export interface ProvisionPlan {
  repository: string;
  /** Creates the repository. What GitHub then puts into it, and offers for it, may shorten `changes`. */
  creation?: Change | undefined;
  changes: Change[];
  manual: string[];
  notes: string[];
}

export interface ProvisionResult extends Pick<ProvisionPlan, 'repository' | 'manual' | 'notes'> {
  applied: Change[];
  failed: { change: Change; reason: string }[];
}

const PLANNERS: Record<string, (context: PlanContext) => PlanEntry[] | Promise<PlanEntry[]>> = {
  settings: planRepository,
  'Actions settings': planActions,
  variables: planVariables,
  labels: planLabels,
  environment: planEnvironment,
  secrets: planSecrets,
  'branch protection': planRules,
};

async function planCreation({ octokit, repo, file, fullName }: PlanContext): Promise<Change> {
  const parameters = { name: repo.repo, private: file.private ?? true, description: file.description };
  const change = (call: ApiCall): Change => ({
    action: 'create',
    subject: `repository ${fullName}`,
    detail: parameters.private ? 'private' : 'public',
    calls: [call],
  });
  const owner = (await unless([404], octokit.rest.users.getByUsername({ username: repo.owner })))?.data;
  if (owner?.type === 'Organization') {
    return change({ route: 'POST /orgs/{org}/repos', parameters: { ...parameters, org: owner.login } });
  }
  const { data: user } = await octokit.rest.users.getAuthenticated();
  if (user.id === owner?.id) return change({ route: 'POST /user/repos', parameters });
  throw new UserError(
    `${fullName} does not exist, or ${user.login} cannot see it. It cannot be created either, because ${repo.owner} is neither ${user.login} nor an organization.`,
  );
}

/** Reads the repository, and changes nothing. */
export async function planProvision(access: RepositoryAccess, request: ProvisionRequest): Promise<ProvisionPlan> {
  const { octokit, repo } = access;
  wantedVariables(request);
  const fullName = `${repo.owner}/${repo.repo}`;
  const info = (await unless([404], octokit.rest.repos.get({ ...repo })))?.data;
  if (info?.archived) throw new UserError(`${fullName} is archived. Unarchive it in its settings first.`);
  const context: PlanContext = { ...request, octokit, repo, info, fullName };
  const creation = info ? undefined : await planCreation(context);

  const parts = Object.entries(PLANNERS).map(async ([name, planner]): Promise<PlanEntry[]> => {
    try {
      return await planner(context);
    } catch (error) {
      if (!hasStatus(error, ...NOT_ALLOWED)) throw error;
      return [{ manual: `This login may not read the ${name} (${error.reason}). Have an admin run this command.` }];
    }
  });
  const entries = (await Promise.all(parts)).flat();
  return {
    repository: fullName,
    creation,
    changes: entries.filter((entry) => 'calls' in entry),
    manual: entries.flatMap((entry) => ('manual' in entry ? entry.manual : [])),
    notes: entries.flatMap((entry) => ('note' in entry ? entry.note : [])),
  };
}

async function perform({ octokit, repo }: RepositoryAccess, { calls }: Change): Promise<void> {
  for (const { route, parameters } of calls) {
    await octokit.request(route, { ...(route.includes('{repo}') && repo), ...parameters });
  }
}

function findRefusal({ status = 0, reason }: GitHubError): string {
  const said = reason.replace(/\.?$/, '.');
  if (status === 409) return `${said} Change that in the organization's settings first.`;
  return NOT_ALLOWED.includes(status) && !/upgrade/i.test(reason) ? `${said} It may need an admin's login.` : said;
}

/** Applies the changes, and goes on past a refusal. Each is complete by itself, so a second run finishes the first. */
export async function applyChanges(
  access: RepositoryAccess,
  changes: Change[],
): Promise<Pick<ProvisionResult, 'applied' | 'failed'>> {
  const applied: Change[] = [];
  const failed: ProvisionResult['failed'] = [];
  for (const change of changes) {
    try {
      await perform(access, change);
      applied.push(change);
    } catch (error) {
      if (!(error instanceof GitHubError) || error.kind !== 'refused') throw error;
      failed.push({ change, reason: findRefusal(error) });
    }
  }
  return { applied, failed };
}

export async function applyProvision(
  access: RepositoryAccess,
  request: ProvisionRequest,
  shown: ProvisionPlan,
): Promise<ProvisionResult> {
  if (shown.creation) await perform(access, shown.creation);
  const { repository, changes, manual, notes } = shown.creation ? await planProvision(access, request) : shown;
  const { applied, failed } = await applyChanges(access, changes);
  await noteProvisioned(access, applied);
  return { repository, applied: [...(shown.creation ? [shown.creation] : []), ...applied], failed, manual, notes };
}

/** Creates or reconciles the repository, without asking. */
export async function provision(access: RepositoryAccess, request: ProvisionRequest): Promise<ProvisionResult> {
  return applyProvision(access, request, await planProvision(access, request));
}
