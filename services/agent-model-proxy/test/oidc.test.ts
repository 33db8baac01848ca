import { generateKeyPair, UnsecuredJWT } from 'jose';
import { expect, test } from 'vitest';
import { CLAUDE, sqlite, startWorld } from './support/world.ts';

const NOON = Date.parse('2026-12-10T12:00:00Z') / 1000;
const elsewhere = 'other/tools/.github/workflows/shared.yml@refs/heads/main';

test.each([
  ['another issuer', { iss: 'https://example.com' }, 401, '"iss"'],
  ['another audience', { aud: 'sts.amazonaws.com' }, 401, 'MODEL_PROXY_OIDC_AUDIENCE'],
  ['an expired token', { exp: NOON - 31 }, 401, '"exp"'],
  ['no expiry', { exp: undefined }, 401, '`exp`'],
  ['a token from the future', { nbf: NOON + 31 }, 401, '"nbf"'],
  ['no id to tell a replay by', { jti: undefined }, 401, 'jti'],
  ['the same name with another id', { repository_id: '23' }, 403, 'acme@11/app@23'],
  ['a repository that changed hands', { repository_owner_id: '12' }, 403, 'MODEL_PROXY_TRUST'],
  ['another branch', { ref: 'refs/heads/agent/issue-7' }, 403, 'only on main'],
  ['a tag named like the branch', { ref: 'refs/tags/main' }, 403, 'only on main'],
  ['a pull request', { ref: 'refs/pull/7/merge', event_name: 'pull_request' }, 403, 'only on main'],
  ['pull_request_target', { event_name: 'pull_request_target' }, 403, 'pull_request_target'],
  ['workflow_run', { event_name: 'workflow_run' }, 403, 'workflow_run'],
  ["another repository's workflow", { workflow_ref: elsewhere }, 403, elsewhere],
  ['a reusable workflow from elsewhere', { job_workflow_ref: elsewhere }, 403, elsewhere],
])('refuses %s', async (_name, claims, status, cause) => {
  const { open, admin } = await startWorld();
  const reply = await open(claims);
  expect([reply.status, reply.json.error.message]).toEqual([status, expect.stringContaining(cause)]);
  expect(await admin.runs()).toEqual([]);
});

test('refuses a token that the issuer did not sign', async () => {
  const { open, issuer } = await startWorld();
  const claims = JSON.parse(Buffer.from((await issuer.token()).split('.')[1], 'base64url'));
  const forged = await issuer.token({}, (await generateKeyPair('RS256')).privateKey);
  for (const token of [forged, new UnsecuredJWT(claims).encode(), 'nonsense', '']) {
    expect(await open(token)).toMatchObject({ status: 401, json: { error: { code: 'oidc_invalid' } } });
  }
});

test('goes by ids, so either form of subject and a new name are accepted, and keys are fetched once', async () => {
  const { open, issuer } = await startWorld();
  for (const claims of [
    { sub: 'repo:acme@11/app@22:ref:refs/heads/main' },
    { sub: 'repo:acme/app:ref:refs/heads/main' },
    { repository: 'Acme/Renamed' },
  ]) {
    expect((await open(claims)).status).toBe(200);
  }
  expect(issuer.requests).toBe(2);
});

test.each([
  ['', {}, 403],
  ['acme@11', { repository: 'acme/new', repository_id: '99' }, 200],
  ['acme@11', { repository_owner_id: '12' }, 403],
  ['acme@11, acme@11/app@22:trunk', { ref: 'refs/heads/trunk' }, 200],
  ['acme@11, acme@11/app@22:trunk', {}, 403],
])('with the trust list "%s", %j gets %i', async (MODEL_PROXY_TRUST, claims, status) => {
  const { open } = await startWorld(sqlite, { MODEL_PROXY_TRUST });
  expect((await open(claims)).status).toBe(status);
});

test('the operator can name the workflows', async () => {
  const { open } = await startWorld(sqlite, { MODEL_PROXY_WORKFLOWS: 'reviewer.yml' });
  expect((await open()).json.error.message).toContain('developer.yml');
  expect((await open({ workflow_ref: 'acme/app/.github/workflows/reviewer.yml@refs/heads/main' })).status).toBe(200);
});

test('keys that cannot be read admit nobody, until they can', async () => {
  const { open, issuer } = await startWorld();
  issuer.down = true;
  expect(await open()).toMatchObject({ status: 503, json: { error: { code: 'issuer_unavailable' } } });
  issuer.down = false;
  expect((await open()).status).toBe(200);
});

test('preflight names what would fail, and tells a stranger only of trust', async () => {
  const { asWorkflow } = await startWorld(sqlite, { ENFORCE_ACCOUNT_BALANCE: 'true' });
  const verdicts = async (claims) =>
    (await asWorkflow('preflight', { models: [CLAUDE, 'acme/new-1'] }, claims)).json.checks.map(
      ({ name, ok }) => `${name} ${ok}`,
    );
  expect(await verdicts({})).toEqual(['trust true', 'funding false', `model:${CLAUDE} true`, 'model:acme/new-1 false']);
  expect(await verdicts({ repository_id: '99' })).toEqual(['trust false']);
});

test("only the operator's token opens the admin routes and the metrics", async () => {
  const { url, mint, startInstance } = await startWorld(sqlite, { MODEL_PROXY_METRICS_TOKEN: 'metrics' });
  const toStatus = async (address, token) => (await fetch(address, { headers: { 'x-admin-token': token } })).status;
  const { token } = await mint();
  for (const wrong of ['', 'metrics', token]) expect(await toStatus(`${url}/admin/runs`, wrong)).toBe(401);
  expect(await toStatus(`${url}/metrics`, token)).toBe(401);
  expect(await toStatus(`${url}/healthz`, '')).toBe(200);
  const locked = await startInstance({ MODEL_PROXY_ADMIN_TOKEN: '', DATABASE_URL: await sqlite() });
  expect(await toStatus(`${locked.url}/admin/runs`, '')).toBe(401);
});
