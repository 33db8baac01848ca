import { expect, onTestFinished, test } from 'vitest';
import { openStore } from '../../src/store/open.ts';
import { gate, startWorld } from '../support/world.ts';

async function connect(url) {
  const store = await openStore(url, () => {});
  onTestFinished(() => store.close());
  return store;
}

export function storage(newDatabase) {
  test('the journal cannot be rewritten, and the audit finds a total that differs from it', async () => {
    const { mint, admin, databaseUrl } = await startWorld(newDatabase);
    await (await mint()).messages();
    const store = await connect(databaseUrl);

    await expect(store.run('UPDATE journal SET spent = 0')).rejects.toThrow('append-only');
    await expect(store.run('DELETE FROM journal')).rejects.toThrow('append-only');
    for (const table of ['accounts', 'runs', 'days']) {
      await store.run(`UPDATE ${table} SET spent = spent - 1`);
      expect((await admin.audit()).balanced).toBe(false);
      await store.run(`UPDATE ${table} SET spent = spent + 1`);
    }
    expect((await admin.audit()).balanced).toBe(true);
  });

  test('no prompt, token or key is stored, logged or counted', async () => {
    const { openAndRedeem, databaseUrl, logs, url } = await startWorld(newDatabase, { MODEL_PROXY_METRICS_TOKEN: 'm' });
    const run = await openAndRedeem();
    await run.responses({ input: 'a confidential prompt' });
    await run.responses({ 'confidential field': 1 });
    const store = await connect(databaseUrl);
    const tables = ['accounts', 'runs', 'days', 'holds', 'journal', 'used_identities'];
    const rows = await Promise.all(tables.map((table) => store.all(`SELECT * FROM ${table}`)));
    const metrics = await (await fetch(`${url}/metrics`, { headers: { authorization: 'Bearer m' } })).text();

    expect(metrics).toContain('model_proxy_calls_total{provider="openai",booked="exact"} 1');
    expect(JSON.stringify(rows)).toContain(run.id);
    expect(JSON.stringify([rows, logs, metrics])).not.toMatch(/confidential|héllo|oa_run_|oa_ticket_|made-up|eyJ/);
  });

  test('a ledger of a later release is refused', async () => {
    const url = await newDatabase();
    await (await connect(url)).run('INSERT INTO migrations (version) VALUES (99)');
    await expect(connect(url)).rejects.toThrow('Upgrade open-autonomy');
  });

  test('a shutdown lets a call end within its grace', async () => {
    const { mint, provider, close, startInstance } = await startWorld(newDatabase, { SHUTDOWN_GRACE_SECONDS: '60' });
    const { opened, open } = gate();
    provider.hold = () => opened;
    const call = (await mint()).messages({ stream: true });
    await expect.poll(() => provider.inFlight, { timeout: 20_000 }).toBe(1);

    const closed = close();
    setTimeout(open, 100);

    expect((await call).text).toContain('message_stop');
    await closed;
    expect((await (await startInstance()).admin.audit()).consumed_usd_micros).toBe(provider.bill);
  });

  test('a shutdown books a call that outlasts its grace', async () => {
    const { mint, provider, close, startInstance } = await startWorld(newDatabase);
    provider.hold = () => gate().opened;
    const call = (await mint()).messages().catch(() => 'cut off');
    await expect.poll(() => provider.inFlight, { timeout: 20_000 }).toBe(1);

    await close();

    expect(await call).toBe('cut off');
    const report = await (await startInstance()).admin.audit();
    expect(report).toMatchObject({ balanced: true, reserved_usd_micros: 0 });
    expect(report.consumed_usd_micros).toBeGreaterThanOrEqual(provider.bill);
  });
}
