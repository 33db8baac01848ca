export { CHECKS_WORKFLOW, CONTROL_WORKFLOW, ghActionsRunner } from './actions-runner.ts';
export { GitHubError, hasStatus, unless } from './errors.ts';
export { ACTIONS_BOT, type GitHubRepository, githubHost } from './host.ts';
export { githubJobs } from './jobs.ts';
export { type ClientOptions, createOctokit, defaultBranchOf, type GitHubClient, type RepoName } from './octokit.ts';
export { type ProxyAccess, proxyBudgets } from './proxy-budgets.ts';
