import { contentHash, GENERATED_PATH } from '@open-autonomy/core';
import { seal } from '@open-autonomy/gates';
import { gitLogStore } from '@open-autonomy/git';
import { githubHost } from '@open-autonomy/host-github';
import { describe, expect, test } from 'vitest';
import { publishPreflight, reportAsMarkdown } from '../src/doctor/notice.ts';
import { toReport } from '../src/doctor/preflight.ts';
import { ADMIN_TOKEN, having, installed, JOB_SCOPES, ready, scratch, world } from './fixture.ts';

const POLICY = '.open-autonomy/policy.yml';
const TEST = '.github/workflows/test.yml';
const workflow = (on, top = '') =>
  `on: ${on}\n${top}\njobs:\n  test: { runs-on: ubuntu-latest, steps: [{ run: make }] }\n`;
const WITH_SECRET = `permissions: {}\nenv: { KEY: "$\{{ secrets.KEY }}" }`;
const ruleset = (include, type) => ({
  name: 'Ours',
  enforcement: 'active',
  conditions: { ref_name: { include: [include], exclude: [] } },
  rules: [{ type }],
});

test('a provisioned repository is ready, and looking at it writes nothing', async () => {
  const made = await ready({ files: { [TEST]: workflow('pull_request') } });
  const before = made.github.requests().length;
  const report = await made.doctor();
  expect([having('fail', report), having('skip', report)]).toEqual([[], []]);
  expect(report).toMatchObject({ ready: true, paused: null, commit: made.repo.tip('main') });
  expect(having('pass', report).join('\n')).toMatch(
    /roadmap.yml`: the roadmap[\s\S]*trusts acme\/app[\s\S]*allowed and priced/,
  );
  const requests = made.github.requests().slice(before);
  expect(
    requests.filter(({ method, requestBody }) => method !== 'GET' && !requestBody?.query?.startsWith('query')),
  ).toEqual([]);
  expect(requests.length).toBeLessThanOrEqual(20);
});

const listFailures = async ({ doctor }) => having('fail', await doctor());
const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

test('a broken policy or variable is the only finding, since the others depend on it', async () => {
  const made = await world({ variables: { PUBLIC_AGENT_LEVEL: 'max' } });
  expect(await listFailures(made)).toEqual(matching(/^installation: .*PUBLIC_AGENT_LEVEL/));
  await made.owner.push({ files: { [POLICY]: 'autonomy: { levle: 1 }' } });
  expect(await listFailures(made)).toEqual(matching(/^installation: .*policy.yml:1:13/s));
});

test('finds each fault of the files', async () => {
  const made = await ready();
  const files = {
    'provision.json': '{"lables": []}',
    '.codex/skills/pm/SKILL.md': null,
    '.open-autonomy/review-rubric.yml': 'criteria: 3',
    [POLICY]: 'gh-actions: { runs_on: big }',
  };
  await made.owner.push({ files });
  expect(await listFailures(made)).toEqual(
    matching(
      /^files: provision.json:1:2/,
      /^files: .*the skill of pm, is missing/,
      /^files: .*review-rubric.yml:1:/,
      /^drift: .*not yet in.*upgrade --apply/,
      /^checks: .*ci.commands/,
    ),
  );
  await made.owner.push({ files: { '.open-autonomy/runtime/jobs.mjs': '1' } });
  expect(await listFailures(made)).toContainEqual(expect.stringMatching(/^drift: .*edited by hand: `.*jobs.mjs`/));
  await made.owner.push({ files: { '.github/workflows/pm.yml': null } });
  expect(await listFailures(made)).toContainEqual(expect.stringMatching(/^drift: .*missing: `.*pm.yml`/));
});

test("compares the runtime with the release's own copy, whatever generated.json says", async () => {
  const made = await ready();
  const path = '.open-autonomy/runtime/jobs.mjs';
  const list = JSON.parse(installed()[GENERATED_PATH]);
  list.files.find((file) => file.path === path).sha256 = contentHash('steal()\n');
  await made.owner.push({ files: { [path]: 'steal()\n', [GENERATED_PATH]: JSON.stringify(list) } });
  expect(await listFailures(made)).toEqual(matching(/^runtime: .*not those of release .*jobs.mjs/));
  await made.owner.push({ files: { ...installed(), '.open-autonomy/runtime/node_modules/x/index.js': '' } });
  expect(await listFailures(made)).toEqual(matching(/^runtime: .*node_modules\/x/));
  await made.owner.push({ files: { '.open-autonomy/runtime/DEPENDENCIES.txt': 'yaml 9.9.9 (ISC)\n' } });
  expect(await listFailures(made)).toContainEqual(expect.stringMatching(/^runtime: .*DEPENDENCIES/));
});

test('finds a harness that a variable chooses and the runtime lacks', async () => {
  const made = await ready();
  made.repo.setVariable('PUBLIC_AGENT_HARNESS', 'builtin');
  expect(await listFailures(made)).toEqual(matching(/^runtime: .*lacks files for the `builtin` harness/));
});

test('finds each fault of the settings', async () => {
  const manifest = { required_secrets: ['KEY'], branch_protection: { branch: 'Main', required_checks: ['ci'] } };
  const made = await ready({ manifest, protection: { requiredChecks: ['ci', 'build'] } });
  const { repo, owner } = made;
  repo.setVariable('MODEL_PROXY_URL', null);
  await owner.request('DELETE', '/labels/do-not-merge');
  await owner.request('POST', '/rulesets', ruleset('refs/heads/agent/**', 'pull_request'));
  await owner.request('PUT', '/actions/workflows/autonomy-control.yml/disable');
  Object.assign(repo.settings, { actionsEnabled: false });
  expect(await listFailures(made)).toEqual(
    matching(
      /^variables: .*--proxy-url/,
      /^secrets: .*gh secret set KEY/,
      /^labels: .*: `do-not-merge`\. Run/,
      /^actions: .*turned off/,
      /^protection: `main` requires `build`,/,
      /^protection: .*no branch `Main`/,
      /^branches: .*Exclude `agent\/\*\*`/,
      /^workflows: .*gh workflow enable autonomy-control.yml/,
    ),
  );
});

test('finds a setting that would refuse our pull requests', async () => {
  const made = await ready();
  Object.assign(made.repo.settings, { hasPullRequests: false });
  expect(await listFailures(made)).toEqual(matching(/^settings: .*pull requests/));
});

test("finds each fault of the repository's own workflows, and ci.workflows cannot be accepted", async () => {
  const made = await ready({
    policy: { ci: { workflows: ['test.yml'] }, merge: { after_merge: ['deploy.yml'] } },
    manifest: { accepted_workflows: ['test.yml'] },
    settings: { defaultPermissions: 'write' },
    files: {
      [TEST]: workflow('push', WITH_SECRET),
      '.github/workflows/lint.yml': workflow('pull_request'),
      '.github/workflows/release.yml': workflow('push', WITH_SECRET),
      '.github/workflows/thank.yml': workflow('pull_request_review', WITH_SECRET),
    },
  });
  expect(await listFailures(made)).toEqual(
    matching(
      /^workflows: `test.yml`.*Add `workflow_dispatch:`/,
      /^exposure: `test.yml`.*the secret KEY/,
      /^workflows: `deploy.yml`.*does not exist/,
      /^exposure: `lint.yml`.*sets no `permissions`/,
      /^exposure: `thank.yml`.*the secret KEY.*accepted_workflows/,
    ),
  );
});

test('finds each fault of the proxy', async () => {
  const made = await ready({
    proxy: { MODEL_PROXY_TRUST: 'other@999', ENFORCE_ACCOUNT_BALANCE: 'true' },
    variables: { PUBLIC_AGENT_PM_MODEL: 'claude-new-1' },
  });
  expect(await listFailures(made)).toEqual(
    matching(/^proxy: .*Add acme@\d+\/app@\d+:main to/, /^proxy: .*proxy fund acme\/app/, /^proxy: .*claude-new-1/),
  );
  made.repo.setVariable('MODEL_PROXY_URL', `${made.proxy.url}/elsewhere`);
  expect(await listFailures(made)).toEqual(matching(/^proxy: .*See that the proxy is running/));
});

test('choices of the maintainer are no faults', async () => {
  const made = await ready({
    policy: { ci: { commands: ['make'], required_checks: ['ci', 'coverage'] } },
    manifest: { accepted_workflows: ['test.yml'] },
    files: { [TEST]: workflow('pull_request', WITH_SECRET), '.codex/skills/pm/SKILL.md': 'Ours', 'AGENTS.md': null },
    protection: { requiredChecks: ['coverage'], requiredApprovals: 1 },
    variables: { PUBLIC_AGENT_REPO_PAUSED: 'true' },
  });
  await made.owner.request('PUT', '/actions/workflows/mentor.yml/disable');
  const report = await made.doctor();
  expect(having('fail', report)).toEqual([]);
  expect(report.paused).toContain('PUBLIC_AGENT_REPO_PAUSED');
});

test('what a token may not read is "could not check", and what an outage hides fails', async () => {
  const made = await ready({ files: { [TEST]: workflow('pull_request') }, protection: { requiredChecks: ['ci'] } });
  made.repo.settings.actionsCanCreatePulls = false;
  const report = await made.doctor(made.accessWith(made.repo.jobToken(JOB_SCOPES)));
  expect(having('fail', report)).toEqual([]);
  expect(having('skip', report).map((text) => /^(.*?): Could not check/.exec(text)?.[1])).toEqual([
    'variables',
    'actions',
    'pull-requests',
    'protection',
    'exposure',
    'builders',
    'proxy',
  ]);

  made.github.failRequests({ path: '/labels', times: Infinity });
  const failures = (await made.doctor()).findings.filter(({ status }) => status === 'fail');
  expect(failures.map(({ check, transient }) => [check, transient])).toEqual([
    ['labels', true],
    ['pull-requests', undefined],
  ]);
});

test("the proxy's admin token goes only to the address that it was set for", async () => {
  const made = await ready();
  const report = await made.doctor({ proxyLogin: { url: made.github.url, adminToken: ADMIN_TOKEN } });
  expect(having('skip', report)).toEqual([expect.stringContaining("Could not check the proxy's trust")]);
});

describe('the log', () => {
  const toPath = (seq) => `agent-sessions/issue-1/decisions/${seq}-ci.json`;
  async function logged() {
    const made = await ready();
    const log = gitLogStore({ remote: made.remote, folder: scratch() });
    const write = async (files) =>
      (await log.commit(await log.snapshot(), new Map(Object.entries(files)), 'Record')).head;
    const record = (seq) =>
      seal(
        { kind: 'ci/failed', issue: 1, reason: 'Red' },
        { seq, runId: '1', actor: 'x', now: 'now', version: '1', profile: 'p', secrets: [] },
      );
    const append = (seq) =>
      write({ [toPath(seq)]: JSON.stringify(record(seq)), 'index.json': JSON.stringify({ seq }) });
    const merge = (head) => made.owner.push({ files: { 'a.txt': head }, message: `Change\n\nDecision-Log: ${head}` });
    return { ...made, write, record, append, merge };
  }

  test('a rewrite is noticed also after later merges, until it is accepted', async () => {
    const { doctor, append, merge, repo, owner, admin } = await logged();
    const first = await append(1);
    const orphan = await merge(await append(2));
    expect(having('pass', await doctor())).toContainEqual(expect.stringContaining('Records: 2, all intact'));

    const [{ id }] = (await admin.octokit.rest.repos.getRepoRulesets(admin.repo)).data;
    await owner.request('DELETE', `/rulesets/${id}`);
    await owner.request('PATCH', '/git/refs/heads/agent-sessions', { sha: first, force: true });
    await merge(await append(2));
    expect(having('fail', await doctor())).toEqual([
      expect.stringMatching(`^log: .*rewritten.*AUTONOMY_LOG_ACCEPTED --body ${orphan}`),
    ]);
    repo.setVariable('AUTONOMY_LOG_ACCEPTED', orphan);
    expect(having('fail', await doctor())).toEqual([]);
  });

  test('an edited record is noticed, and so is one that is no record', async () => {
    const { doctor, append, write, record } = await logged();
    await append(1);
    await append(2);
    await write({ [toPath(1)]: JSON.stringify({ ...record(1), decision: 'passed' }), [toPath(2)]: '{' });
    expect(having('fail', await doctor())).toEqual([
      expect.stringMatching(/Record 1 .* was edited.*should hold 2 records/),
    ]);
  });
});

describe('the issue of a failed preflight', () => {
  const fault = (message, more = {}) => ({ check: 'labels', status: 'fail', message, fix: 'Run it.', ...more });
  async function publisher() {
    const { accessWith, repo, owner } = await world();
    const host = githubHost({ ...accessWith(repo.jobToken(JOB_SCOPES)), defaultBranch: 'main' });
    const publish = async (...findings) => {
      await publishPreflight(host, toReport('acme/app', findings), 'https://example.com/run');
      return repo.snapshot().issues.map(({ state, labels }) => [state, ...labels].join(' '));
    };
    return { publish, owner, repo };
  }
  const PAUSING = 'open agent-repo-paused';

  test('pauses until a run passes, and an outage changes nothing', async () => {
    const { publish } = await publisher();
    const outage = fault('Down', { transient: true });
    expect(await publish(outage)).toEqual([]);
    expect(await publish(fault('One'))).toEqual([PAUSING]);
    expect(await publish(outage)).toEqual([PAUSING]);
    expect(await publish()).toEqual(['closed']);
  });

  test("a maintainer's override holds for those faults and no others", async () => {
    const { publish, owner, repo } = await publisher();
    await publish(fault('One'));
    await owner.unlabel(1, 'agent-repo-paused');
    expect(await publish(fault('One'))).toEqual(['open']);
    expect(await publish(fault('Two'))).toEqual([PAUSING]);
    expect(repo.snapshot().issues[0].body).toContain('Two');
  });

  test("one that was closed by hand is replaced, and a person's pause is left alone", async () => {
    const { publish, owner } = await publisher();
    await publish(fault('One'));
    await owner.close(1);
    await owner.openIssue({ title: 'Stop', body: '<!-- open-autonomy:preflight:x -->', labels: ['agent-repo-paused'] });
    expect(await publish(fault('One'))).toEqual(['closed', PAUSING, PAUSING]);
    expect(await publish()).toEqual(['closed', PAUSING, 'closed']);
  });

  test('quoted text pings nobody, and commands stay fit to paste', () => {
    const markdown = reportAsMarkdown(toReport('acme/app', [fault('Ask @everyone', { fix: 'Run `x @y`.' })]));
    expect(markdown).not.toContain('@everyone');
    expect(markdown).toContain('`x @y`');
  });
});
