import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { AdminClient, readSettings, startProxy } from '../../src/index.ts';
import { CAP, times } from '../support/floods.ts';
import { serve } from '../support/program.ts';
import { startProvider } from '../support/provider.ts';
import { ADMIN_TOKEN, CLAUDE, environment, HI, post } from '../support/world.ts';

export function crash(newDatabase) {
  test('after kill -9 under load, the journal balances, nothing is forgotten and the cap holds', async () => {
    const provider = await startProvider();
    onTestFinished(() => void provider.close());
    const env = { ...environment(provider, await newDatabase()), QUEUE_TIMEOUT_SECONDS: '0' };
    let proxy = await serve(env);
    const { token } = await proxy.admin.mint({ repo: 'a/b', models: [CLAUDE], max_usd_cents: 50, max_requests: 9999 });
    const request = { model: CLAUDE, max_tokens: 50, messages: HI, stream: true };
    const callUntilRefused = async (url) => {
      while ((await post(`${url}/v1/messages`, request, { 'x-api-key': token })).status === 200);
    };

    for (const lastCall of [60, 125, 200]) {
      // The provider itself kills the proxy, so a billed call is always in flight.
      provider.hold = () => (provider.calls.length === lastCall ? proxy.stop('SIGKILL') : sleep(5));
      await times(16, () => callUntilRefused(proxy.url).catch(() => undefined));
      proxy = await serve(env);
      const report = await proxy.admin.audit();
      expect(provider.calls.length).toBeGreaterThanOrEqual(lastCall);
      expect(report.balanced).toBe(true);
      expect(report.consumed_usd_micros + report.reserved_usd_micros).toBeGreaterThanOrEqual(provider.bill);
    }
    expect(await proxy.stop('SIGTERM')).toBe(0);

    // On PostgreSQL, a dead instance's calls stay reserved until it has been silent for a minute.
    const last = await startProxy(readSettings(env), { now: () => Date.now() + 61_000 });
    onTestFinished(() => last.close());
    await times(4, () => callUntilRefused(last.url));
    await callUntilRefused(last.url);
    const report = await new AdminClient(last.url, ADMIN_TOKEN).audit();
    expect(report).toMatchObject({ balanced: true, reserved_usd_micros: 0 });
    expect(report.consumed_usd_micros).toBeGreaterThan(Math.max(provider.bill, 0.99 * CAP));
    expect(report.consumed_usd_micros).toBeLessThanOrEqual(CAP);
  });
}
