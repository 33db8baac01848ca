import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { readProvisionFile } from '@open-autonomy/host-github';
import { openRuntime } from '@open-autonomy/install/package-files';
import { describe, expect, onTestFinished, test } from 'vitest';
import { planProvision } from '../src/provision/provision.ts';
import { having, installed, ready, scratch, world } from './fixture.ts';

const MANIFEST = {
  $comment: 'For the testbed',
  description: 'A testbed',
  private: true,
  required_secrets: ['DEPLOY_KEY'],
  variables: [
    { name: 'PUBLIC_AGENT_PM_LIMIT', value: '8' },
    { name: 'PUBLIC_AGENT_REPO_PAUSED', value: 'false' },
  ],
  labels: [{ name: 'spam', color: '000000', description: 'Abuse' }],
  branch_protection: { branch: 'main', required_checks: ['ci', 'agent-review'] },
};

const subjects = (changes) => changes.map(({ subject }) => subject);
const get = async ({ admin }, path) => (await admin.octokit.request(`GET /repos/acme/app${path}`)).data;
const writesOf = ({ github }) =>
  github.requests().filter(({ method, requestBody }) => method !== 'GET' && !requestBody?.query?.startsWith('query'));

test('a plan changes nothing, applying it sets the repository up, and a second run has nothing to do', async () => {
  const made = await world({ manifest: MANIFEST });
  const plan = await planProvision(made.admin, made.request);
  expect(writesOf(made)).toEqual([]);
  const result = await made.provision();
  expect(result.applied).toEqual(plan.changes);
  expect(result.manual).toEqual(['Set the secret DEPLOY_KEY: `gh secret set DEPLOY_KEY --repo acme/app`.']);

  expect(made.repo.snapshot()).toMatchObject({
    variables: { MODEL_PROXY_URL: made.proxy.url, PUBLIC_AGENT_PM_LIMIT: '8' },
    labels: expect.arrayContaining(['ready', 'do-not-merge', 'agent-repo-paused', 'priority:high']),
  });
  expect(made.repo.settings).toMatchObject({ actionsCanCreatePulls: true, defaultPermissions: 'read' });
  expect(await get(made, '')).toMatchObject({ description: 'A testbed', private: false });

  const writes = writesOf(made).length;
  expect((await made.provision()).applied).toEqual([]);
  expect(writesOf(made)).toHaveLength(writes);
});

test('the rules bind writers, let an admin push an upgrade, and keep the log from everyone', async () => {
  const { repo, owner } = await ready({ manifest: MANIFEST });
  await expect(repo.as('writer').push({ files: { 'a.txt': 'a' } })).rejects.toThrow();
  await owner.push({ files: { 'a.txt': 'a' } });
  await owner.push({ branch: 'agent-sessions', files: { 'index.json': '{}' } });
  await expect(owner.deleteBranch('agent-sessions')).rejects.toThrow();
});

test('settings that are not ours are kept', async () => {
  const made = await world({
    manifest: MANIFEST,
    variables: { OTHER: 'kept', PUBLIC_AGENT_PM_LIMIT: '3' },
    settings: { defaultPermissions: 'write' },
    protection: { requiredChecks: ['build'], requiredApprovals: 2 },
  });
  await made.owner.request('POST', '/labels', { name: 'Ready', color: '123456' });
  await made.owner.request('POST', '/labels', { name: 'SPAM', color: '123456' });
  const protection = await get(made, '/branches/main/protection');
  await made.provision();
  expect(await get(made, '/branches/main/protection')).toEqual(protection);
  expect(await get(made, '/labels/ready')).toMatchObject({ name: 'Ready', color: '123456' });
  expect(await get(made, '/labels/spam')).toMatchObject({ name: 'SPAM', color: '000000', description: 'Abuse' });
  expect(made.repo.snapshot().variables).toMatchObject({ OTHER: 'kept', PUBLIC_AGENT_PM_LIMIT: '8' });
  expect(made.repo.settings.defaultPermissions).toBe('write');
});

test('our ruleset is repaired, with the rule that a maintainer added to it', async () => {
  const made = await ready({ manifest: MANIFEST });
  const { id } = (await get(made, '/rulesets')).find(({ name }) => name === 'open-autonomy checks');
  await made.owner.request('PUT', `/rulesets/${id}`, { enforcement: 'disabled', rules: [{ type: 'deletion' }] });
  expect((await made.provision()).applied).toMatchObject([
    { action: 'update', subject: 'ruleset "open-autonomy checks"' },
  ]);
  expect((await get(made, '/rules/branches/main')).map(({ type }) => type)).toEqual([
    'deletion',
    'required_status_checks',
  ]);
});

test('checks are required only when asked for, and not a second time', async () => {
  const made = await ready();
  expect(await get(made, '/rules/branches/main')).toEqual([]);
  made.repo.protect('main', { requiredChecks: ['CI', 'agent-review'] });
  expect((await made.provision({ protect: true })).applied).toEqual([]);
  made.repo.protect('main', null);
  expect(subjects((await made.provision({ protect: true })).applied)).toEqual(['ruleset "open-autonomy checks"']);
});

test('an emergency stop outlasts provisioning', async () => {
  const made = await world({ manifest: MANIFEST, variables: { PUBLIC_AGENT_REPO_PAUSED: 'true' } });
  expect((await made.provision()).notes).toContainEqual(expect.stringContaining('emergency stop'));
  expect(made.repo.snapshot().variables.PUBLIC_AGENT_REPO_PAUSED).toBe('true');
});

test('a plan without branch protection gets the rest, and is ready', async () => {
  const made = await world({
    manifest: { branch_protection: MANIFEST.branch_protection },
    private: true,
    settings: { plan: 'free' },
  });
  expect(await made.provision()).toMatchObject({
    failed: [],
    notes: [expect.stringContaining('has no branch protection')],
  });
  expect(having('fail', await made.doctor())).toEqual([]);
});

test('native merging, egress and a secrets environment get what they need', async () => {
  const policy = {
    merge: { mode: 'native' },
    human: { surfaces: ['slack'] },
    sandbox: { allow_hosts: ['example.com'] },
    'gh-actions': { secrets_environment: 'autonomy' },
  };
  const made = await world({ policy, defaultBranch: 'trunk' });
  const checks = having('fail', await made.doctor()).map((text) => text.split(':')[0]);
  expect(checks).toEqual(expect.arrayContaining(['environment', 'settings', 'protection', 'secrets']));
  expect((await made.provision()).manual).toEqual([
    expect.stringContaining('AUTONOMY_SLACK_WEBHOOK_URL --repo acme/app --env "autonomy"'),
  ]);
  made.repo.setSecret('AUTONOMY_SLACK_WEBHOOK_URL', 'made-up');
  expect(having('fail', await made.doctor())).toEqual([]);
  expect((await made.provision()).applied).toEqual([]);
});

test('a login that is no admin makes the changes that it may, and learns of the others', async () => {
  const made = await world();
  const { applied, failed, manual } = await made.provision({}, made.accessWith(made.github.token('writer')));
  expect(subjects(applied)).toContain('label ready');
  expect(failed).toContainEqual({
    change: expect.objectContaining({ subject: 'ruleset "open-autonomy log"' }),
    reason: expect.stringContaining("an admin's login"),
  });
  expect(manual).toEqual([expect.stringContaining('Allow GitHub Actions to create')]);
});

test('a second run finishes what an outage cut short', async () => {
  const made = await world();
  made.github.failRequests({ method: 'POST', path: '/labels', skip: 3, status: 502, when: 'after' });
  await expect(made.provision()).rejects.toThrow('502');
  expect((await made.provision()).failed).toEqual([]);
  expect((await made.doctor()).ready).toBe(true);
});

describe('the command', () => {
  function clone(files) {
    const dir = scratch();
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(dir, path)), { recursive: true });
      writeFileSync(join(dir, path), content);
    }
    return dir;
  }

  test('takes a repository from not ready to ready', async () => {
    const made = await world({ runtime: openRuntime() });
    const run = (...args) => made.cli([...args, '--repo', 'acme/app']);
    expect(await run('doctor')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/FAIL +labels[\s\S]*Not ready.*\n$/),
    });
    expect(await run('provision', '--dry-run')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('+ label ready'),
    });
    expect(writesOf(made)).toEqual([]);
    const { stdout, stderr } = await run('provision', '--no-trial', '--proxy-url', `${made.proxy.url}/v1/`, '--json');
    expect([JSON.parse(stdout).failed, stderr]).toEqual([[], expect.stringContaining('Plan for acme/app')]);
    expect(await run('doctor')).toMatchObject({ code: 0, stdout: expect.stringMatching(/\nReady.*\n$/) });
  });

  test.each(['acme/new', 'owner/new'])('creates %s from a folder', async (name) => {
    const made = await world();
    const dir = clone({ ...installed(), 'provision.json': JSON.stringify(MANIFEST) });
    expect(await made.cli(['provision', '--repo', name], dir)).toMatchObject({ code: 0, stderr: '' });
    const created = made.github.repository(name);
    expect(created.settings.actionsCanCreatePulls).toBe(true);
    expect((await made.cli(['provision', '--repo', name], dir)).stdout).toContain('needs no change');
    expect((await made.cli(['doctor', '--repo', name], dir)).stdout).toContain('push it to that branch');
  });

  test.each([
    [['--proxy-url', 'proxy.example.com'], {}, 'MODEL_PROXY_URL cannot be'],
    [[], { variables: [{ name: 'PUBLIC_AGENT_PM_LIMIT', value: 'many' }] }, 'whole number'],
    [[], { lables: [] }, 'provision.json:1:2: error: unknown key'],
    [['--file', 'absent.json'], {}, 'no file absent.json'],
    [['--repo', 'writer/new'], {}, 'neither owner nor an organization'],
  ])('refuses %j with %j, and changes nothing', async (args, manifest, message) => {
    const made = await world();
    const { code, stderr } = await made.cli(
      ['provision', '--no-trial', '--repo', 'acme/app', ...args],
      clone(installed({}, manifest)),
    );
    expect([code, stderr, writesOf(made)]).toEqual([1, expect.stringContaining(message), []]);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});

describe('provision.json', () => {
  const read = (text) => readProvisionFile('provision.json', typeof text === 'string' ? text : JSON.stringify(text));

  test('is the same as people save and type it', () => {
    const typed = {
      ...MANIFEST,
      required_secrets: ['deploy_key'],
      variables: [
        { name: 'public_agent_pm_limit ', value: 8 },
        { name: 'PUBLIC_AGENT_REPO_PAUSED', value: false },
      ],
      labels: [{ name: ' spam', color: '#000000', description: 'Abuse' }],
    };
    expect(read(`\ufeff${JSON.stringify(typed, null, '\t').replaceAll('\n', '\r\n')}`)).toEqual(read(MANIFEST));
  });

  test.each([
    [{ labels: [{ name: 'a' }, { name: 'A' }] }, 'twice'],
    [{ labels: [{ name: 'a', color: 'red' }] }, 'six hexadecimal digits'],
    [{ variables: [{ name: 'GITHUB_X', value: '1' }] }, 'GITHUB_'],
    [{ variables: [{ name: 'A', value: ' ' }] }, 'blank'],
    [{ private: 'no' }, 'true or false'],
    [{ schema: 'open-autonomy.provision.v2' }, 'provision.v1'],
  ])('refuses %j', (manifest, message) => {
    expect(() => read(manifest)).toThrow(message);
  });
});

test('in key mode, one command stores the key without showing it, and ends with doctor', async () => {
  const made = await world({ policy: { 'gh-actions': { model_access: 'key' } }, runtime: openRuntime() });
  expect(having('fail', await made.doctor())).toContainEqual(expect.stringContaining('ANTHROPIC_API_KEY is not set'));
  const provision = (key, ...flags) =>
    made.cli(['provision', '--no-trial', '--repo', 'acme/app', ...flags], scratch(), { ANTHROPIC_API_KEY: key });

  const { code, stdout, stderr } = await provision('made-up-key');
  expect(stdout).toMatch(/secret ANTHROPIC_API_KEY.*Ready: /s);
  expect(stdout + stderr).not.toMatch(/made-up-key|MODEL_PROXY_URL/);
  expect(code).toBe(0);

  const stores = () =>
    writesOf(made)
      .filter(({ path }) => path.endsWith('/secrets/ANTHROPIC_API_KEY'))
      .map(({ status }) => status);
  await provision('another');
  expect(stores()).toEqual([201]);
  await provision('another', '--new-key');
  expect(stores()).toEqual([201, 204]);
});

test('a key is tried before it is stored, and its workspace goes with it', async () => {
  const server = createServer(({ headers }, response) => {
    const message = headers['x-api-key'] === 'good' ? 'anthropic-workspace-id is required' : 'invalid x-api-key';
    const status = headers['x-api-key'] !== 'good' ? 401 : headers['anthropic-workspace-id'] ? 200 : 400;
    response.writeHead(status).end(JSON.stringify({ error: { message } }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const variables = { ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}` };
  const policy = { 'gh-actions': { model_access: 'key' }, ci: { commands: [] } };
  const made = await world({ policy, variables, runtime: openRuntime() });
  const provision = (env) => made.cli(['provision', '--repo', 'acme/app'], scratch(), env);

  expect((await provision({ ANTHROPIC_API_KEY: 'bad' })).stderr).toContain('refuses the key');
  expect((await provision({ ANTHROPIC_API_KEY: 'good' })).stderr).toContain('ANTHROPIC_WORKSPACE_ID');
  expect(writesOf(made)).toEqual([]);
  await provision({ ANTHROPIC_API_KEY: 'good', ANTHROPIC_WORKSPACE_ID: 'wrkspc_1' });
  expect(made.repo.snapshot().variables.ANTHROPIC_WORKSPACE_ID).toBe('wrkspc_1');
  expect(having('pass', await made.doctor())).toContainEqual(expect.stringContaining('ANTHROPIC_API_KEY is set'));
});

test("with identity, it prints a rule for this repository's id and branch, and stores the identifiers", async () => {
  const policy = { 'gh-actions': { model_access: 'identity' }, model: { name: 'bedrock/claude-sonnet-5-5' } };
  const made = await world({ policy, runtime: openRuntime() });
  const provision = (env) => made.cli(['provision', '--no-trial', '--repo', 'acme/app'], scratch(), env);
  const first = await provision({});
  expect(first.code).toBe(1);
  expect(first.stdout).toContain(`:repository_id": "${(await get(made, '')).id}"`);
  expect(first.stdout).toMatch(/:ref": "refs\/heads\/main".*with BEDROCK_ROLE_ARN, BEDROCK_REGION set/s);

  const given = { BEDROCK_ROLE_ARN: 'arn:aws:iam::000000000000:role/agents', BEDROCK_REGION: 'eu-west-1' };
  expect((await provision({ ...given, BEDROCK_REGION: 'Ireland' })).stderr).toContain(
    'BEDROCK_REGION has the wrong form',
  );
  expect((await provision(given)).code).toBe(0);
  expect(made.repo.snapshot().variables).toMatchObject(given);
  expect(writesOf(made).filter(({ path }) => path.includes('/secrets'))).toEqual([]);
});
