import { afterAll, describe, expect, test } from 'vitest';
import { INVARIANTS } from '../faults/audit/index.ts';
import { buildTrace, runCampaign } from '../faults/campaign.ts';
import { clearGround, playHistory, prepareGround } from '../faults/history.ts';
import { SABOTAGES } from '../faults/sabotage.ts';

const HISTORIES = 100;
const ground = await prepareGround();
afterAll(() => clearGround(ground));

test(`${HISTORIES} histories of faults break no invariant`, async () => {
  const { failures, reached } = await runCampaign(ground, { seed: 1, histories: HISTORIES });
  expect(failures, 'Replay one with `npm run bench:faults -- --seed S`.').toEqual([]);
  // A runtime that did nothing would break none either.
  expect(reached.merges['by the gate']).toBeGreaterThan(HISTORIES / 10);
  expect(reached.faults['crash after']).toBeGreaterThan(HISTORIES / 10);
  expect(reached.activity['races for the log']).toBeGreaterThan(HISTORIES / 10);
});

test('a seed replays its history exactly', async () => {
  const first = await buildTrace(ground, 2);
  expect(await buildTrace(ground, 3)).not.toBe(first);
  expect(await buildTrace(ground, 2)).toBe(first);
});

describe('the auditor', () => {
  test('has a sabotage for each invariant', () => {
    const broken = Object.values(SABOTAGES).map(({ breaks }) => breaks);
    expect(broken.sort()).toEqual(Object.keys(INVARIANTS).sort());
  });

  test.each(Object.entries(SABOTAGES))('notices the sabotage %s', async (_name, sabotage) => {
    const found = new Set();
    for (let seed = sabotage.firstSeed ?? 1; seed <= 1000 && !found.has(sabotage.breaks); seed += 1) {
      const { failures } = await runCampaign(ground, { seed, histories: 1 }, sabotage);
      for (const { invariant } of failures[0]?.violations ?? []) found.add(invariant);
    }
    expect(found).toContain(sabotage.breaks);
  });
});

test('an error on one thread is reported there, and the other threads are merged', async () => {
  const tamper = (services) => {
    const timeline = (number) =>
      number === 1 ? Promise.reject(new RangeError('Too deep.')) : services.host.timeline(number);
    return { ...services, host: { ...services.host, timeline } };
  };
  const worlds = [];
  for (let seed = 1; seed <= 20; seed += 1) worlds.push((await playHistory(ground, seed, { tamper })).world);
  const merging = worlds.filter(({ journal }) => journal.some(({ type }) => type === 'merged'));
  expect(merging.length).toBeGreaterThan(0);
  for (const { topics } of merging)
    expect(topics.get(1).comments.filter(({ body }) => body.includes('An error keeps #1'))).toHaveLength(1);
});
