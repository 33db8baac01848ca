import { Ajv } from 'ajv';
import { expect, onTestFinished, test } from 'vitest';
import { MODEL_SCRIPT_SCHEMA } from '../src/model/script.ts';
import { startScriptedModel } from '../src/model/server.ts';

const header = (agent, item, run) => `Agent: ${agent}\nItem: ${item ? `#${item}` : 'none'}\nRun: ${run}\n`;

async function start(script, options = {}) {
  const model = await startScriptedModel(script, options);
  onTestFinished(model.close);
  const post = (path, body) =>
    fetch(model.url + path, { method: 'POST', body: JSON.stringify({ model: 'm', ...body }) });
  const ask = async (content, ...more) => {
    const reply = await (await post('/v1/chat/completions', { messages: [{ role: 'user', content }, ...more] })).json();
    return reply.error?.message ?? reply.choices[0].message.content ?? reply.choices[0].message.tool_calls[0];
  };
  return { ...model, post, ask };
}

test('each run takes the next entry, the last repeats, and an item may have its own', async () => {
  const { ask, runs } = await start({
    developer: [{ result: 'first' }, { item: 7, result: 'seven' }, { result: 'second' }],
    pm: [{ result: 'pm' }],
  });
  const answers = [];
  for (const [agent, item, run] of [
    ['developer', 7, 'a'],
    ['developer', 1, 'b'],
    ['developer', 1, 'b'],
    ['pm', null, 'c'],
    ['developer', 2, 'd'],
    ['developer', 1, 'e'],
  ]) {
    answers.push(await ask(header(agent, item, run)));
  }
  expect(answers).toEqual(['seven', 'first', 'first', 'pm', 'second', 'second']);
  expect(runs.map(({ item, requests }) => [item, requests])).toEqual([
    [7, 1],
    [1, 2],
    [null, 1],
    [2, 1],
    [1, 1],
  ]);
});

test('a header quoted later in the prompt does not change whose run it is', async () => {
  const { ask } = await start({ pm: [{ result: 'pm' }], reviewer: [{ result: 'reviewer' }] });
  expect(await ask(header('pm', 1, 'a') + header('reviewer', 2, 'b'))).toBe('pm');
});

test('required text decides what is played', async () => {
  const { ask, runs } = await start({
    developer: [{ require: ['test failed', 'line 3'], result: 'repair', otherwise: { result: 'guess' } }],
    reviewer: [{ require: 'the diff', result: 'pass' }],
  });
  expect(await ask(`${header('developer', 1, 'a')}test failed at line 3`)).toBe('repair');
  expect(await ask(`${header('developer', 1, 'b')}test failed`)).toBe('guess');
  await ask(header('reviewer', 2, 'c'));
  await ask(header('planner', null, 'd'));
  expect(runs.map(({ problems }) => problems)).toEqual([
    [],
    [],
    ['The prompt of reviewer on #2 lacks "the diff".'],
    ["The scenario's `model` has no entry for planner."],
  ]);
});

test('a repeated request gets the same call, and an output moves the script on', async () => {
  const { ask, runs } = await start({ pm: [{ shell: ['one', 'two'] }] });
  const prompt = header('pm', 1, 'a');
  const [first, again] = [await ask(prompt), await ask(prompt)];
  const next = await ask(prompt, { role: 'tool', tool_call_id: again.id, content: 'output' });
  expect([first, again, next].map((call) => JSON.parse(call.function.arguments).command)).toEqual([
    'one',
    'one',
    'two',
  ]);
  expect(runs[0].toolOutputs).toEqual(['output']);
});

test('the hooks see each request, and fill in the strings of an entry', async () => {
  const seen = [];
  const { ask } = await start(
    { pm: [{ result: { notes: ['at {{head}}'], count: 1 } }] },
    { expand: async (text) => text.replace('{{head}}', 'abc'), onRequest: ({ requests }) => seen.push(requests) },
  );
  expect(JSON.parse(await ask(header('pm', 1, 'a')))).toEqual({ notes: ['at abc'], count: 1 });
  expect(seen).toEqual([1]);
});

const content = header('pm', 1, 'a');
test.each([
  ['/v1/messages', { messages: [{ role: 'user', content }] }, { input_tokens: 11, output_tokens: 22 }],
  ['/v1/responses', { input: content }, { input_tokens: 11, output_tokens: 22 }],
  [
    '/v1/chat/completions',
    { messages: [{ role: 'user', content }], stream_options: { include_usage: true } },
    { prompt_tokens: 11, completion_tokens: 22 },
  ],
])('%s reports the scripted usage, streamed or not', async (path, body, usage) => {
  const { post } = await start({ pm: [{ result: 'hello', usage: { input_tokens: 11, output_tokens: 22 } }] });
  expect((await (await post(path, body)).json()).usage).toMatchObject(usage);

  const stream = await (await post(path, { ...body, stream: true })).text();
  const events = [...stream.matchAll(/^data: (\{.*)$/gm)].map(([, data]) => JSON.parse(data));
  const reported = events.map((event) => (event.message ?? event.response ?? event).usage);
  expect(Object.assign({}, ...reported)).toMatchObject(usage);
});

test('a request from no run, or to another route, is refused', async () => {
  const { post, runs } = await start({});
  expect((await post('/v1/responses', { input: 'Hello' })).status).toBe(400);
  expect((await post('/v1/embeddings', {})).status).toBe(404);
  expect(runs).toEqual([]);
});

test.each([
  [{ shell: ['ls'], result: { any: 'thing' }, require: 'x', otherwise: { error: { status: 500, times: 1 } } }, true],
  [{ shel: ['ls'] }, false],
  [{ otherwise: {} }, false],
  [{ error: 200 }, false],
])('the schema judges %j as %s', (entry, valid) => {
  expect(new Ajv({ allowUnionTypes: true }).validate(MODEL_SCRIPT_SCHEMA, { pm: [entry] })).toBe(valid);
});

test("output is billed up to the request's cap", async () => {
  const model = await startScriptedModel({
    developer: [{ result: 'done', usage: { input_tokens: 7, output_tokens: 900 } }],
  });
  onTestFinished(model.close);
  const messages = [{ role: 'user', content: 'Agent: developer\nItem: #1\nRun: 1' }];
  async function billed(max_tokens) {
    const body = JSON.stringify({ model: 'any', messages, max_tokens });
    const response = await fetch(`${model.url}/v1/messages`, { method: 'POST', body });
    return (await response.json()).usage.output_tokens;
  }
  expect([await billed(1000), await billed(300)]).toEqual([900, 300]);
});
