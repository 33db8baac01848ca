import { execFileSync } from 'node:child_process';
import { loadProfile, makeScratch, removeScratch, resolvePolicy } from '@open-autonomy/core';
import { gitIn } from '@open-autonomy/git';
import { findProfile } from '@open-autonomy/install/compile/find-profile';
import { expect, onTestFinished, test } from 'vitest';
import { forecastMonth } from '../src/backtest/forecast.ts';

async function forecast(days, layer = {}) {
  const cwd = makeScratch();
  onTestFinished(() => removeScratch(cwd));
  execFileSync('git', ['init', '--quiet', '--initial-branch=main'], { cwd });
  const input = days
    .map((day) => `commit refs/heads/main\ncommitter A <a@example.com> ${1e9 + day * 86_400} +0000\ndata 0\n`)
    .join('\n');
  execFileSync('git', ['fast-import', '--quiet'], { cwd, input });
  const { profile } = await loadProfile(findProfile('self-driving'));
  return forecastMonth(gitIn(cwd), { profile, policy: resolvePolicy(profile.box, layer) }, true);
}

const every = (step, last) => Array.from({ length: last / step + 1 }, (_, at) => at * step);

test('the bill follows the rate of the last half year', async () => {
  const [slow, fast] = [
    await forecast([-900, ...every(6, 180).slice(1)]),
    await forecast([-900, ...every(3, 180).slice(1)]),
  ];
  expect([slow.changes_a_month, fast.changes_a_month]).toEqual([5, 10]);
  expect(fast.model_usd / slow.model_usd).toBeCloseTo(2);
  expect(fast.actions_usd).toBeGreaterThan(slow.actions_usd);
});

test('one busy day is not taken for every day, and no history gives no forecast', async () => {
  expect((await forecast([0, 0, 0, 0])).changes_a_month).toBe(3);
  expect([await forecast([]), await forecast([0])]).toEqual([undefined, undefined]);
});

test("it takes the model's own price, and the budget of a run", async () => {
  const modelUsd = async (layer) => (await forecast([0, 1], layer)).model_usd;
  expect((await modelUsd({ model: { name: 'bedrock/claude-sonnet-5-5' } })) / (await modelUsd({}))).toBeCloseTo(1.1, 1);
  expect(await modelUsd({ autonomy: { level: 'pm-comment' }, budget: { max_usd_cents: 1 } })).toBe(0.01);
  expect(await modelUsd({ budget: { max_usd_cents: 1 } })).toBe(0.04);
  expect(await modelUsd({ model: { name: 'foundry/production' } })).toBeNull();
});
