import { checkTraffic } from '@open-autonomy/github-simulator/api-check';
import { githubHost, githubJobs } from '@open-autonomy/host-github';
import { expect, test } from 'vitest';
import { provision } from '../src/provision/provision.ts';
import { ready } from './fixture.ts';

const EVERYTHING = {
  policy: { merge: { mode: 'native' }, 'gh-actions': { secrets_environment: 'autonomy' } },
  manifest: {
    description: 'An app',
    required_secrets: ['KEY'],
    variables: [{ name: 'PUBLIC_AGENT_PM_LIMIT', value: '8' }],
    labels: [{ name: 'spam', color: '000000' }],
  },
  labels: ['spam'],
  variables: { PUBLIC_AGENT_PM_LIMIT: '3' },
  settings: { actionsEnabled: false, allowSquashMerge: false },
  protection: { requiredChecks: ['ci'] },
};

test("the calls that the usual loop does not make fit GitHub's OpenAPI and GraphQL schemas", async () => {
  const made = await ready(EVERYTHING);
  const { github, repo, owner, admin, request } = made;
  const [{ id }] = (await admin.octokit.rest.repos.getRepoRulesets(admin.repo)).data;
  await admin.octokit.rest.repos.updateRepoRuleset({ ...admin.repo, ruleset_id: id, enforcement: 'disabled' });
  expect((await made.provision()).applied).toHaveLength(1);
  await made.doctor();
  for (const account of ['acme', 'owner']) {
    expect((await provision({ ...admin, repo: { owner: account, repo: 'new' } }, request)).failed).toEqual([]);
  }

  const scopes = { actions: 'write', checks: 'read', contents: 'write', 'pull-requests': 'write', statuses: 'read' };
  const access = { ...made.accessWith(repo.jobToken(scopes)), defaultBranch: 'main' };
  const host = githubHost(access);
  const sha = await owner.push({ branch: 'change', files: { 'a.txt': 'a\n' } });
  const pull = await host.openPull({ base: 'main', branch: 'change', title: 'Change', body: '' });
  await host.postReview(pull, { sha, body: 'Fine', comments: [{ path: 'a.txt', line: 1, body: 'Here' }] });
  await Promise.all([host.lineComments(pull), host.edits(pull), host.checks(sha)]);
  expect(await host.armAutoMerge(pull, { sha, method: 'merge', title: 'Change', message: '' })).toBe('armed');
  await host.write({ type: 'disarm', pull });
  const { runner } = githubJobs({ ...access, serverUrl: github.url, agents: ['pm'] });
  const run = await runner.launch({ agent: 'pm' });
  await Promise.all([runner.list(), host.workflowRun(run.id)]);
  await runner.cancel(run.id);

  expect(await checkTraffic(github.requests(), process.env.GITHUB_OPENAPI_FILE)).toEqual([]);
});
