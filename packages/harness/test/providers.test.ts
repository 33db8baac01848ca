import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { runAgent } from '../src/index.ts';
import { DONE, modelAt, serve, TOKEN, taskIn } from './support.ts';

/** Answers each request with the next list of events, in CRLF lines and five bytes at a time. */
async function replay(name, replies, task = taskIn({ a: 'A', b: 'B' })) {
  const requests = [];
  const url = await serve(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await json(request) });
    const stream = Buffer.from(replies[requests.length - 1].map((e) => `data: ${JSON.stringify(e)}\r\n\r\n`).join(''));
    for (let at = 0; at < stream.length; at += 5) response.write(stream.subarray(at, at + 5));
    response.end();
  });
  return { requests, outcome: await runAgent({ ...task, model: modelAt(url, { name }) }) };
}

const chatCalls = (...calls) => [
  ...calls.map(([id, name, input]) => ({
    choices: [{ delta: { tool_calls: [{ id, index: 0, function: { name, arguments: JSON.stringify(input) } }] } }],
  })),
  { choices: [{ delta: {}, finish_reason: 'tool_calls' }] },
];
const FINISH = chatCalls(['z', 'finish', DONE]);

test('whole calls that share the index 0 stay apart', async () => {
  const both = chatCalls(['x', 'read', { path: 'a' }], ['y', 'read', { path: 'b' }]);
  const { requests, outcome } = await replay('qwen3:8b', [both, FINISH]);
  expect(outcome.result).toEqual(DONE);
  expect(requests[1]).toMatchObject({ url: '/v1/chat/completions', headers: { authorization: `Bearer ${TOKEN}` } });
  expect(requests[1].body.messages.slice(-2)).toEqual([
    { role: 'tool', tool_call_id: 'x', content: 'A' },
    { role: 'tool', tool_call_id: 'y', content: 'B' },
  ]);
});

test('a reply that breaks off is asked for again, not acted on', async () => {
  const broken = chatCalls(['x', 'finish', { summary: 'Half' }]).slice(0, 1);
  expect((await replay('gpt-test', [broken, FINISH])).outcome.result).toEqual(DONE);
});

test('a result sent along with a call that fails is not taken', async () => {
  const hasty = chatCalls(['x', 'shell', { command: 'false' }], ['y', 'finish', DONE]);
  expect((await replay('gpt-test', [hasty, hasty, hasty])).outcome.ending).toBe('tool_failed');
});

test('old outputs make room for new ones', async () => {
  const reads = Array.from({ length: 30 }, (_, turn) => chatCalls([`c${turn}`, 'read', { path: 'big' }]));
  const { requests } = await replay('gpt-test', [...reads, FINISH], taskIn({ big: 'x'.repeat(25_000) }));
  expect(Math.max(...requests.map(({ body }) => JSON.stringify(body).length))).toBeLessThan(350_000);
  expect(requests.at(-1).body.messages.at(-1).content).toHaveLength(25_000);
});

test('signed thinking goes back to Anthropic unchanged', async () => {
  const use = (name, input) => [
    { type: 'content_block_start', index: 1, content_block: { type: 'tool_use', id: name, name, input: {} } },
    { type: 'content_block_delta', index: 1, delta: { type: 'input_json_delta', partial_json: input } },
    { type: 'message_stop' },
  ];
  const thinking = [
    { type: 'content_block_start', index: 0, content_block: { type: 'thinking', thinking: '', signature: '' } },
    { type: 'content_block_delta', index: 0, delta: { type: 'thinking_delta', thinking: 'Voilà 🙂' } },
    { type: 'content_block_delta', index: 0, delta: { type: 'signature_delta', signature: 'signed' } },
    { type: 'ping' },
  ];
  const { requests } = await replay('claude-test', [
    [...thinking, ...use('list', '')],
    use('finish', '{"summary":""}'),
  ]);
  expect(requests[1]).toMatchObject({ url: '/v1/messages', headers: { 'x-api-key': TOKEN } });
  expect(requests[1].body.messages[1].content).toEqual([
    { type: 'thinking', thinking: 'Voilà 🙂', signature: 'signed' },
    { type: 'tool_use', id: 'list', name: 'list', input: {} },
  ]);
});

test('a refusal that says not to retry is final', async () => {
  let requests = 0;
  const url = await serve((_request, response) => {
    requests++;
    response.writeHead(429, { 'x-should-retry': 'false' }).end('{"error": {"message": "Daily cap reached"}}');
  });
  const outcome = await runAgent(taskIn({}, { model: modelAt(url) }));
  expect(outcome).toEqual({ ending: 'model_error', detail: 'The model call failed: 429 Daily cap reached' });
  expect(requests).toBe(1);
});
