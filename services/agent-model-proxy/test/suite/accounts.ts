import { expect, test } from 'vitest';
import { CAP, times } from '../support/floods.ts';
import { gate, startWorld } from '../support/world.ts';

export function accounts(newDatabase) {
  test('a key moves money once, however often and however late it comes', async () => {
    const { admin, clock, close, startInstance } = await startWorld(newDatabase);
    const funding = { account: 'Acme/App', usd_cents: 2500, key: 'invoice-1' };

    const results = await times(10, () => admin.fund(funding));
    expect(results.filter(({ applied }) => applied)).toHaveLength(1);
    await close();
    clock.time += 5 * 365 * 86_400_000;

    const later = (await startInstance()).admin;
    expect(await later.fund(funding)).toMatchObject({
      applied: false,
      accounts: [{ account: 'acme/app', balance_usd_cents: 2500 }],
    });
    await expect(later.fund({ ...funding, usd_cents: 1 })).rejects.toMatchObject({ code: 'key_reused' });
    await expect(later.refund(funding)).rejects.toMatchObject({ code: 'key_reused' });
  });

  test('grants at once never overdraw, and a refused key can be used later', async () => {
    const { admin } = await startWorld(newDatabase);
    await admin.fund({ account: 'acme', usd_cents: 1000, key: 'first' });
    const grant = (index) => admin.grant({ from: 'acme', to: 'acme/app', usd_cents: 300, key: `grant-${index}` });

    const results = await times(8, (index) => grant(index).catch((error) => error.code));

    expect(results.filter((result) => result === 'insufficient_balance')).toHaveLength(5);
    expect((await admin.accounts()).map((each) => each.balance_usd_cents)).toEqual([100, 900]);
    await admin.fund({ account: 'acme', usd_cents: 200, key: 'second' });
    expect((await grant(results.indexOf('insufficient_balance'))).applied).toBe(true);
    expect((await admin.audit()).balanced).toBe(true);
  });

  test('a refund cannot take money that a call has reserved', async () => {
    const { admin, provider, mint } = await startWorld(newDatabase, { ENFORCE_ACCOUNT_BALANCE: 'true' });
    const { opened, open } = gate();
    Object.assign(provider, { hold: () => opened, outputTokens: 10 });
    await admin.fund({ account: 'acme/app', usd_cents: 50, key: 'in' });
    const call = (await mint()).messages({ max_tokens: 20_000 });
    await expect.poll(() => provider.inFlight, { timeout: 20_000 }).toBe(1);
    const refund = () => admin.refund({ account: 'acme/app', usd_cents: 40, key: 'out' });

    await expect(refund()).rejects.toMatchObject({ code: 'insufficient_balance' });
    open();
    await call;
    expect((await refund()).accounts[0].balance_usd_micros).toBe(100_000 - provider.bill);
  });

  test('an enforced balance admits no unfunded run, and bounds all runs together', async () => {
    const { admin, provider, open, openAndRedeem } = await startWorld(newDatabase, { ENFORCE_ACCOUNT_BALANCE: 'on' });
    const refused = await open();
    expect([refused.status, refused.json.error.message]).toEqual([402, expect.stringContaining('proxy fund acme/app')]);
    await admin.fund({ account: 'acme/app', usd_cents: 50, key: 'in' });
    const runs = await times(3, () => openAndRedeem());

    await times(60, (index) => runs[index % 3].messages({ max_tokens: 1000 }));

    expect(provider.bill).toBeLessThanOrEqual(CAP);
    expect((await admin.balance('acme/app')).balance_usd_micros).toBe(CAP - provider.bill);
  });

  test('runs are listed newest first, by repository', async () => {
    const { admin, mint, clock } = await startWorld(newDatabase);
    const ids = [];
    for (const repo of ['acme/app', 'acme/other', 'acme/app']) {
      clock.time += 1;
      ids.push((await mint({ repo })).id);
    }
    expect((await admin.runs({ repo: 'ACME/app' })).map((run) => run.run_id)).toEqual([ids[2], ids[0]]);
    expect((await admin.runs({ limit: 2 })).map((run) => run.run_id)).toEqual([ids[2], ids[1]]);
  });

  test('a private account looks like none, and a private run stays hidden once the repository is public', async () => {
    const { url, openAndRedeem, open } = await startWorld(newDatabase);
    const look = (name) =>
      Promise.all(
        [`accounts/${name}`, `badges/${name}.svg`, ''].map(async (path) => {
          const response = await fetch(`${url}/${path}`);
          return [response.status, await response.text()];
        }),
      );
    const nothing = await look('acme/none');
    await (await openAndRedeem({ repository_visibility: 'private' }, { agent: 'secret-agent' })).messages();
    expect(await look('acme/app')).toEqual(nothing);

    await open({}, { agent: 'open-agent' });
    const [[status, page], , [, index]] = await look('acme/app');
    expect([status, page.includes('open-agent'), page.includes('secret-agent')]).toEqual([200, true, false]);
    expect(index).toContain('/accounts/acme/app');

    await open({ repository_visibility: 'internal' });
    expect(await look('acme/app')).toEqual(nothing);
  });
}
