import { startGitHub } from '@open-autonomy/github-simulator';
import { expect, onTestFinished } from 'vitest';
import { createOctokit, githubHost, githubJobs, glancer } from '../src/index.ts';

const SCOPES = {
  actions: 'write',
  checks: 'write',
  contents: 'write',
  issues: 'write',
  'pull-requests': 'write',
  statuses: 'write',
};

/** A repository on the simulator, and the adapter with a workflow's token. */
export async function hosted(options = {}) {
  const github = await startGitHub({ recordTraffic: true });
  onTestFinished(async () => {
    const unmodelled = github.unmodelled();
    await github.close();
    expect(unmodelled).toEqual([]);
  });
  const repo = await github.createRepository({ owner: 'owner', name: 'app', files: { 'a.txt': 'one\n' }, ...options });
  const octokit = createOctokit({ token: repo.jobToken(SCOPES), apiUrl: `${github.url}/api/v3/` });
  const access = { octokit, repo: { owner: 'owner', repo: 'app' }, defaultBranch: 'main' };
  const host = { ...githubHost(access), glance: glancer(access) };
  const owner = repo.as('owner');
  return {
    github,
    repo,
    octokit,
    host,
    owner,
    jobs: githubJobs({ ...access, serverUrl: github.url, agents: ['developer'] }),
    async propose(branch = 'agent/issue-1', files = { 'a.txt': 'two\n' }) {
      const sha = await owner.push({ branch, files });
      const pull = await host.openPull({ base: 'main', branch, title: 'Change', body: 'Why' });
      return { pull, sha, commit: { method: 'squash', sha, title: 'Change', message: 'Why' } };
    },
    async requestsOf(action) {
      const before = github.requests().length;
      await action();
      return github.requests().length - before;
    },
  };
}
