import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai';
import { expect, test } from 'vitest';
import { CLAUDE, GPT, HI, startWorld } from './support/world.ts';

test("Anthropic's client works unchanged, and is booked what the provider bills", async () => {
  const world = await startWorld();
  const run = await world.openAndRedeem();
  const client = new Anthropic({ baseURL: world.url, apiKey: run.token, authToken: null });
  const request = { model: CLAUDE, max_tokens: 50, messages: HI };

  expect((await client.messages.create(request)).content[0].text).toBe('héllo');
  expect(await client.messages.stream(request).finalText()).toBe('héllo');
  await client.beta.messages.create({ ...request, betas: ['some-beta'] });
  expect(world.provider.calls[2].headers).toMatchObject({
    'anthropic-beta': 'some-beta',
    'x-api-key': 'made-up-anthropic-key',
  });
  expect(await client.messages.countTokens({ model: CLAUDE, messages: HI })).toEqual({ input_tokens: 7 });
  expect((await client.models.list()).data.map(({ id }) => id)).toEqual([CLAUDE, GPT]);

  expect(await run.view()).toMatchObject({
    consumed_usd_micros: world.provider.bill,
    reserved_usd_micros: 0,
    requests: 3,
  });
  expect(JSON.stringify(world.provider.calls)).not.toContain(run.token);
});

test("OpenAI's client works unchanged, and is booked what the provider bills", async () => {
  const world = await startWorld();
  world.provider.outputTokens = 20;
  const run = await world.mint();
  const client = new OpenAI({ baseURL: `${world.url}/v1`, apiKey: run.token });
  const chunksOf = async (more) => {
    const chunks = [];
    for await (const chunk of await client.chat.completions.create({ model: GPT, messages: HI, stream: true, ...more }))
      chunks.push(chunk);
    return chunks;
  };

  expect((await client.chat.completions.create({ model: GPT, messages: HI })).choices[0].message.content).toBe('héllo');
  // A caller who did not ask for the usage chunk may read choices[0] of every chunk.
  expect((await chunksOf({})).map((chunk) => chunk.choices[0].delta.content ?? '').join('')).toBe('héllo');
  expect((await chunksOf({ stream_options: { include_usage: true } })).at(-1).usage.completion_tokens).toBe(20);
  expect((await client.responses.create({ model: GPT, input: 'hi' })).output_text).toBe('héllo');
  expect((await client.responses.stream({ model: GPT, input: 'hi' }).finalResponse()).status).toBe('completed');
  expect((await client.models.list()).data.map(({ id }) => id)).toEqual([CLAUDE, GPT]);

  await expect
    .poll(run.view)
    .toMatchObject({ consumed_usd_micros: world.provider.bill, reserved_usd_micros: 0, requests: 5 });
  expect(world.provider.calls[0].headers.authorization).toBe('Bearer made-up-openai-key');
});

test('both clients take an exhausted budget as a final 402 in their own format', async () => {
  const world = await startWorld();
  const run = await world.mint({ max_usd_cents: 0 });
  const anthropic = new Anthropic({ baseURL: world.url, apiKey: run.token, authToken: null });
  const openai = new OpenAI({ baseURL: `${world.url}/v1`, apiKey: run.token });

  const first = await anthropic.messages
    .create({ model: CLAUDE, max_tokens: 50, messages: HI })
    .catch((error) => error);
  expect(first).toMatchObject({ status: 402, error: { type: 'error', error: { type: 'billing_error' } } });
  expect(first.headers.get('x-should-retry')).toBe('false');
  const second = await openai.responses.create({ model: GPT, input: 'hi' }).catch((error) => error);
  expect(second).toMatchObject({ status: 402, type: 'insufficient_quota', code: 'budget_exhausted' });
  expect(second.message).toContain('budget.max_usd_cents');

  expect(world.logs.filter(({ event }) => event === 'refused')).toHaveLength(2);
  expect(world.provider.calls).toEqual([]);
  expect((await run.view()).exhausted).toBe(true);
});
