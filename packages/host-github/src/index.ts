export { ghActionsRunner } from './actions-runner.ts';
export { withApp } from './app.ts';
export { connectGitHub, type GitHubConnection, withGitHub } from './connect.ts';
export { dispatch } from './dispatch.ts';
export { listUnrunnable, UNRUNNABLE_FIX } from './doctor/commands.ts';
export { failed, passed, type SetupFinding, skipped } from './doctor/finding.ts';
export { describeVerdict, preflightIssues, publishPreflight, reportAsMarkdown } from './doctor/notice.ts';
export { type PreflightReport, runPreflight, toReport } from './doctor/preflight.ts';
export { hasStatus, unless } from './errors.ts';
export { personsPushRefusal } from './exposure.ts';
export { commitSigner, type GitHubRepository, githubHost } from './host.ts';
export { githubJobs } from './jobs.ts';
export { ask } from './locate.ts';
export { createOctokit, findDefaultBranch, type GitHubClient, type RepoName } from './octokit.ts';
export { findProvisionFile, type ProvisionFile, readProvisionFile } from './provision/file.ts';
export { lacking } from './provision/needs.ts';
export type { Change } from './provision/plan-parts.ts';
export {
  applyChanges,
  applyProvision,
  type ProvisionPlan,
  type ProvisionResult,
  planProvision,
  provision,
} from './provision/provision.ts';
export { noteProvisioned, planUndo } from './provision/undo.ts';
export { proxyBudgets } from './proxy-budgets.ts';
export { hasUsualCommitter } from './rules/rule.ts';
export { NOT_ALLOWED, type RepositoryAccess, repositoryVariables, secretNames } from './settings.ts';
export { checkWorkflowFaults, failureHandlers } from './workflows/dispatched.ts';
export { workflowExposure } from './workflows/exposure.ts';
export { runsOnPersonsPush, runsOnProposals } from './workflows/started.ts';
export { workflowEvents } from './workflows/workflow-file.ts';
