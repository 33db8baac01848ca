import { expect, test } from 'vitest';
import { CLAUDE, GPT, PRICE, sqlite, startWorld } from './support/world.ts';

const URL = 'https://example.com/file';
const saying = (...content) => ({ messages: [{ role: 'user', content }] });
const giving = (...content) => ({ input: [{ role: 'user', content }] });
const tool = (type) => ({ tools: [{ type }] });
const byUrl = (type) => ({ type, source: { type: 'url', url: URL } });

const UNBOUNDED = {
  messages: [
    [saying(byUrl('image')), 'messages[0].content[0].source'],
    [saying({ type: 'tool_result', content: [byUrl('document')] }), 'content[0].content[0].source'],
    [saying({ type: 'document', source: { type: 'file', file_id: 'f' } }), '"file"'],
    [{ system: [byUrl('document')] }, 'system[0]'],
    [{ container: 'c' }, 'container'],
    [{ thread: { id: 't' } }, 'thread'],
    [{ fallbacks: [{ model: 'dearer' }] }, 'fallbacks'],
    [{ mcp_servers: [{ url: URL }] }, 'mcp_servers'],
    [{ context_management: { edits: [{ type: 'compact_20260112' }] } }, 'compaction'],
    ...['web_search_20250305', 'web_fetch_1', 'code_execution_1', 'advisor_1'].map((type) => [tool(type), type]),
    [{ speed: 'fast' }, 'speed'],
    [{ inference_geo: 'us' }, 'inference_geo'],
    [{ service_tier: 'priority' }, 'service_tier'],
    [{ größe: 1 }, '"größe"'],
  ],
  chat: [
    [saying({ type: 'image_url', image_url: { url: URL } }), 'image_url'],
    [saying({ type: 'file', file: { file_id: 'f' } }), 'file'],
    [saying({ type: 'file', file: { file_data: URL } }), 'file'],
    [saying({ type: 'input_audio', input_audio: {} }), 'input_audio'],
    [{ modalities: ['text', 'audio'] }, 'modalities'],
    [{ web_search_options: {} }, 'web_search_options'],
    [{ prediction: { content: 'x' } }, 'prediction'],
    [{ service_tier: 'priority' }, 'service_tier'],
    [{ models: ['dearer'] }, 'models'],
    [{ Max_Tokens: 100_000 }, 'Max_Tokens'],
  ],
  responses: [
    [{ previous_response_id: 'r' }, 'previous_response_id'],
    [{ conversation: 'c' }, 'conversation'],
    [{ prompt: { id: 'p' } }, 'prompt'],
    [{ background: true }, 'background'],
    [giving({ type: 'input_file', file_url: URL }), 'input[0].content[0]'],
    [giving({ type: 'input_image', file_id: 'f' }), 'image_url'],
    [{ input: [{ id: 'msg_0' }] }, 'item_reference'],
    [{ input: [{ type: 'reasoning', id: 'rs_0' }] }, 'encrypted_content'],
    ...['web_search', 'file_search', 'code_interpreter', 'image_generation', 'mcp'].map((type) => [tool(type), type]),
    [{ tools: [{ type: 'namespace', ...tool('web_search') }] }, 'tools[0].tools[0]'],
  ],
};

test.each(Object.keys(UNBOUNDED))('%s: a cost that cannot be bounded is refused by name', async (wire) => {
  const { mint, provider } = await startWorld();
  const run = await mint();
  for (const [body, field] of UNBOUNDED[wire]) {
    const { status, json } = await run[wire](body);
    expect([status, json.error], field).toMatchObject([
      400,
      { code: 'unbounded_cost', message: expect.stringContaining(field) },
    ]);
  }
  expect(provider.calls).toEqual([]);
});

test('a field that is switched off passes, as does one that the operator vouches for', async () => {
  const run = await (await startWorld(sqlite, { MODEL_PROXY_ALLOW_FIELDS: 'novelty' })).mint();
  expect((await run.responses({ background: false, previous_response_id: null, novelty: 1 })).status).toBe(200);
});

const base64 = (type) => ({ type, source: { type: 'base64', data: 'AAAA' } });
const LONG = { above_tokens: 1000, input_usd_per_mtok: 6, output_usd_per_mtok: 30 };
const text = { type: 'text', text: 'x'.repeat(5000) };

test.each([
  ['an image', saying(base64('image')), { input_tokens: 4800 }],
  ['a document that fills the context', saying(base64('document')), { input_tokens: 200_000 }],
  ['a document in a larger context', saying(base64('document')), { input_tokens: 1e6 }, 'context-1m-2025-08-07'],
  ['long context', saying(text), { input_tokens: 5000 }],
  [
    'the one-hour cache',
    saying({ ...text, cache_control: { type: 'ephemeral', ttl: '1h' } }),
    { input_tokens: 0, cache_creation_input_tokens: 5000 },
  ],
  ["a workspace's US-only surcharge", { max_tokens: 9000 }, { input_tokens: 9, inference_geo: 'us' }],
])('the reservation covers %s', async (_name, body, usage, beta = '') => {
  const MODEL_PRICES_JSON = JSON.stringify({ [CLAUDE]: { ...PRICE, long_context: LONG }, [GPT]: PRICE });
  const { mint, provider, logs } = await startWorld(sqlite, { MODEL_PRICES_JSON });
  provider.answer = (response, sent) =>
    response.end(JSON.stringify({ usage: { ...usage, output_tokens: sent.max_tokens } }));

  await (await mint({ max_usd_cents: 1000 })).messages(body, { 'anthropic-beta': beta });

  expect(logs.at(-1).booked).toBe('exact');
  expect(logs.at(-1).usd_micros).toBeLessThanOrEqual(logs.at(-1).reserved_usd_micros);
});

test('an output cap that the budget cannot cover is lowered, with its thinking budget, and a header says so', async () => {
  const { mint, provider } = await startWorld();
  const thinking = { type: 'enabled', budget_tokens: 100_000 };
  const reply = await (await mint({ max_usd_cents: 100 })).messages({ max_tokens: 128_000, thinking });

  const sent = provider.calls[0].body;
  expect(reply.headers.get('x-open-autonomy-max-output-tokens')).toBe(String(sent.max_tokens));
  expect(sent.thinking.budget_tokens).toBeLessThan(sent.max_tokens);
  expect(provider.bill).toBeLessThan(1e6);
});

test('a missing cap is set, the lower of two counts, and one that fits is left alone', async () => {
  const { mint, provider } = await startWorld();
  const run = await mint();
  const replies = [await run.responses(), await run.chat({ max_tokens: 9, max_completion_tokens: 90 })];

  expect(replies.map(({ headers }) => headers.get('x-open-autonomy-max-output-tokens'))).toEqual(['32000', null]);
  expect(provider.calls[0].body.max_output_tokens).toBe(32_000);
  expect([provider.calls[1].body.max_tokens, provider.calls[1].body.max_completion_tokens]).toEqual([undefined, 9]);
});

test("a large prompt that its size would price out passes on the provider's own count", async () => {
  const large = saying({ type: 'text', text: 'é'.repeat(100_000) });
  for (const [ANTHROPIC_COUNTS_TOKENS, status] of [
    ['false', 402],
    ['true', 200],
  ]) {
    const { mint, provider } = await startWorld(sqlite, { ANTHROPIC_COUNTS_TOKENS });
    provider.answer = (response) => response.end('{"input_tokens":50000}');
    expect((await (await mint({ max_usd_cents: 50 })).messages(large)).status).toBe(status);
    for (const { body } of provider.calls) expect(body.messages).toEqual(large.messages);
  }
});
