import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { cents } from '../../../packages/cli/src/proxy/arguments.ts';
import { command, serve } from './support/program.ts';
import { ADMIN_TOKEN, bearer, CLAUDE, sqlite, startWorld } from './support/world.ts';

async function start() {
  const world = await startWorld();
  const env = { MODEL_PROXY_URL: `${world.url}/v1/`, MODEL_PROXY_ADMIN_TOKEN: ADMIN_TOKEN };
  return { ...world, proxy: (line, more) => command(line.split(' '), { ...env, ...more }) };
}

test('serve needs no set-up, says what is missing, serves its pages and stops cleanly', async () => {
  const cwd = dirname((await sqlite()).slice('file:'.length));
  const proxy = await serve({}, { args: ['--port', '0'], cwd });
  expect(await (await fetch(`${proxy.url}/badges/a/b.svg`)).text()).toContain('not public');

  const second = await command(['serve', '--port', new URL(proxy.url).port], { DATABASE_URL: await sqlite() });
  expect(second).toMatchObject({ code: 1, stderr: expect.stringMatching(/^Could not listen.*PORT\.\n$/) });

  expect(await proxy.stop('SIGTERM')).toBe(0);
  const events = proxy
    .output()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).event);
  expect(events).toEqual(['listening', 'no_provider', 'nobody_trusted', 'stopped']);
  expect(existsSync(join(cwd, 'agent-model-proxy.db'))).toBe(true);
});

test("serve outlives its log's reader", async () => {
  const proxy = await serve({ PORT: '0', DATABASE_URL: await sqlite(), MODEL_PROXY_ADMIN_TOKEN: ADMIN_TOKEN });
  proxy.closeLog();
  for (const key of ['one', 'two', 'three']) await proxy.admin.fund({ account: 'acme', usd_cents: 1, key });
  expect(await proxy.stop('SIGTERM')).toBe(0);
});

test('fund, grant, refund and balance move and show money', async () => {
  const { proxy } = await start();
  expect((await proxy('fund acme $1,000 --key invoice')).stdout).toContain('Added $1,000.00 to acme');
  expect((await proxy('fund acme 1000 --key invoice')).stdout).toContain('nothing moved');
  await proxy('grant acme acme/app 19.99');
  await proxy('refund acme/app 7.5');

  expect((await proxy('balance')).stdout).toMatch(/acme +\$980\.01.*\nacme\/app +\$12\.49/);
  expect(JSON.parse((await proxy('balance acme/app --json')).stdout).balance_usd_cents).toBe(1249);
  expect((await proxy('audit')).stdout).toContain('The ledger balances: 4 entries');
  const [, page] = /public at (\S+)/.exec((await proxy('publish acme/app')).stdout);
  expect(await (await fetch(page)).text()).toContain('$12.49');
});

test('a minted token works until its run is revoked', async () => {
  const world = await start();
  const run = bearer(world, (await world.proxy(`mint acme/app 2 --model ${CLAUDE}`)).stdout.trim());
  expect((await run.messages()).status).toBe(200);

  const [, id] = /(run_\w+) .*open +\$0\.01 of \$2\.00/.exec((await world.proxy('runs acme/app')).stdout);
  expect((await world.proxy(`revoke ${id}`)).stdout).toContain('revoked');
  expect((await run.messages()).status).toBe(401);
});

test('a mistake gets its cause and no stack trace', async () => {
  const { proxy, provider } = await start();
  provider.answer = (response) => response.destroy();
  for (const [line, env, code, cause] of [
    ['fund acme 7,50', {}, 2, '7.50'],
    ['refund acme/none 5', {}, 1, 'no account acme/none'],
    ['balance', { MODEL_PROXY_ADMIN_TOKEN: '' }, 1, 'Set MODEL_PROXY_ADMIN_TOKEN'],
    ['balance', { MODEL_PROXY_ADMIN_TOKEN: 'wrong' }, 1, 'missing or wrong'],
    [`fund acme 5 --url ${provider.url}`, {}, 1, 'Try again with --key'],
    ['serve', { MODEL_PROXY_TRUST: 'acme/app' }, 1, 'gh api'],
  ]) {
    const result = await proxy(line, env);
    expect(result, line).toMatchObject({ code, stdout: '', stderr: expect.stringContaining(cause) });
    expect(result.stderr).not.toMatch(/\n\s+at /);
  }
});

test('an amount is read exactly, or not at all', () => {
  expect(['19.99', '.5', '$1,234.05', ' 7 '].map(cents)).toEqual([1999, 50, 123_405, 700]);
  for (const text of ['', '$', '0', '-5', '1e3', '1.005', '0,500', '10000001']) expect(() => cents(text)).toThrow();
});
