import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { CAP, FLOODS, statusesOf, times } from '../support/floods.ts';
import { gate, startWorld } from '../support/world.ts';

export function caps(newDatabase) {
  test.each(FLOODS)("200 calls at once stay within 50 cents by the provider's bill: $name", async (flood) => {
    const { provider, admin, mint } = await startWorld(newDatabase);
    provider.hold = () => sleep(30);
    const run = await mint({ max_usd_cents: 50 });

    const replies = await times(200, () => run[flood.wire](flood.body));

    expect(statusesOf(replies)).toEqual(flood.passes ? [200, 402] : [400]);
    expect(provider.bill).toBeLessThanOrEqual(CAP);
    expect(provider.bill).toBeGreaterThanOrEqual(flood.passes ? 0.8 * CAP : 0);
    expect(await admin.audit()).toMatchObject({
      balanced: true,
      consumed_usd_micros: provider.bill,
      reserved_usd_micros: 0,
    });
  });

  test('of 20 calls that could each cost 30 cents, $1 lets three fly, and the rest wait their turn', async () => {
    const { provider, mint } = await startWorld(newDatabase);
    const { opened, open } = gate();
    Object.assign(provider, { hold: () => opened, outputTokens: 100 });
    const run = await mint({ max_usd_cents: 100 });

    const replies = times(20, () => run.messages({ max_tokens: 20_000 }));
    await expect.poll(() => provider.inFlight, { timeout: 20_000 }).toBe(3);
    await sleep(200);
    open();

    expect(statusesOf(await replies)).toEqual([200]);
    expect(provider.mostInFlight).toBe(3);
    expect(await run.spent()).toBe(provider.bill);
  });

  test('a call that cannot wait any longer for reserved money is told to retry', async () => {
    const { provider, mint } = await startWorld(newDatabase, { QUEUE_TIMEOUT_SECONDS: '0' });
    const { opened, open } = gate();
    provider.hold = () => opened;
    const run = await mint({ max_usd_cents: 50 });
    const first = run.messages({ max_tokens: 20_000 });
    await expect.poll(() => provider.inFlight, { timeout: 20_000 }).toBe(1);

    const second = await run.messages({ max_tokens: 20_000 });

    expect([second.status, second.headers.get('x-should-retry')]).toEqual([429, 'true']);
    expect((await run.view()).exhausted).toBe(false);
    open();
    await first;
  });

  test('the request cap holds under concurrency, and answers a final 402', async () => {
    const { provider, mint } = await startWorld(newDatabase);
    const run = await mint({ max_requests: 5 });

    const refused = (await times(30, () => run.messages())).filter(({ status }) => status !== 200);

    expect(provider.calls).toHaveLength(5);
    expect(statusesOf(refused)).toEqual([402]);
    expect(refused[0].headers.get('x-should-retry')).toBe('false');
    expect(refused[0].json.error.message).toContain('budget.max_requests');
    expect(await run.view()).toMatchObject({ requests: 5, exhausted: true });
  });

  test.each([
    ['MAX_REPOSITORY_DAILY_USD_CENTS', () => 'acme/app'],
    ['MAX_DAILY_USD_CENTS', (index) => `acme/app${index}`],
  ])('%s holds across runs, and renews at midnight UTC', async (setting, repoOf) => {
    const { provider, mint, clock } = await startWorld(newDatabase, { [setting]: '50' });
    clock.time = Date.parse('2026-12-10T23:59:59.999Z');
    const runs = await times(4, (index) => mint({ repo: repoOf(index) }));

    await times(60, (index) => runs[index % 4].messages({ max_tokens: 1000 }));

    expect(provider.bill).toBeLessThanOrEqual(CAP);
    expect((await runs[0].messages({ max_tokens: 1000 })).json.error.message).toContain(setting);
    clock.time += 1;
    expect((await runs[0].messages({ max_tokens: 1000 })).status).toBe(200);
  });

  test.each(['MAX_ACTIVE_RUNS', 'MAX_REPOSITORY_ACTIVE_RUNS'])('%s counts open runs alone', async (setting) => {
    const { open, admin, clock } = await startWorld(newDatabase, { [setting]: '2' });

    const replies = await times(6, () => open());

    const opened = replies.filter(({ status }) => status === 200);
    expect(opened).toHaveLength(2);
    expect(replies.find(({ status }) => status === 429).json.error.message).toContain(setting);
    await admin.revoke(opened[0].json.run_id);
    expect([(await open()).status, (await open()).status]).toEqual([200, 429]);
    clock.time += 31 * 60_000;
    expect((await open()).status).toBe(200);
  });

  test('revoking cuts off a call under way, and books its worst case', async () => {
    const { provider, mint, admin } = await startWorld(newDatabase, { HANG_UP_GRACE_SECONDS: '0' });
    provider.hold = () => gate().opened;
    const run = await mint();
    const call = run.messages().catch(() => 'cut off');
    await expect.poll(() => provider.inFlight, { timeout: 20_000 }).toBe(1);

    expect((await admin.revoke(run.id)).state).toBe('revoked');

    expect(await call).toBe('cut off');
    await expect.poll(run.spent, { timeout: 20_000 }).toBeGreaterThanOrEqual(provider.bill);
    expect(await run.messages()).toMatchObject({ status: 401, json: { error: { code: 'run_revoked' } } });
  });
}
