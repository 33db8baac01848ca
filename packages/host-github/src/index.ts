export { ghActionsRunner } from './actions-runner.ts';
export { dispatch } from './dispatch.ts';
export { failed, passed, type SetupFinding, skipped } from './doctor/finding.ts';
export { preflightIssues, publishPreflight, reportAsMarkdown, verdictOf } from './doctor/notice.ts';
export { type PreflightReport, reportOf, runPreflight } from './doctor/preflight.ts';
export type { PreflightOptions } from './doctor/subject.ts';
export { GitHubError, hasStatus, unless } from './errors.ts';
export { personsPushRefusal } from './exposure.ts';
export { ACTIONS_BOT, type GitHubRepository, githubHost } from './host.ts';
export { githubJobs } from './jobs.ts';
export { type ClientOptions, createOctokit, defaultBranchOf, type GitHubClient, type RepoName } from './octokit.ts';
export { findProvisionFile, NO_PROVISION_FILE, type ProvisionFile, readProvisionFile } from './provision/file.ts';
export type { Change, ProvisionRequest } from './provision/plan-parts.ts';
export {
  applyProvision,
  type ProvisionPlan,
  type ProvisionResult,
  planProvision,
  provision,
} from './provision/provision.ts';
export { type ProxyAccess, proxyBudgets } from './proxy-budgets.ts';
export { repositoryVariables } from './settings.ts';
