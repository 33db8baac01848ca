import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startGuard } from '../src/guard.ts';
import { Catalog, readSettings } from '../src/index.ts';
import { startProvider } from './support/provider.ts';
import { HI, post, startWorld } from './support/world.ts';

const MINUTE = 60_000;
const MODEL = 'claude-sonnet-5-5';
const IDENTIFIERS = {
  ANTHROPIC_FEDERATION_RULE_ID: 'fdrl_1',
  ANTHROPIC_ORGANIZATION_ID: '00000000-0000-4000-8000-000000000001',
  ANTHROPIC_SERVICE_ACCOUNT_ID: 'svac_1',
};

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

async function startExchange() {
  const exchange = { url: '', bodies: [], status: 200 };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const token = { access_token: `short-lived-${exchange.bodies.push(body)}`, expires_in: 600 };
    response.writeHead(exchange.status, { 'content-type': 'application/json' });
    response.end(exchange.status === 200 ? JSON.stringify(token) : `No: ${body}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  exchange.url = `http://127.0.0.1:${server.address().port}`;
  return exchange;
}

async function prepare(maxUsdCents = 100) {
  vi.useFakeTimers({ toFake: ['Date'] });
  const [provider, exchange] = await Promise.all([startProvider(), startExchange()]);
  onTestFinished(provider.close);
  const jwts = [];
  const identity = {
    async idToken(aud) {
      const claims = { aud, sub: 'repo:acme/app:ref:refs/heads/main', jti: jwts.length };
      jwts.push(`e30.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.signature`);
      return jwts.at(-1);
    },
    onSecret: vi.fn(),
  };
  const env = { ...IDENTIFIERS, ANTHROPIC_BASE_URL: provider.url, ANTHROPIC_TOKEN_URL: exchange.url };
  async function start(more = {}) {
    const terms = { model: { name: MODEL }, maxUsdCents, maxRequests: 1000, lifetimeMinutes: 80 };
    const guard = await startGuard(terms, { ...env, ...more }, { identity });
    onTestFinished(async () => void (await guard.close()));
    const headers = { 'x-api-key': guard.token, 'anthropic-beta': 'own-beta' };
    const call = (max_tokens = 10) =>
      post(`${guard.baseUrl}/v1/messages`, { model: MODEL, max_tokens, messages: HI }, headers);
    return { call, guard };
  }
  const shown = () => provider.calls.map(({ headers }) => headers.authorization.replace('Bearer short-lived-', ''));
  return { provider, exchange, identity, jwts, start, shown };
}

const pass = (ms) => vi.setSystemTime(Date.now() + ms);

describe("a job's identity", () => {
  test('an hour of calls at once renews in time, once each time, and never with the same GitHub token', async () => {
    const { start, exchange, provider, jwts, shown, identity } = await prepare();
    const { call } = await start();
    for (let minute = 0; minute < 60; minute += 3, pass(3 * MINUTE)) await Promise.all([call(), call(), call()]);
    expect(shown().join('')).toBe([1, 2, 3, 4, 5, 6, 7].map((n) => String(n).repeat(n < 7 ? 9 : 6)).join(''));
    expect(exchange.bodies.map((body) => JSON.parse(body).assertion)).toEqual(jwts);
    expect(provider.calls[0].headers).toMatchObject({ 'anthropic-beta': 'own-beta,oauth-2025-04-20' });
    expect(provider.calls[0].headers).not.toHaveProperty('x-api-key');
    expect(identity.onSecret.mock.calls.flat()).toEqual(expect.arrayContaining([...jwts, 'short-lived-7']));
  });

  test('after a 401 it renews and tries once more, and only a second one is for a maintainer', async () => {
    const { start, provider, shown } = await prepare();
    const { call, guard } = await start();
    provider.answer = (response) => {
      provider.answer = undefined;
      response.writeHead(401).end();
    };
    expect((await call()).status).toBe(200);
    provider.answer = (response) => response.writeHead(401).end(provider.calls.at(-1).headers.authorization);
    const refused = await call();
    expect(refused.json.error).toMatchObject({
      code: 'login_refused',
      message: expect.stringContaining('workspace:inference'),
    });
    expect(refused.text).not.toContain('short-lived');
    expect(shown()).toEqual(['1', '2', '2', '3']);
    expect(await guard.close()).toMatchObject({ usdCents: 1, requests: 2 });
  });

  test('an outage of the exchange is borne while the old token lasts, and then is only an outage', async () => {
    const { start, exchange } = await prepare();
    const { call } = await start();
    exchange.status = 503;
    pass(9 * MINUTE);
    expect((await call()).status).toBe(200);
    pass(2 * MINUTE);
    expect((await call()).json.error.code).toBe('provider_failed');
    exchange.status = 200;
    expect((await call()).status).toBe(200);
  });

  test('a refusal shows what the provider compared, and not the token', async () => {
    const { start, exchange, jwts } = await prepare();
    exchange.status = 401;
    const { message } = await start().catch((error) => error);
    expect(message).toMatch(
      /aud `https:\/\/api.anthropic.com`, sub `repo:acme\/app:ref:refs\/heads\/main`.*ANTHROPIC_FEDERATION_RULE_ID/,
    );
    expect(message).not.toContain(jwts[0]);
  });

  test.each([
    [{ ANTHROPIC_SERVICE_ACCOUNT_ID: ' ' }, 'ANTHROPIC_SERVICE_ACCOUNT_ID is not set'],
    [{ ANTHROPIC_ORGANIZATION_ID: 'acme' }, 'ANTHROPIC_ORGANIZATION_ID has the wrong form'],
  ])('%j asks for no token', async (more, message) => {
    const { start, jwts } = await prepare();
    await expect(start(more)).rejects.toThrow(message);
    expect(jwts).toEqual([]);
  });

  test('the cap holds against calls at once', async () => {
    const { start, provider } = await prepare(30);
    const { call, guard } = await start();
    const replies = await Promise.all(Array.from({ length: 20 }, () => call(5000)));
    expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([200, 402]));
    const { usdCents, exhausted } = await guard.close();
    expect({ exhausted, isWithin: usdCents <= 30 }).toEqual({ exhausted: true, isWithin: true });
    expect(provider.calls.filter(({ path }) => path === '/v1/messages').length * 5).toBeLessThanOrEqual(30);
  });
});

describe('the clouds', () => {
  const CLOUDS = { BEDROCK_REGION: 'eu-west-1', VERTEX_PROJECT_ID: 'app', FOUNDRY_RESOURCE: 'app' };
  const catalog = (env) =>
    new Catalog(readSettings({ ANTHROPIC_API_KEY: 'k', OPENROUTER_API_KEY: 'k', ...env }), Date.now);

  test.each([
    [`bedrock/anthropic.${MODEL}`, {}, 1.1, 'https://bedrock-mantle.eu-west-1.api.aws'],
    [`bedrock/${MODEL}`, {}, 1.1, 'https://bedrock-mantle.eu-west-1.api.aws'],
    [`bedrock/global.anthropic.${MODEL}`, {}, 1, 'https://bedrock-mantle.eu-west-1.api.aws'],
    [`vertex/${MODEL}`, {}, 1, 'https://aiplatform.googleapis.com'],
    [`vertex/${MODEL}`, { VERTEX_REGION: 'eu' }, 1.1, 'https://aiplatform.eu.rep.googleapis.com'],
    [`vertex/${MODEL}`, { VERTEX_REGION: 'US-EAST5' }, 1.1, 'https://us-east5-aiplatform.googleapis.com'],
    [`foundry/${MODEL}`, {}, 1.1, 'https://app.services.ai.azure.com'],
    [
      `foundry/${MODEL}`,
      { FOUNDRY_DEPLOYMENT_TYPE: 'GlobalStandard', FOUNDRY_RESOURCE: '"https://app.services.ai.azure.com/"' },
      1,
      'https://app.services.ai.azure.com',
    ],
  ])("%s with %j costs %d times its maker's price", (name, more, factor, baseUrl) => {
    const routes = catalog({ ...CLOUDS, ...more });
    const { price, provider } = routes.route(name);
    expect(provider.baseUrl).toBe(baseUrl);
    for (const rate of ['input', 'output', 'cacheRead', 'cacheWrite'])
      expect(price.tiers[0][rate]).toBeCloseTo(routes.route(MODEL).price.tiers[0][rate] * factor);
  });

  test('an unknown price refuses, and no model goes to a provider that it does not name', () => {
    expect(catalog(CLOUDS).objection('foundry/production').code).toBe('model_unpriced');
    expect(catalog({}).objection(`vertex/${MODEL}`).message).toContain('VERTEX_PROJECT_ID');
    expect(catalog({ ...CLOUDS, ANTHROPIC_API_KEY: '', OPENROUTER_API_KEY: '' }).objection(MODEL).message).toContain(
      'ANTHROPIC_API_KEY',
    );
    expect(() => catalog({ BEDROCK_REGION: 'evil.example/' })).toThrow('BEDROCK_REGION has the wrong form');
  });

  /** Each library is given credentials that it finds before it would ask the machine's network. */
  const LOGINS = {
    bedrock: () => ({
      AWS_PROFILE: '',
      AWS_ACCESS_KEY_ID: 'MADEUP',
      AWS_SECRET_ACCESS_KEY: 'made-up',
      AWS_EC2_METADATA_DISABLED: 'true',
    }),
    vertex(folder, url) {
      writeFileSync(join(folder, 'subject'), 'made-up');
      const account = {
        type: 'external_account',
        audience: 'made-up',
        subject_token_type: 'urn:ietf:params:oauth:token-type:jwt',
        token_url: url,
        credential_source: { file: join(folder, 'subject') },
      };
      writeFileSync(join(folder, 'adc.json'), JSON.stringify(account));
      return {
        GOOGLE_APPLICATION_CREDENTIALS: join(folder, 'adc.json'),
        METADATA_SERVER_DETECTION: 'none',
        NO_PROXY: '127.0.0.1',
      };
    },
    foundry(folder) {
      const token = { accessToken: 'from-az', expires_on: Math.floor(Date.now() / 1000) + 3600 };
      writeFileSync(join(folder, 'az'), `#!/bin/sh\necho '${JSON.stringify(token)}'\n`, { mode: 0o755 });
      return { AZURE_TOKEN_CREDENTIALS: 'AzureCliCredential', PATH: `${folder}:${process.env.PATH}` };
    },
  };

  test.each([
    ['bedrock', '/anthropic/v1/messages', /^AWS4-HMAC-SHA256 Credential=MADEUP\/\d+\/eu-west-1\/bedrock-mantle\//],
    [
      'vertex',
      `/v1/projects/app/locations/global/publishers/anthropic/models/${MODEL}:rawPredict`,
      /^Bearer short-lived-1$/,
    ],
    ['foundry', '/anthropic/v1/messages', /^Bearer from-az$/],
  ])("a proxy calls %s with its machine's usual credentials", async (cloud, path, authorization) => {
    const folder = mkdtempSync(join(tmpdir(), 'login-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const [name, value] of Object.entries(LOGINS[cloud](folder, (await startExchange()).url)))
      vi.stubEnv(name, value);
    const world = await startWorld(undefined, ({ url }) => ({ ...CLOUDS, [`${cloud.toUpperCase()}_BASE_URL`]: url }));
    const model = `${cloud}/${MODEL}`;
    expect((await (await world.mint({ models: [model] })).messages({ model })).status).toBe(200);
    expect(world.provider.calls).toMatchObject([
      { path, headers: { authorization: expect.stringMatching(authorization) } },
    ]);
  });
});

test("a key is sent with its workspace's id", async () => {
  const world = await startWorld(undefined, { ANTHROPIC_WORKSPACE_ID: 'wrkspc_1' });
  await (await world.mint()).messages();
  expect(world.provider.calls[0].headers['anthropic-workspace-id']).toBe('wrkspc_1');
});
