import { expect, test } from 'vitest';
import { eventually, machine } from './machine.ts';

const costing = (output_tokens) => ({ input_tokens: 0, output_tokens });

test("conversations and agents make one total, under the day's one cap", async () => {
  const { oa, json, model } = await machine({
    policy: { budget: { max_usd_cents: 100, max_daily_usd_cents: 100 }, chat: { max_usd_cents: 50 } },
    script: {
      developer: [{ result: { summary: 'Nothing' }, usage: costing(4000) }],
      ask: [{ result: 'A demo.', usage: costing(20_000) }],
    },
  });
  await oa('run', 'developer', 'Add usage');
  const cost = async () => Math.round(100 * Number(/Cost: \$([\d.]+)/.exec((await oa('report')).stdout)[1]));
  const agents = await cost();
  let conversations = 0;
  while (agents + conversations <= 50) conversations += (await json('ask', 'What is this?')).usd_cents;
  expect([agents > 0, await cost()]).toEqual([true, agents + conversations]);
  expect((await oa('run', 'developer', 'Add more')).output).toContain('max_daily_usd_cents');
  expect(model.runs.filter(({ agent }) => agent === 'developer')).toHaveLength(1);
});

test('`ask` says that the provider is down, and can be stopped', async () => {
  const { launch } = await machine({ script: { ask: [{ error: { status: 503, message: 'Away', times: 1000 } }] } });
  const { child, seen, ended } = launch('ask', 'What is this?');
  await eventually(() => expect(seen.output).toMatch(/503/));
  expect(child.exitCode).toBeNull();
  child.kill('SIGINT');
  expect((await ended).code).not.toBe(0);
});
