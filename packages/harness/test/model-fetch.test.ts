import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { createModelFetch } from '../src/model-calls/model-fetch.ts';
import { serve, taskIn } from './support.ts';

/** A fetch whose waits pass at once, before a provider that answers by the time waited so far. */
async function fetchFrom(answer, timeoutMs = 600_000) {
  const seen = { waits: [], bodies: [], waited: 0 };
  const url = await serve(async (request, response) => {
    seen.bodies.push(await json(request));
    const { status = 200, headers, body = '{}' } = answer(seen);
    response.writeHead(status, headers).end(body);
  });
  const end = (ending) => {
    throw ending;
  };
  const modelFetch = createModelFetch({ ...taskIn(), timeoutMs, journal() {}, end }, async (ms) => {
    seen.waits.push(ms);
    seen.waited += ms;
  });
  return { seen, call: (messages = []) => modelFetch(url, { method: 'POST', body: JSON.stringify({ messages }) }) };
}

const stream = (...events) => ({
  headers: { 'content-type': 'text/event-stream' },
  body: events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''),
});
const refusal = (status, error) => ({ status, body: JSON.stringify({ error }) });

test.each([
  ['a status', { status: 529 }],
  ['an event', stream({ type: 'message_start' }, { type: 'error', error: { type: 'overloaded_error' } })],
])('five minutes of overload, told by %s, are waited out in few requests', async (_, overloaded) => {
  const fine = stream({ type: 'message_start' }, { type: 'content_block_start' }, { type: 'message_stop' });
  const { call, seen } = await fetchFrom(({ waited }) => (waited < 300_000 ? overloaded : fine));
  expect(await (await call()).text()).toBe(fine.body);
  expect(seen.bodies.length).toBeLessThan(20);
});

test('retry-after is obeyed, and an outage without end ends the run', async () => {
  const { call, seen } = await fetchFrom(() => ({ status: 429, headers: { 'retry-after': '100' } }));
  await expect(call()).rejects.toMatchObject({ ending: 'model_error' });
  expect(seen.waits).toEqual([100_000, 100_000, 100_000]);
});

test.each([
  [401, { type: 'authentication_error' }, 'refuses the key'],
  [402, { type: 'billing_error' }, 'no credit'],
  [400, { message: 'Your credit balance is too low to access the Anthropic API.' }, 'no credit'],
  [429, { code: 'insufficient_quota' }, 'no credit'],
  [429, { type: 'rate_limit_error', details: { error_code: 'enforced_spend_limit_reached' } }, 'monthly cap'],
  [400, { message: 'This request must include the anthropic-workspace-id header' }, 'ANTHROPIC_WORKSPACE_ID'],
  [404, { message: 'Publisher Model was not found, or your project does not have access to it.' }, 'model.name'],
  [401, { code: 'login_refused', message: 'See the trust rule.' }, 'See the trust rule.'],
])("the provider's %i %j is for a maintainer to mend", async (status, error, advice) => {
  const { call, seen } = await fetchFrom(() => refusal(status, error));
  await expect(call()).rejects.toMatchObject({ ending: 'misconfigured', message: expect.stringContaining(advice) });
  expect(seen.waits).toEqual([]);
});

test("a run's own budget that is spent ends that run alone", async () => {
  const { call } = await fetchFrom(() => refusal(402, { type: 'billing_error', code: 'budget_exhausted' }));
  await expect(call()).rejects.toMatchObject({ ending: 'budget_exhausted' });
});

test.each([
  [401, { code: 'run_revoked' }],
  [403, { message: 'Your input was flagged.' }],
])('%i %j concerns this run alone', async (status, error) => {
  expect((await (await fetchFrom(() => refusal(status, error))).call()).status).toBe(status);
});

test('the model is asked to wrap up before its budget ends, and the note keeps its place', async () => {
  const { call, seen } = await fetchFrom(({ bodies }) => ({
    headers: { 'x-open-autonomy-budget-used': bodies.length > 1 ? '0.9' : '0.5' },
  }));
  const history = ['a', 'b', 'c', 'd'];
  for (const length of [1, 2, 3, 4]) await call(history.slice(0, length));
  const note = { role: 'user', content: expect.stringContaining('end of its budget') };
  expect(seen.bodies.map(({ messages }) => messages)).toEqual([
    ['a'],
    ['a', 'b'],
    ['a', 'b', 'c', note],
    ['a', 'b', 'c', note, 'd'],
  ]);
});

test('the note never follows a system message', async () => {
  const { call, seen } = await fetchFrom(() => ({}), 0);
  await call([{ role: 'user' }, { role: 'system' }]);
  await call([{ role: 'user' }, { role: 'system' }, { role: 'assistant' }]);
  expect(seen.bodies.map(({ messages }) => messages.map(({ role }) => role).join(' '))).toEqual([
    'user user system',
    'user user system assistant',
  ]);
});

test('and before its time ends', async () => {
  const { call, seen } = await fetchFrom(() => ({}), 0);
  await call(['a']);
  expect(seen.bodies[0].messages[1].content).toContain('end of its time');
});
