import { expect, test } from 'vitest';
import { readSettings } from '../src/index.ts';
import { CLAUDE, PRICE, sqlite, startWorld } from './support/world.ts';

const USAGE = { input_tokens: 1000, output_tokens: 100, prompt_tokens: 1000, completion_tokens: 100 };

async function callOnce(settings, wire, model, usage = USAGE) {
  const { mint, provider } = await startWorld(sqlite, settings);
  provider.answer = (response) => response.end(JSON.stringify({ usage }));
  const run = await mint({ models: [model] });
  return { reply: await run[wire]({ model }), sent: provider.calls[0], spent: await run.spent() };
}

test.each([
  ['messages', 'claude-sonnet-4-5', 1000 * 3 + 100 * 15],
  ['chat', 'gpt-4o', 1000 * 2.5 + 100 * 10],
])('%s: %s is booked at its list price', async (wire, model, cost) => {
  expect((await callOnce({}, wire, model)).spent).toBe(cost);
});

test('an unpriced model is refused before any run, and with the price that the message shows it keeps its cap', async () => {
  const refused = await (await startWorld()).open({}, { models: ['acme/new-1'] });
  expect(refused).toMatchObject({ status: 400, json: { error: { code: 'model_unpriced' } } });

  const [, MODEL_PRICES_JSON] = /MODEL_PRICES_JSON, such as (.*)/.exec(refused.json.error.message);
  const { openAndRedeem, provider } = await startWorld(sqlite, { MODEL_PRICES_JSON });
  const run = await openAndRedeem({}, { models: ['acme/new-1'], max_usd_cents: 10 });
  const call = async () => (await run.chat({ model: 'acme/new-1' })).status;
  expect([await call(), await call()]).toEqual([200, 402]);
  expect(provider.bill).toBeLessThanOrEqual(100_000);
});

test('OpenRouter gets a price ceiling, and is booked the cost that it reports', async () => {
  const settings = ({ url }) => ({
    OPENROUTER_API_KEY: 'made-up-router-key',
    OPENROUTER_BASE_URL: `${url}/api/v1`,
    MODEL_PRICES_JSON: JSON.stringify({ 'maker/model': PRICE }),
  });
  const { sent, spent } = await callOnce(settings, 'chat', 'maker/model', { ...USAGE, cost: 0.00123 });
  expect(sent).toMatchObject({
    path: '/api/v1/chat/completions',
    headers: { authorization: 'Bearer made-up-router-key' },
    body: { model: 'maker/model', provider: { max_price: { completion: 15 } } },
  });
  expect(spent).toBe(1230);
});

test("Ollama's models are free, and it gets no key", async () => {
  const { sent, spent } = await callOnce(({ url }) => ({ OLLAMA_BASE_URL: `${url}/v1` }), 'chat', 'ollama/qwen3:8b');
  expect([sent.body.model, sent.headers.authorization, spent]).toEqual(['qwen3:8b', undefined, 0]);
});

test('any compatible URL can be a provider', async () => {
  const settings = ({ url }) => ({
    MODEL_PROVIDERS_JSON: JSON.stringify({ lab: { base_url: `${url}/lab/`, api_key_env: 'LAB_KEY' } }),
    LAB_KEY: 'made-up-lab-key',
    MODEL_PRICES_JSON: JSON.stringify({ 'lab/coder': PRICE }),
  });
  expect((await callOnce(settings, 'chat', 'lab/coder')).sent).toMatchObject({
    path: '/lab/chat/completions',
    headers: { authorization: 'Bearer made-up-lab-key' },
    body: { model: 'coder', max_tokens: 32_000 },
  });
});

test.each([
  [{ OPENAI_API_KEY: '', OPENAI_BASE_URL: '' }, 'chat', 'gpt-4o', 'OPENAI_API_KEY'],
  [{}, 'chat', 'claude-sonnet-4-5', '/v1/messages'],
])('with %j, %s for %s names the fix', async (settings, wire, model, fix) => {
  const { reply, sent } = await callOnce(settings, wire, model);
  expect([reply.status, reply.json.error.message, sent]).toEqual([400, expect.stringContaining(fix), undefined]);
});

test.each([
  ['PORT', '80a'],
  ['DATABASE_URL', 'mysql://user:hunter2@db/x'],
  ['MODEL_PROXY_TRUST', 'acme/app'],
  ['MAX_DAILY_USD_CENTS', '12.50'],
  ['ENFORCE_ACCOUNT_BALANCE', 'maybe'],
  ['ANTHROPIC_BASE_URL', 'https://example.com/v1'],
  ['OPENAI_BASE_URL', 'https://user:hunter2@example.com'],
  ['OPENAI_API_KEY', 'hunter2\nmore'],
  ['MODEL_PRICES_JSON', '{'],
  ['MODEL_PRICES_JSON', JSON.stringify({ [CLAUDE]: { ...PRICE, input_usd_per_mtok: -1 } })],
  ['MODEL_PROVIDERS_JSON', '{"lab":{"base_url":"https://example.com","api_key_env":"UNSET"}}'],
  ['GITHUB_SPONSORS_ACCOUNT', 'acme/app'],
])('a bad %s is named, and no secret is quoted', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(name);
  expect(() => readSettings({ [name]: value })).not.toThrow('hunter2');
});

test('settings may carry a BOM, CRLF, spaces and capitals', () => {
  const clean = {
    MODEL_PROXY_TRUST: 'acme@11,acme@12/app@22',
    ENFORCE_ACCOUNT_BALANCE: 'true',
    MODEL_PRICES_JSON: '{}',
  };
  const pasted = {
    MODEL_PROXY_TRUST: ' Acme@11,\r\nacme@12/App@22,\r\n',
    ENFORCE_ACCOUNT_BALANCE: 'True\r',
    MODEL_PRICES_JSON: '\uFEFF{}',
    PORT: '',
  };
  expect(readSettings(pasted)).toEqual(readSettings(clean));
});
