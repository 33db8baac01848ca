export { ghActionsRunner } from './actions-runner.ts';
export { withApp } from './app.ts';
export { connectGitHub, type GitHubConnection, withGitHub } from './connect.ts';
export type { Dispatch } from './dispatch.ts';
export { dispatch, dispatchRun } from './dispatch.ts';
export { GitHubError, hasStatus, unless } from './errors.ts';
export { EXPOSURE_FIX, exposedAmong, personsPushRefusal } from './exposure.ts';
export { firstOfEach } from './first-of-each.ts';
export { commitSigner, type GitHubRepository, githubHost, glancer } from './host.ts';
export { githubJobs } from './jobs.ts';
export { ask } from './locate.ts';
export { createOctokit, findDefaultBranch, type GitHubClient, type RepoName } from './octokit.ts';
export {
  findProvisionFile,
  type LabelSpec,
  NO_PROVISION_FILE,
  PROVISION_PATHS,
  type ProvisionFile,
  readProvisionFile,
} from './provision-file.ts';
export { oidcHeaders, proxyBudgets } from './proxy-budgets.ts';
export { callProxy, type ProxyCall, proxyBase } from './proxy-client.ts';
export { hostReader } from './reader.ts';
export { judgeBranch } from './rules/branch-rules.ts';
export { gateChecks, lacking } from './rules/required-checks.ts';
export { type BranchRule, hasUsualCommitter, type Verdict } from './rules/rule.ts';
export {
  branchRules,
  classicPatterns,
  environmentState,
  ifOffered,
  NOT_ALLOWED,
  type Protection,
  type RepositoryAccess,
  type RepositoryInfo,
  readProtection,
  repositoryVariables,
  secretNames,
  sharedVariables,
} from './settings.ts';
export { checkWorkflowFaults, failureHandlers, jobNamePatterns } from './workflows/dispatched.ts';
export { workflowExposure } from './workflows/exposure.ts';
export { runsOnPersonsPush, runsOnProposals } from './workflows/started.ts';
export { workflowEvents } from './workflows/workflow-file.ts';
