import { expect, test } from 'vitest';
import { times } from '../support/floods.ts';
import { deliver, SPONSORS, sponsorship } from '../support/sponsors.ts';
import { startWorld } from '../support/world.ts';

export function sponsors(newDatabase) {
  async function start() {
    const world = await startWorld(newDatabase, SPONSORS);
    await world.admin.setVisibility({ account: 'acme/app', public: true });
    let instance = world;
    return {
      clock: world.clock,
      logs: world.logs,
      send: (...args) => deliver(instance.url, ...args),
      page: async () => (await fetch(`${instance.url}/accounts/acme/app`)).text(),
      /** A start credits what has fallen due. */
      async balanceAt(time) {
        if (time) {
          await instance.close();
          world.clock.time = Date.parse(time);
          instance = await world.startInstance();
        }
        return (await instance.admin.balance('acme/app')).balance_usd_cents;
      },
    };
  }

  test('only a signed sponsorship pays, once, as JSON or as a form', async () => {
    const { send, balanceAt } = await start();
    const event = sponsorship('created', { once: true });
    expect((await send(event, {}, 'another secret')).status).toBe(401);
    expect((await send('{"zen":"hi"}', { 'x-github-event': 'ping' })).status).toBe(200);
    expect((await send('{"action":"created"}')).status).toBe(400);
    expect(await balanceAt()).toBe(0);

    const form = new URLSearchParams({ payload: event }).toString();
    await send(form, { 'content-type': 'application/x-www-form-urlencoded' });
    expect(await balanceAt()).toBe(1000);
    await times(5, () => send(event));
    expect(await balanceAt('2027-06-01')).toBe(1000);
  });

  test('a monthly sponsorship renews on its day, at its tier, until it is cancelled', async () => {
    const { send, balanceAt, clock } = await start();
    const at = '2026-12-31T10:00:00Z';
    clock.time = Date.parse(at);
    await send(sponsorship('created', { at }));
    expect(await balanceAt('2027-02-28T09:59:00Z')).toBe(2000);
    await send(sponsorship('tier_changed', { at, cents: 300 }));
    expect(await balanceAt('2027-02-28T10:00:00Z')).toBe(2300);
    expect(await balanceAt('2027-03-30T23:00:00Z')).toBe(2300);
    await send(sponsorship('cancelled', { at, cents: 300 }));
    await send(sponsorship('created', { at }));
    expect(await balanceAt('2028-01-01')).toBe(2300);
  });

  test('a cancellation that overtakes its sponsorship stops it, and an old sponsorship gets no back pay', async () => {
    const { send, balanceAt } = await start();
    await send(sponsorship('cancelled'));
    await send(sponsorship('created'));
    await send(sponsorship('tier_changed', { login: 'old-org', cents: 7, at: '2020-01-20T00:00:00Z' }));
    expect(await balanceAt('2027-01-15')).toBe(1007);
  });

  test('a private sponsor is named nowhere, even if an older event comes again', async () => {
    const { send, page, logs } = await start();
    await send(sponsorship('created', { login: 'shy-org', privacy: 'private' }));
    await send(sponsorship('created'));
    expect(await page()).toContain('octo-org');

    await send(sponsorship('edited', { privacy: 'private' }));
    await send(sponsorship('created'));
    expect((await page()) + JSON.stringify(logs)).not.toMatch(/shy-org|octo-org/);
  });
}
