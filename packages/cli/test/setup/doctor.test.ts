import { execFileSync } from 'node:child_process';
import { seal } from '@open-autonomy/gates';
import { githubHost, publishPreflight, reportAsMarkdown, reportOf } from '@open-autonomy/host-github';
import { gitLogStore } from '@open-autonomy/runtime';
import { describe, expect, test } from 'vitest';
import { ADMIN_TOKEN, having, JOB_SCOPES, policyText, ready, scratch, world } from './fixture.ts';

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
  expect(requests.filter(({ method }) => method !== 'GET')).toEqual([]);
  expect(requests.length).toBeLessThanOrEqual(20);
});

const push =
  (files) =>
  ({ owner }) =>
    owner.push({ files });

test.each([
  ['a broken policy', {}, push({ [POLICY]: 'autonomy: { levle: 1 }' }), /^installation: [\s\S]*policy.yml:1:13/],
  [
    'a bad variable',
    {},
    ({ repo }) => repo.setVariable('PUBLIC_AGENT_LEVEL', 'max'),
    /^installation: .*PUBLIC_AGENT_LEVEL/,
  ],
  ['a missing skill', {}, push({ '.codex/skills/pm/SKILL.md': null }), /^files: .*the skill of pm, is missing/],
  [
    'a broken rubric',
    {},
    push({ '.open-autonomy/review-rubric.yml': 'criteria: 3' }),
    /^files: .*review-rubric.yml:1:/,
  ],
  ['a broken provision.json', {}, push({ 'provision.json': '{"lables": []}' }), /^files: provision.json:1:2/],
  [
    'an edited runtime',
    {},
    push({ '.open-autonomy/runtime/index.mjs': '1' }),
    /^drift: .*edited by hand: `.open-autonomy\/runtime\/index.mjs`/,
  ],
  [
    'a deleted workflow',
    {},
    push({ '.github/workflows/pm.yml': null }),
    /^drift: .*missing: `.github\/workflows\/pm.yml`/,
  ],
  [
    'an uncompiled policy',
    {},
    push({ [POLICY]: policyText({ 'gh-actions': { runs_on: 'big' } }) }),
    /^drift: .*not yet in.*upgrade --apply/,
  ],
  ['no tests', {}, push({ [POLICY]: '' }), /^checks: .*ci.commands/],
  ['no proxy', {}, ({ repo }) => repo.setVariable('MODEL_PROXY_URL', null), /^variables: .*--proxy-url/],
  ['a missing secret', { manifest: { required_secrets: ['KEY'] } }, () => {}, /^secrets: .*gh secret set KEY/],
  [
    'a deleted label',
    {},
    ({ owner }) => owner.request('DELETE', '/labels/do-not-merge'),
    /^labels: .*`do-not-merge`\. Run/,
  ],
  [
    'no squash merges',
    {},
    ({ repo }) => Object.assign(repo.settings, { allowSquashMerge: false }),
    /^settings: .*squash/,
  ],
  ['no Actions', {}, ({ repo }) => Object.assign(repo.settings, { actionsEnabled: false }), /^actions: .*turned off/],
  [
    'an unknown check',
    { protection: { requiredChecks: ['ci', 'build'] } },
    () => {},
    /^protection: `main` requires `build`,/,
  ],
  [
    'a mistyped branch',
    { manifest: { branch_protection: { branch: 'Main', required_checks: ['ci'] } } },
    () => {},
    /^protection: .*no branch `Main`/,
  ],
  [
    'a rule on all branches',
    {},
    ({ owner }) => owner.request('POST', '/rulesets', ruleset('refs/heads/agent/**', 'pull_request')),
    /^branches: .*Exclude `agent\/\*\*`/,
  ],
  [
    'a disabled sweep',
    {},
    ({ owner }) => owner.request('PUT', '/actions/workflows/autonomy-control.yml/disable'),
    /^workflows: .*gh workflow enable autonomy-control.yml/,
  ],
  [
    'an absent workflow',
    { policy: { merge: { after_merge: ['deploy.yml'] } } },
    () => {},
    /^workflows: `deploy.yml`.*does not exist/,
  ],
  [
    'CI without a dispatch',
    { policy: { ci: { workflows: ['test.yml'] } }, files: { [TEST]: workflow('push', 'permissions: {}') } },
    () => {},
    /^workflows: .*Add `workflow_dispatch:`/,
  ],
  [
    'CI with a secret',
    {
      policy: { ci: { workflows: ['test.yml'] } },
      manifest: { accepted_workflows: ['test.yml'] },
      files: { [TEST]: workflow('workflow_dispatch', WITH_SECRET) },
    },
    () => {},
    /^exposure: .*the secret KEY/,
  ],
  [
    'a review that runs with a secret',
    { files: { [TEST]: workflow('pull_request_review', WITH_SECRET) } },
    () => {},
    /^exposure: .*the secret KEY.*accepted_workflows/,
  ],
  [
    'a default token that can write',
    { files: { [TEST]: workflow('pull_request') }, settings: { defaultPermissions: 'write' } },
    () => {},
    /^exposure: .*sets no `permissions`/,
  ],
  [
    'a proxy that trusts another',
    { proxy: { MODEL_PROXY_TRUST: 'other@999' } },
    () => {},
    /^proxy: .*Add acme@\d+\/app@\d+:main to/,
  ],
  ['no funds', { proxy: { ENFORCE_ACCOUNT_BALANCE: 'true' } }, () => {}, /^proxy: .*proxy fund acme\/app/],
  [
    'a model without a price',
    {},
    ({ repo }) => repo.setVariable('PUBLIC_AGENT_PM_MODEL', 'claude-new-1'),
    /^proxy: .*claude-new-1/,
  ],
  [
    'an address that is no proxy',
    {},
    ({ repo, github }) => repo.setVariable('MODEL_PROXY_URL', github.url),
    /^proxy: .*not as the model proxy would/,
  ],
])('finds %s, and nothing else', async (_name, options, spoil, finding) => {
  const made = await ready(options);
  await spoil(made);
  const report = await made.doctor();
  expect(having('fail', report)).toEqual([expect.stringMatching(finding)]);
  expect(report.ready).toBe(false);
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
  expect(made.github.requests().filter(({ path }) => path.includes('/admin'))).toEqual([]);
});

describe('the log', () => {
  const pathOf = (seq) => `agent-sessions/issue-1/decisions/${seq}-ci.json`;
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
      write({ [pathOf(seq)]: JSON.stringify(record(seq)), 'index.json': JSON.stringify({ seq }) });
    const merge = (head) => made.owner.push({ files: { 'a.txt': head }, message: `Change\n\nDecision-Log: ${head}` });
    return { ...made, write, record, append, merge };
  }

  test('a rewrite is noticed also after later merges, until it is accepted', async () => {
    const { doctor, append, merge, repo } = await logged();
    const first = await append(1);
    const orphan = await merge(await append(2));
    expect(having('pass', await doctor())).toContainEqual(expect.stringContaining('Records: 2, all intact'));

    execFileSync('git', ['update-ref', 'refs/heads/agent-sessions', first], { cwd: repo.gitDir });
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
    await write({ [pathOf(1)]: JSON.stringify({ ...record(1), decision: 'passed' }), [pathOf(2)]: '{' });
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
      await publishPreflight(host, reportOf('acme/app', findings), 'https://example.com/run');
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
    const markdown = reportAsMarkdown(reportOf('acme/app', [fault('Ask @everyone', { fix: 'Run `x @y`.' })]));
    expect(markdown).not.toContain('@everyone');
    expect(markdown).toContain('`x @y`');
  });
});
