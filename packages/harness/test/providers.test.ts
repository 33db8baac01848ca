import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { runAgent } from '../src/index.ts';
import { DONE, modelAt, serve, TOKEN, taskIn } from './support.ts';

/** Answers each request with the next list of events, in CRLF lines and five bytes at a time. */
async function replay(name, replies, task = taskIn({ a: 'A', b: 'B' })) {
  const requests = [];
  const url = await serve(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await json(request) });
    const reply = replies[requests.length - 1];
    if (reply.status) return response.writeHead(reply.status).end(JSON.stringify(reply));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const stream = Buffer.from(reply.map((e) => `data: ${JSON.stringify(e)}\r\n\r\n`).join(''));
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
const say = (content, finish_reason = 'stop') => [{ choices: [{ delta: { content }, finish_reason }] }];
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

test('the history only grows, until it is summarised into a new conversation', async () => {
  const usage = (tokens) => ({
    choices: [],
    usage: { prompt_tokens: tokens, completion_tokens: 9, total_tokens: tokens + 9 },
  });
  const read = (id, tokens) => [...chatCalls([id, 'read', { path: 'a' }]), usage(tokens)];
  const { requests, outcome } = await replay('gpt-test', [
    read('x', 100),
    read('y', 170_000),
    say('I read a twice.'),
    FINISH,
  ]);
  const [first, second, third, fresh] = requests.map(({ body }) => body.messages);
  expect(second.slice(0, first.length)).toEqual(first);
  expect(third.slice(0, second.length)).toEqual(second);
  expect(fresh.map(({ role }) => role)).toEqual(['system', 'user']);
  expect(fresh[1].content).toMatch(/Add a usage line.*I read a twice/s);
  expect(outcome.result).toEqual(DONE);
});

test('a context that the provider finds full is summarised without its newest turn', async () => {
  const full = { status: 400, error: { code: 'context_length_exceeded', message: 'Too long.' } };
  const read = (id) => chatCalls([id, 'read', { path: 'a' }]);
  const { requests, outcome } = await replay('gpt-test', [read('x'), read('y'), full, full, say('Notes.'), FINISH]);
  expect(requests.map(({ body }) => body.messages.length)).toEqual([2, 4, 6, 7, 5, 2]);
  expect(outcome.result).toEqual(DONE);
  expect((await replay('gpt-test', [full])).outcome.detail).toContain('does not fit');
});

test('a reply that was cut off goes on, and a refusal ends the run', async () => {
  const cut = say('I will', 'length');
  expect((await replay('gpt-test', [cut, cut, cut, cut, FINISH])).outcome.result).toEqual(DONE);
  expect((await replay('gpt-test', [say('No.', 'content_filter')])).outcome.detail).toBe(
    'The model declined the task. No.',
  );
});

test('signed thinking goes back to Anthropic unchanged', async () => {
  const use = (name, input) => [
    { type: 'content_block_start', index: 1, content_block: { type: 'tool_use', id: name, name, input: {} } },
    { type: 'content_block_delta', index: 1, delta: { type: 'input_json_delta', partial_json: input } },
    { type: 'content_block_stop', index: 1 },
    { type: 'message_delta', delta: { stop_reason: 'tool_use' }, usage: { output_tokens: 1 } },
    { type: 'message_stop' },
  ];
  const thinking = [
    { type: 'content_block_start', index: 0, content_block: { type: 'thinking', thinking: '', signature: '' } },
    { type: 'content_block_delta', index: 0, delta: { type: 'thinking_delta', thinking: 'Voilà 🙂' } },
    { type: 'content_block_delta', index: 0, delta: { type: 'signature_delta', signature: 'signed' } },
    { type: 'content_block_stop', index: 0 },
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
