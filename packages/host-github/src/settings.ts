/** Reads a repository's settings. */

import type { RestEndpointMethodTypes } from '@octokit/rest';
import picomatch from 'picomatch';
import { hasStatus, unless } from './errors.ts';
import type { GitHubClient, RepoName } from './octokit.ts';
import { graphql } from './octokit.ts';
import type { BranchRule } from './rules/rule.ts';

export type RepositoryInfo = RestEndpointMethodTypes['repos']['get']['response']['data'] & {
  has_pull_requests?: boolean;
  pull_request_creation_policy?: string;
};

export interface RepositoryAccess {
  octokit: GitHubClient;
  repo: RepoName;
}

/** GitHub answers 404 as well as 403 to a token that may not read a setting. */
export const NOT_ALLOWED = [403, 404];

/** Undefined where the plan or the server has no such feature. */
export async function ifOffered<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (hasStatus(error, 404) || (hasStatus(error, 403) && /upgrade to github/i.test(error.reason))) return undefined;
    throw error;
  }
}

export async function repositoryVariables({ octokit, repo }: RepositoryAccess): Promise<Record<string, string>> {
  const found = await octokit.paginate(octokit.rest.actions.listRepoVariables, { ...repo, per_page: 30 });
  return Object.fromEntries(found.map(({ name, value }) => [name, value]));
}

/** The variables that the repository's organization shares with it. */
export async function sharedVariables(
  { octokit, repo }: RepositoryAccess,
  info: RepositoryInfo,
): Promise<Record<string, string>> {
  if (info.owner.type !== 'Organization') return {};
  const found = await ifOffered(
    octokit.paginate(octokit.rest.actions.listRepoOrganizationVariables, { ...repo, per_page: 30 }),
  );
  return Object.fromEntries((found ?? []).map(({ name, value }) => [name, value]));
}

/** The names of the secrets that a job in `environment` can be given. */
export async function secretNames(
  { octokit, repo }: RepositoryAccess,
  info: RepositoryInfo,
  environment: string | undefined,
): Promise<string[]> {
  const { actions } = octokit.rest;
  const page = { ...repo, per_page: 100 };
  const lists = await Promise.all([
    octokit.paginate(actions.listRepoSecrets, page),
    info.owner.type === 'Organization' ? ifOffered(octokit.paginate(actions.listRepoOrganizationSecrets, page)) : [],
    environment
      ? ifOffered(octokit.paginate(actions.listEnvironmentSecrets, { ...page, environment_name: environment }))
      : [],
  ]);
  return lists.flatMap((list) => (list ?? []).map(({ name }) => name));
}

export interface EnvironmentState {
  /** The patterns of the branches that may enter the environment. */
  branches: string[] | 'all' | 'protected';
  needsApproval: boolean;
}

export async function environmentState(
  { octokit, repo }: RepositoryAccess,
  name: string,
): Promise<EnvironmentState | undefined> {
  const { repos } = octokit.rest;
  const query = { ...repo, environment_name: name };
  const found = await ifOffered(repos.getEnvironment(query));
  if (!found) return undefined;
  const { deployment_branch_policy: policy, protection_rules: rules = [] } = found.data;
  const needsApproval = rules.some(({ type }) => type === 'required_reviewers');
  if (!policy?.custom_branch_policies) return { branches: policy ? 'protected' : 'all', needsApproval };
  const patterns = await octokit.paginate(repos.listDeploymentBranchPolicies, { ...query, per_page: 100 });
  return { branches: patterns.map((pattern) => pattern.name ?? ''), needsApproval };
}

/** The rules of all active rulesets. Undefined where the plan has none. The branch need not exist. */
export function branchRules({ octokit, repo }: RepositoryAccess, branch: string): Promise<BranchRule[] | undefined> {
  return ifOffered(
    octokit.paginate(octokit.rest.repos.getBranchRules, { ...repo, branch, per_page: 100 }) as Promise<BranchRule[]>,
  );
}

/** Classic branch protection and rulesets, added up. */
export interface Protection {
  /** False on a plan without rulesets. */
  offered: boolean;
  branchExists: boolean;
  rules: BranchRule[];
  checks: string[];
  /** Classic protection is on, and this token may read only its required checks. */
  partlyHidden: boolean;
}

type Classic = RestEndpointMethodTypes['repos']['getBranchProtection']['response']['data'];

/** Classic protection in the terms of a ruleset. Anyone may read its required checks. */
function classicRules(classic: Classic | undefined, checks: string[]): BranchRule[] {
  const reviews = classic?.required_pull_request_reviews;
  const resolves = classic?.required_conversation_resolution?.enabled;
  const sources = new Map(classic?.required_status_checks?.checks?.map(({ context, app_id }) => [context, app_id]));
  const rules: (BranchRule | false | undefined)[] = [
    checks.length > 0 && {
      type: 'required_status_checks',
      parameters: {
        required_status_checks: checks.map((context) => ({ context, integration_id: sources.get(context) })),
      },
    },
    !!(reviews || resolves) && {
      type: 'pull_request',
      parameters: {
        required_approving_review_count: reviews?.required_approving_review_count,
        require_code_owner_review: reviews?.require_code_owner_reviews,
        require_last_push_approval: reviews?.require_last_push_approval,
        required_review_thread_resolution: resolves,
      },
    },
    !!(classic?.lock_branch?.enabled || classic?.restrictions) && { type: 'update' },
    classic?.required_signatures?.enabled && { type: 'required_signatures' },
    classic?.required_linear_history?.enabled && { type: 'required_linear_history' },
  ];
  return rules.filter((rule) => !!rule);
}

const CLASSIC_PATTERNS = `query Protections($owner: String!, $repo: String!) { repository(owner: $owner, name: $repo) {
  branchProtectionRules(first: 100) { nodes { pattern requiresApprovingReviews requiresStatusChecks requiresCommitSignatures restrictsPushes } } } }`;

/**
 * Reads classic protection by pattern, since it can cover a branch that does not exist yet, which REST does not show.
 * Only an admin is told.
 */
export async function classicPatterns({ octokit, repo }: RepositoryAccess): Promise<(branch: string) => BranchRule[]> {
  const types = {
    requiresApprovingReviews: 'pull_request',
    requiresStatusChecks: 'required_status_checks',
    requiresCommitSignatures: 'required_signatures',
    restrictsPushes: 'update',
  } as const;
  type Found = { pattern: string } & Record<keyof typeof types, boolean>;
  const { repository } = await graphql<{ repository: { branchProtectionRules: { nodes: Found[] } } }>(
    octokit,
    CLASSIC_PATTERNS,
    { ...repo },
  );
  return (branch) =>
    repository.branchProtectionRules.nodes
      .filter(({ pattern }) => picomatch.isMatch(branch, pattern))
      .flatMap((found) =>
        Object.entries(types).flatMap(([key, type]) => (found[key as keyof typeof types] ? [{ type }] : [])),
      );
}

export async function readProtection(access: RepositoryAccess, branch: string): Promise<Protection> {
  const { repos } = access.octokit.rest;
  const query = { ...access.repo, branch };
  const [found, summary] = await Promise.all([branchRules(access, branch), unless([404], repos.getBranch(query))]);
  const isClassic = summary?.data.protection.enabled === true;
  const classic = isClassic ? (await unless(NOT_ALLOWED, repos.getBranchProtection(query)))?.data : undefined;
  const required = isClassic ? (summary?.data.protection.required_status_checks?.contexts ?? []) : [];
  const rules = [...(found ?? []), ...classicRules(classic, required)];
  const checks = rules.flatMap((rule) =>
    rule.type === 'required_status_checks' ? (rule.parameters?.required_status_checks ?? []) : [],
  );
  return {
    offered: found !== undefined,
    branchExists: summary !== undefined,
    rules,
    checks: [...new Set(checks.map(({ context }) => context))],
    partlyHidden: isClassic && !classic,
  };
}
