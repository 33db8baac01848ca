import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { AdminClient, readSettings, startProxy } from '../../src/index.ts';
import { startIssuer } from './issuer.ts';
import { startProvider } from './provider.ts';

export const ADMIN_TOKEN = 'made-up-admin-token';
export const CLAUDE = 'claude-test';
export const GPT = 'gpt-test';
export const PRICE = {
  input_usd_per_mtok: 3,
  output_usd_per_mtok: 15,
  cache_read_usd_per_mtok: 0.3,
  context_window: 200_000,
};
export const HI = [{ role: 'user', content: 'hi' }];

/** Gives the URL of an empty database. */
export async function sqlite() {
  const folder = mkdtempSync(join(tmpdir(), 'proxy-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return `file:${join(folder, 'ledger.db')}`;
}

export async function post(url, body, headers = {}) {
  const response = await fetch(url, {
    method: 'POST',
    headers,
    body: typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body),
  });
  const text = await response.text();
  const isJson = response.headers.get('content-type')?.includes('json');
  return { status: response.status, headers: response.headers, text, json: isJson ? JSON.parse(text) : undefined };
}

export function environment(provider, databaseUrl) {
  return {
    PORT: '0',
    DATABASE_URL: databaseUrl,
    MODEL_PROXY_ADMIN_TOKEN: ADMIN_TOKEN,
    ANTHROPIC_API_KEY: 'made-up-anthropic-key',
    ANTHROPIC_BASE_URL: provider.url,
    OPENAI_API_KEY: 'made-up-openai-key',
    OPENAI_BASE_URL: `${provider.url}/v1`,
    MODEL_PRICES_JSON: JSON.stringify({ [CLAUDE]: PRICE, [GPT]: PRICE }),
    SHUTDOWN_GRACE_SECONDS: '0',
  };
}

/** Calls with a run's token. */
export function bearer({ url, admin }, token, id) {
  const call = (path, body, headers) =>
    post(`${url}/v1/${path}`, body, { authorization: `Bearer ${token}`, ...headers });
  return {
    id,
    token,
    call,
    view: () => admin.run(id),
    spent: async () => (await admin.run(id)).consumed_usd_micros,
    messages: (body = {}, headers = {}) =>
      call('messages', { model: CLAUDE, max_tokens: 100, messages: HI, ...body }, headers),
    chat: (body = {}, headers = {}) => call('chat/completions', { model: GPT, messages: HI, ...body }, headers),
    responses: (body = {}, headers = {}) => call('responses', { model: GPT, input: 'hi', ...body }, headers),
  };
}

/** A proxy on a clock of its own, with a provider and an issuer on loopback. All end with the test. */
export async function startWorld(newDatabase = sqlite, overrides = {}) {
  const clock = { time: Date.parse('2026-12-10T12:00:00Z') };
  const now = () => clock.time;
  const [provider, issuer, databaseUrl] = await Promise.all([startProvider(), startIssuer(now), newDatabase()]);
  onTestFinished(() => void [provider.close(), issuer.close()]);
  const env = {
    ...environment(provider, databaseUrl),
    MODEL_PROXY_OIDC_ISSUER: issuer.url,
    MODEL_PROXY_TRUST: 'acme@11/app@22',
    ...(typeof overrides === 'function' ? overrides(provider) : overrides),
  };
  const logs = [];
  async function startInstance(more = {}) {
    const proxy = await startProxy(readSettings({ ...env, ...more }), { now, log: (entry) => logs.push(entry) });
    onTestFinished(() => proxy.close());
    return { ...proxy, admin: new AdminClient(proxy.url, ADMIN_TOKEN) };
  }
  const { url, admin, close } = await startInstance();

  const terms = { models: [CLAUDE, GPT], max_usd_cents: 200, max_requests: 1000 };
  const asWorkflow = async (path, body, claims, base = url) =>
    post(`${base}/v1/${path}`, body, {
      authorization: `Bearer ${typeof claims === 'string' ? claims : await issuer.token(claims)}`,
    });
  const open = (claims = {}, asked = {}) =>
    asWorkflow('runs', { agent: 'developer', item: 7, lifetime_minutes: 60, ...terms, ...asked }, claims);
  const redeem = (ticket) => post(`${url}/v1/runs/redeem`, { ticket });
  return {
    url,
    admin,
    close,
    clock,
    provider,
    issuer,
    logs,
    databaseUrl,
    startInstance,
    asWorkflow,
    open,
    redeem,
    async mint(asked = {}) {
      const { token, run } = await admin.mint({ repo: 'acme/app', ...terms, ...asked });
      return bearer({ url, admin }, token, run.run_id);
    },
    async openAndRedeem(claims = {}, asked = {}) {
      const { json } = await open(claims, asked);
      return bearer({ url, admin }, (await redeem(json.ticket)).json.token, json.run_id);
    },
  };
}

/** A promise that stays pending until `open` is called. */
export function gate() {
  let open = () => {};
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { opened, open };
}
