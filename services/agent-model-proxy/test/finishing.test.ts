import { resolveModel, resolvePolicy } from '@open-autonomy/core';
import { expect, onTestFinished, test } from 'vitest';
import { outlineRequest, Prefixes } from '../src/forward/prefixes.ts';
import { startGuard } from '../src/guard.ts';
import { messageEvents, sse, startProvider } from './support/provider.ts';
import { HI, post, startWorld } from './support/world.ts';

const OVERLOADED = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } };
const [START, BLOCK, DELTA] = messageEvents({ input_tokens: 100, output_tokens: 0 }, {});

test.each([
  ['messages', 'before anything', [OVERLOADED], 0],
  ['messages', 'after the input', [START, OVERLOADED], 100 * 3],
  ['messages', 'after six bytes', [START, BLOCK, DELTA, OVERLOADED], 100 * 3 + 6 * 15],
  ['chat', 'before anything', [{ error: { message: 'Overloaded' } }, '[DONE]'], 0],
  ['responses', 'before anything', [{ type: 'response.failed', response: { usage: null } }], 0],
])('%s: an error that is streamed %s is booked at that much', async (wire, _, events, cost) => {
  const { mint, provider } = await startWorld();
  provider.answer = (response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).end(sse(...events));
  const run = await mint();
  await run[wire]({ stream: true });
  expect(await run.spent()).toBe(cost);
});

test('a guard prices the default model by the list', async () => {
  const provider = await startProvider();
  onTestFinished(() => void provider.close());
  const model = resolveModel(resolvePolicy(), 'developer');
  const guard = await startGuard(
    { model, maxUsdCents: 500, maxRequests: 9, lifetimeMinutes: 5 },
    { ANTHROPIC_BASE_URL: provider.url },
  );
  await post(
    `${guard.baseUrl}/v1/messages`,
    { model: model.name, max_tokens: 9500, messages: HI },
    { 'x-api-key': guard.token },
  );
  expect((await guard.close()).usdCents).toBe(10);
});

test('a call is refused rather than cut to a stub', async () => {
  const run = await (await startWorld()).mint({ max_usd_cents: 3 });
  expect((await run.messages({ max_tokens: 8000 })).status).toBe(402);
  expect((await run.messages({ max_tokens: 500 })).status).toBe(200);
});

test("the last call's tokens bound only a request that adds to it", () => {
  const prefixes = new Prefixes();
  const marked = {
    role: 'user',
    content: [{ type: 'text', text: 'a'.repeat(9000), cache_control: { type: 'ephemeral' } }],
  };
  const first = { model: 'm', tools: [], system: [{ text: 'rules' }], messages: [marked] };
  prefixes.remember('run', outlineRequest(first), 2000);
  const bound = (more) => prefixes.bound('run', outlineRequest({ ...first, ...more }));
  const plain = { role: 'user', content: 'a'.repeat(9000) };

  expect(bound({ messages: [plain] })).toBe(2000);
  expect(bound({ messages: [plain, plain] })).toBeGreaterThan(11_000);
  expect(bound({ system: [{ text: 'rules' }, { text: 'rules' }] })).toBeGreaterThan(2000);
  expect(bound({ messages: HI })).toBeUndefined();
  expect(bound({ tools: [{ name: 'new' }] })).toBeUndefined();
  expect(prefixes.bound('other', outlineRequest(first))).toBeUndefined();
});

test('a guard holds the key, lets a growing conversation spend nine tenths of its budget, and no more than all', async () => {
  const provider = await startProvider();
  onTestFinished(() => void provider.close());
  provider.outputTokens = 500;
  const policy = resolvePolicy({
    model: { name: 'mine', base_url: `${provider.url}/v1`, price: { input_usd_per_mtok: 3, output_usd_per_mtok: 15 } },
  });
  const terms = { model: resolveModel(policy, 'developer'), maxUsdCents: 200, maxRequests: 200, lifetimeMinutes: 5 };
  const guard = await startGuard(terms, { MODEL_ENDPOINT_API_KEY: 'made-up-key' });
  const messages = [];
  const call = (token = guard.token) =>
    post(`${guard.baseUrl}/v1/chat/completions`, { model: 'mine', messages }, { authorization: `Bearer ${token}` });

  expect((await call('oa_run_another')).status).toBe(401);
  do messages.push({ role: 'user', content: 'x'.repeat(500) });
  while ((await call()).status === 200);

  expect(provider.calls[0].headers.authorization).toBe('Bearer made-up-key');
  expect(provider.bill / 2e6).toSatisfy((share) => share > 0.9 && share <= 1);
  expect(await guard.close()).toEqual({
    usdCents: Math.ceil(provider.bill / 1e4),
    requests: provider.calls.length,
    exhausted: true,
  });
});

test("a network's login page is an error, and costs nothing", async () => {
  const { mint, provider } = await startWorld();
  provider.answer = (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<!DOCTYPE html>Log in');
  const run = await mint();
  expect([(await run.chat({ stream: true })).status, await run.spent()]).toEqual([502, 0]);
});
