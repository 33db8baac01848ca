import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { messageEvents, sse } from './support/provider.ts';
import { CLAUDE, HI, sqlite, startWorld } from './support/world.ts';

const STREAM = { 'content-type': 'text/event-stream' };
const EVENTS = messageEvents({ input_tokens: 10, output_tokens: 1 }, { output_tokens: 20 });
const EXACT = 10 * 3 + 20 * 15;
/** The input that the stream reported, and all 100 tokens of the output cap. */
const UP_TO_THE_CAP = 10 * 3 + 100 * 15;

async function answeredBy(answer, settings = {}) {
  const world = await startWorld(sqlite, settings);
  world.provider.answer = answer;
  const booked = () => world.logs.find(({ event }) => event === 'call');
  return { ...world, run: await world.mint(), booked };
}
const streaming = (events) => (response) => response.writeHead(200, STREAM).end(sse(...events));

const CACHED = { cached_tokens: 600 };
test.each([
  [
    'cache counts that the last event leaves null',
    'messages',
    messageEvents(
      { input_tokens: 10, cache_read_input_tokens: 1000, cache_creation_input_tokens: 40, output_tokens: 1 },
      { input_tokens: null, cache_read_input_tokens: null, output_tokens: 20 },
    ),
    EXACT + 1000 * 0.3 + 40 * 3.75,
  ],
  [
    'both kinds of cache write',
    'messages',
    messageEvents(
      {
        input_tokens: 10,
        cache_creation_input_tokens: 50,
        cache_creation: { ephemeral_5m_input_tokens: 40, ephemeral_1h_input_tokens: 10 },
      },
      { output_tokens: 20 },
    ),
    EXACT + 40 * 3.75 + 10 * 6,
  ],
  [
    'cached tokens as a part of the input',
    'chat',
    [{ choices: [], usage: { prompt_tokens: 610, completion_tokens: 20, prompt_tokens_details: CACHED } }, '[DONE]'],
    EXACT + 600 * 0.3,
  ],
  ...['completed', 'incomplete', 'failed'].map((ending) => [
    `response.${ending}`,
    'responses',
    [{ type: `response.${ending}`, response: { usage: { input_tokens: 10, output_tokens: 20 } } }],
    EXACT,
  ]),
])('books exactly: %s', async (_name, wire, events, cost) => {
  const { run } = await answeredBy(streaming(events));
  await run[wire]({ stream: true });
  expect(await run.spent()).toBe(cost);
});

test('a stream with CRLF, split inside its events and characters, arrives unchanged and is booked exactly', async () => {
  const bytes = Buffer.from(sse(...EVENTS).replaceAll('\n', '\r\n'));
  const cuts = [0, 9, bytes.indexOf('\r') + 1, bytes.indexOf('é') + 1, bytes.lastIndexOf('20') + 1, bytes.length];
  const { run } = await answeredBy(async (response) => {
    response.writeHead(200, STREAM);
    for (const [index, cut] of cuts.slice(1).entries())
      await sleep(10, response.write(bytes.subarray(cuts[index], cut)));
    response.end();
  });
  expect((await run.messages({ stream: true })).text).toBe(bytes.toString());
  expect(await run.spent()).toBe(EXACT);
});

function startStream({ url, run }, signal) {
  const body = JSON.stringify({ model: CLAUDE, max_tokens: 100, messages: HI, stream: true });
  return fetch(`${url}/v1/messages`, { method: 'POST', headers: { 'x-api-key': run.token }, body, signal });
}

test('a slow reader gets all of a stream that is larger than every buffer', async () => {
  const events = [...EVENTS.slice(0, 2), ...Array(100_000).fill(EVENTS[2]), ...EVENTS.slice(3)];
  const world = await answeredBy(streaming(events));
  const response = await startStream(world);
  await sleep(200);
  expect((await response.text()) === sse(...events)).toBe(true);
  expect(await world.run.spent()).toBe(EXACT);
});

test.each([
  ['just before the usage is booked exactly', '60', EXACT],
  ['for good is booked up to the cap', '0', UP_TO_THE_CAP],
])('a caller who hangs up %s', async (_name, HANG_UP_GRACE_SECONDS, cost) => {
  let upstream: ServerResponse;
  const world = await answeredBy(
    (response) => {
      upstream = response.writeHead(200, STREAM);
      response.write(sse(EVENTS[0]));
    },
    { HANG_UP_GRACE_SECONDS },
  );
  const caller = new AbortController();
  await (await startStream(world, caller.signal)).body.getReader().read();

  caller.abort();
  if (cost === EXACT) await sleep(50).then(() => upstream.end(sse(...EVENTS.slice(1))));

  await expect.poll(world.run.spent, { timeout: 20_000 }).toBe(cost);
});

test('a cut stream breaks for the caller too, and is booked up to the cap', async () => {
  const { run } = await answeredBy((response) =>
    response.writeHead(200, STREAM).write(sse(EVENTS[0]), () => setTimeout(() => response.destroy(), 100)),
  );
  await expect(run.messages({ stream: true })).rejects.toThrow();
  expect(await run.spent()).toBeGreaterThanOrEqual(UP_TO_THE_CAP);
});

test.each([
  ['a reset connection', (response) => response.destroy(), 502],
  ['a timeout', () => {}, 504],
  ["a gateway's timeout", (response) => response.writeHead(504).end(), 504],
  ['a reply without usage', (response) => response.end('{}'), 200],
  ['a usage of zeros', (response) => response.end('{"usage":{"input_tokens":0,"output_tokens":0}}'), 200],
])('%s is booked at the whole reservation, and never sent again', async (_name, answer, status) => {
  const { run, provider, booked } = await answeredBy(answer, { CALL_TIMEOUT_SECONDS: '2' });
  expect((await run.messages()).status).toBe(status);
  expect(provider.calls).toHaveLength(1);
  expect(await run.spent()).toBe(booked().reserved_usd_micros);
});

test("a provider's refusal costs nothing, and its text is passed on without the key", async () => {
  const { run } = await answeredBy((response) =>
    response.writeHead(401, { 'anthropic-organization-id': 'org' }).end('Bad key: made-up-anthropic-key'),
  );
  const { status, text, headers } = await run.messages();
  expect([status, text]).toEqual([401, 'Bad key: [redacted]']);
  expect([headers.get('x-should-retry'), headers.get('anthropic-organization-id')]).toEqual(['false', null]);
  expect(await run.view()).toMatchObject({ consumed_usd_micros: 0, reserved_usd_micros: 0, requests: 1 });
});

test('a provider that takes no connection costs nothing', async () => {
  const { run, provider } = await answeredBy(undefined);
  provider.close();
  expect((await run.messages()).status).toBe(502);
  expect(await run.spent()).toBe(0);
});
