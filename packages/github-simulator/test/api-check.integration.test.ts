import sodium from 'libsodium-wrappers';
import { expect, test } from 'vitest';
import { checkTraffic } from '../src/api-check/index.ts';
import { operations } from '../src/rest/router.ts';
import { at, runs, setUp } from './setup.ts';

const OPENAPI = process.env.GITHUB_OPENAPI_FILE;
const R = '/repos/owner/demo';

const workflows = {
  go: {
    on: ['workflow_dispatch', 'pull_request'],
    jobs: {
      up: {
        steps: [{ uses: 'actions/checkout@v7' }, { uses: 'actions/upload-artifact@v7', with: { path: 'README.md' } }],
      },
      fails: runs('exit 1'),
    },
  },
};

test("every route that the simulator has is GitHub's, and answers as GitHub's description says", async () => {
  const { github, repo, lastRun } = await setUp({ workflows }, { recordTraffic: true });
  github.token('acme', 'Organization');
  const send = async (token: string, line: string, body?: object) => {
    const [method, path] = line.split(' ');
    const headers = { authorization: `token ${token}` };
    const answer = await fetch(github.url + path, { method, headers, body: JSON.stringify(body), redirect: 'manual' });
    const text = await answer.text();
    expect(answer.status, `${line}: ${text}`).toBeLessThan(400);
    return text && JSON.parse(text);
  };
  const call = (line: string, body?: object) => send(github.token('owner'), line, body);
  const read = async (base: string, paths: string) => {
    for (const path of paths.split(/\s+/)) await call(`GET ${base}${path}`);
  };
  const bot = repo.jobToken({ checks: 'write', 'pull-requests': 'write' });

  await call('POST /user/repos', { name: 'second', auto_init: true });
  await call('POST /orgs/acme/repos', { name: 'third' });
  await call('DELETE /repos/acme/third');
  await send(github.token('visitor'), `POST ${R}/forks`, {});
  await call(`PATCH ${R}`, { description: 'A demo', allow_auto_merge: true });
  await call(`PUT ${R}/topics`, { names: ['demo'] });
  await call(`PUT ${R}/collaborators/visitor`, { permission: 'triage' });
  await read('', '/user /users/writer /user/repos /rate_limit');
  await read(R, ' /topics /collaborators /collaborators/writer /collaborators/writer/permission');
  await call(`DELETE ${R}/collaborators/visitor`);

  await call(`POST ${R}/labels`, { name: 'bug', color: 'ff0000' });
  await call(`PATCH ${R}/labels/bug`, { description: 'Broken' });
  await call(`POST ${R}/issues`, { title: 'One', body: 'Text', labels: ['bug'] });
  await call(`POST ${R}/issues/1/labels`, { labels: ['ready'] });
  await call(`PUT ${R}/issues/1/labels`, { labels: ['bug', 'p1'] });
  await call(`DELETE ${R}/issues/1/labels/p1`);
  for (const method of ['POST', 'DELETE']) await call(`${method} ${R}/issues/1/assignees`, { assignees: ['writer'] });
  const comment = await call(`POST ${R}/issues/1/comments`, { body: 'Hello' });
  await call(`PATCH ${R}/issues/comments/${comment.id}`, { body: 'Hello again' });
  await call(`PATCH ${R}/issues/1`, { title: 'Two', state: 'closed', state_reason: 'not_planned' });
  await read(R, '/labels /labels/bug /issues?state=all');
  await read(`${R}/issues`, `/1 /1/labels /1/comments /1/events /1/timeline /events /comments /comments/${comment.id}`);
  await call(`POST ${R}/issues/comments/${comment.id}/reactions`, { content: 'eyes' });
  await call(`DELETE ${R}/issues/comments/${comment.id}`);
  await call(`DELETE ${R}/labels/ready`);
  await read('', '/search/issues?q=repo:owner/demo+is:issue+Two');
  await read(R, '/actions/oidc/customization/sub');

  const base = repo.tip();
  for (const name of ['topic', 'spare']) await call(`POST ${R}/git/refs`, { ref: `refs/heads/${name}`, sha: base });
  const file = await call(`PUT ${R}/contents/docs/a.md`, { message: 'Add', content: 'YQo=', branch: 'topic' });
  const head = file.commit.sha;
  await call(`PATCH ${R}/git/refs/heads/spare`, { sha: head });
  await call(`DELETE ${R}/contents/docs/a.md`, { message: 'Remove', sha: file.content.sha, branch: 'spare' });
  await call(`DELETE ${R}/git/refs/heads/spare`);
  await read(R, `/contents/README.md /contents/docs?ref=topic /commits /commits/topic /compare/main...topic`);
  await read(
    `${R}/git`,
    `/commits/${head} /trees/${head} /blobs/${file.content.sha} /ref/heads/main /matching-refs/heads`,
  );

  await send(bot, `POST ${R}/pulls`, { title: 'A change', head: 'topic', base: 'main' });
  await call(`POST ${R}/actions/runs/${lastRun().id}/approve`);
  await call(`PATCH ${R}/pulls/2`, { body: 'Why' });
  await call(`POST ${R}/pulls/2/requested_reviewers`, { reviewers: ['writer'] });
  const comments = [{ path: 'docs/a.md', line: 1, body: 'Here' }];
  const review = await call(`POST ${R}/pulls/2/reviews`, { event: 'REQUEST_CHANGES', body: 'No', comments });
  const [onLine] = await call(`GET ${R}/pulls/2/comments`);
  await call(`POST ${R}/pulls/comments/${onLine.id}/reactions`, { content: 'eyes' });
  await call(`POST ${R}/pulls/2/comments/${onLine.id}/replies`, { body: 'Done' });
  await call(`POST ${R}/git/commits`, { message: 'Again', tree: file.commit.tree.sha, parents: [base] });
  await call(`PUT ${R}/pulls/2/reviews/${review.id}/dismissals`, { message: 'Done' });
  await call(`POST ${R}/statuses/${head}`, { state: 'success', context: 'ci' });
  const check = await send(bot, `POST ${R}/check-runs`, { name: 'lint', head_sha: head });
  await send(bot, `PATCH ${R}/check-runs/${check.id}`, { conclusion: 'success' });
  await github.runUntilIdle();
  await read(R, `/pulls /check-runs/${check.id} /issues/2 /issues/2/timeline`);
  await read(`${R}/pulls/2`, ' /files /commits /reviews /comments');
  await read(`${R}/commits/${head}`, '/status /statuses /check-runs /pulls');
  await repo.as('owner').push({ files: { b: 'b' } });
  await call(`PUT ${R}/pulls/2/update-branch`, {});
  await call(`PUT ${R}/pulls/2/merge`, { merge_method: 'squash' });
  await read(R, '/pulls/2 /pulls/2/merge /issues/2/timeline');

  const A = `${R}/actions`;
  for (const verb of ['disable', 'enable']) await call(`PUT ${A}/workflows/go.yml/${verb}`);
  await call(`POST ${R}/dispatches`, { event_type: 'ping' });
  await call(`POST ${A}/workflows/go.yml/dispatches`, { ref: 'main', return_run_details: true });
  const run = `${A}/runs/${lastRun().id}`;
  await github.runUntilIdle();
  const { jobs } = await call(`GET ${run}/jobs`);
  const [artifact] = (await call(`GET ${run}/artifacts`)).artifacts;
  await read(run, ' /attempts/1/jobs');
  await read(
    A,
    `/workflows /workflows/go.yml /workflows/go.yml/runs /runs /jobs/${jobs[0].id} /jobs/${jobs[0].id}/logs`,
  );
  await read(`${A}/artifacts`, ` /${artifact.id} /${artifact.id}/zip`);
  for (const path of [`${A}/artifacts/${artifact.id}`, `${run}/logs`]) await call(`DELETE ${path}`);
  const again = [
    `${A}/jobs/${jobs[0].id}/rerun`,
    `${run}/cancel`,
    `${run}/rerun-failed-jobs`,
    `${run}/force-cancel`,
    `${run}/rerun`,
  ];
  for (const path of again) await call(`POST ${path}`);

  const protection = `${R}/branches/main/protection`;
  await call(`PUT ${protection}`, {
    required_status_checks: { strict: true, contexts: ['ci'] },
    required_pull_request_reviews: { required_approving_review_count: 1 },
    enforce_admins: true,
    restrictions: null,
  });
  await call(`PATCH ${protection}/required_status_checks`, { strict: false });
  const conditions = { ref_name: { include: ['~DEFAULT_BRANCH'], exclude: [] } };
  const ruleset = await call(`POST ${R}/rulesets`, {
    name: 'main',
    enforcement: 'active',
    conditions,
    rules: [{ type: 'deletion' }],
  });
  await call(`PUT ${R}/rulesets/${ruleset.id}`, { name: 'trunk' });
  await read(
    R,
    `/branches /branches/main /branches/main/protection /rules/branches/main /rulesets /rulesets/${ruleset.id}`,
  );
  for (const path of [protection, `${R}/rulesets/${ruleset.id}`]) await call(`DELETE ${path}`);

  const environment = `${R}/environments/agents`;
  repo.setSecret('KEY', 'made-up');
  const { key, key_id } = await call(`GET ${A}/secrets/public-key`);
  await sodium.ready;
  const encrypted_value = Buffer.from(sodium.crypto_box_seal('made-up', Buffer.from(key, 'base64'))).toString('base64');
  await call(`PUT ${A}/secrets/SEALED`, { encrypted_value, key_id });
  await call(`DELETE ${A}/secrets/SEALED`);
  for (const kind of ['dependabot', 'code_scanning'])
    repo.setAlert({ kind, number: 1, summary: 'A weakness', place: 'a' });
  await read(R, '/dependabot/alerts?state=open /code-scanning/alerts?state=open');
  await call(`POST ${A}/variables`, { name: 'COLOUR', value: 'red' });
  await call(`PATCH ${A}/variables/COLOUR`, { value: 'blue' });
  await call(`PUT ${A}/permissions`, { enabled: true });
  await call(`PUT ${A}/permissions/workflow`, { can_approve_pull_request_reviews: true });
  await call(`PUT ${environment}`, {
    deployment_branch_policy: { protected_branches: false, custom_branch_policies: true },
  });
  await call(`POST ${environment}/deployment-branch-policies`, { name: 'main' });
  await read(A, '/variables /variables/COLOUR /secrets /organization-variables /organization-secrets');
  await read(R, '/actions/permissions /actions/permissions/workflow /environments');
  await read(environment, ' /secrets /deployment-branch-policies');
  for (const path of [`${A}/variables/COLOUR`, environment]) await call(`DELETE ${path}`);

  const part = await call(`POST ${R}/issues`, { title: 'A part' });
  await call(`POST ${R}/issues/1/sub_issues`, { sub_issue_id: part.id });
  await read(R, '/issues/1/sub_issues');

  const used = new Set(github.requests().map(({ method, route }) => `${method} ${route}`));
  expect.soft(operations().filter((operation) => !used.has(operation))).toEqual([]);
  expect(await checkTraffic(github.requests(), OPENAPI)).toEqual([]);
});

test('the check finds a wrong parameter, field, answer and GraphQL query', async () => {
  const { github, admin } = await setUp({}, { recordTraffic: true });
  await admin.request('GET /repos/{owner}/{repo}/labels?perpage=5', at);
  await admin.request('POST /repos/{owner}/{repo}/issues', { ...at, title: 'One', lables: ['bug'] });
  await admin.graphql('{ repository(owner: "owner", name: "demo") { issue(number: 1) { editor { login } } } }');
  await admin.graphql('{ viewer { nickname } }').catch(() => {});
  const { responseBody } = github.requests()[1] ?? {};
  Object.assign(responseBody as object, { number: 'one' });
  expect(await checkTraffic(github.requests(), OPENAPI)).toEqual([
    'GET /repos/{owner}/{repo}/labels: the query has no parameter "perpage"',
    'POST /repos/{owner}/{repo}/issues: the request has no field "lables"',
    'POST /repos/{owner}/{repo}/issues: the answer/number must be integer',
    expect.stringContaining('Cannot query field "nickname" on type "User"'),
  ]);
});
