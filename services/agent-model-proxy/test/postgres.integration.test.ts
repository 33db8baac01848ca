import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { storeSuite } from './suite/index.ts';
import { CAP, FLOODS, statusesOf, times } from './support/floods.ts';
import { startPostgres } from './support/postgres.ts';
import { serve } from './support/program.ts';
import { startProvider } from './support/provider.ts';
import { bearer, CLAUDE, environment, GPT, gate, startWorld } from './support/world.ts';

let postgres: Awaited<ReturnType<typeof startPostgres>>;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres?.stop());
const newDatabase = () => postgres.newDatabase();

storeSuite(newDatabase);

describe('two instances', () => {
  test('two programs that start at once on an empty database share one cap through every flood', async () => {
    const provider = await startProvider();
    onTestFinished(() => void provider.close());
    provider.hold = () => sleep(30);
    const env = environment(provider, await newDatabase());
    const proxies = await times(2, () => serve(env));
    const terms = { repo: 'acme/app', models: [CLAUDE, GPT], max_usd_cents: 50, max_requests: 1000 };

    for (const { name, wire, body, passes } of FLOODS) {
      provider.bill = 0;
      const minted = await proxies[0].admin.mint(terms);
      const runs = proxies.map((proxy) => bearer(proxy, minted.token, minted.run.run_id));

      const replies = await times(200, (index) => runs[index % 2][wire](body));

      expect(statusesOf(replies), name).toEqual(passes ? [200, 402] : [400]);
      expect(provider.bill, name).toBeLessThanOrEqual(CAP);
      expect(await runs[1].spent(), name).toBe(provider.bill);
    }
    for (const proxy of proxies) expect(proxy.output()).toContain('"booked":"exact"');
    expect(await proxies[1].admin.audit()).toMatchObject({ balanced: true, reserved_usd_micros: 0 });
  });

  test('a run revoked through one is refused by the other at once, and its call there is cut off', async () => {
    const { mint, provider, startInstance } = await startWorld(newDatabase, { HANG_UP_GRACE_SECONDS: '0' });
    provider.hold = () => gate().opened;
    const run = await mint();
    const call = run.messages().catch(() => 'cut off');
    await expect.poll(() => provider.inFlight, { timeout: 20_000 }).toBe(1);
    const other = await startInstance();
    expect((await run.view()).consumed_usd_micros).toBe(0);

    await other.admin.revoke(run.id);

    expect((await run.messages()).status).toBe(401);
    expect(await call).toBe('cut off');
  });
});

test('while the database is away no call is sent, and one under way is booked exactly on its return', async () => {
  const { mint, provider, databaseUrl, url } = await startWorld(newDatabase);
  const { opened, open } = gate();
  provider.hold = () => opened;
  const run = await mint();
  const call = run.messages();
  await expect.poll(() => provider.inFlight, { timeout: 20_000 }).toBe(1);

  const restore = await postgres.cutOff(databaseUrl);
  open();

  expect((await call).status).toBe(200);
  expect((await run.messages()).status).toBe(503);
  expect((await fetch(`${url}/healthz`)).status).toBe(503);
  expect(provider.calls).toHaveLength(1);
  await restore();
  await expect.poll(run.spent, { timeout: 20_000 }).toBe(provider.bill);
});
