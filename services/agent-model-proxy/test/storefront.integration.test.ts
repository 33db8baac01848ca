import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { deliver, SPONSORS, sponsorship } from './support/sponsors.ts';
import { sqlite, startWorld } from './support/world.ts';

const [HOUR, DAY] = [3_600_000, 86_400_000];

let browser: Awaited<ReturnType<typeof chromium.launch>>;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: execFileSync('which', ['chromium']).toString().trim() });
});
afterAll(() => browser?.close());

async function visit(url, options = {}) {
  const page = await browser.newPage(options);
  onTestFinished(() => page.close());
  const faults = [];
  page.on('console', (message) => faults.push(message.text()));
  page.on('request', (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()));
  await page.goto(url);
  return { page, faults, figures: () => page.locator('.figure').allTextContents() };
}

/** A proxy at which `spend` makes one run that costs exactly so many cents. */
async function start(settings) {
  const world = await startWorld(sqlite, settings);
  let runs = 0;
  async function spend(cents, asked = {}) {
    const run_id = String(++runs);
    const run = await world.openAndRedeem({ run_id }, { max_usd_cents: 500, item: 100 + runs, ...asked });
    const usage = { input_tokens: 10, output_tokens: (cents * 10_000 - 30) / 15 };
    world.provider.answer = (response) => response.end(JSON.stringify({ usage }));
    await run.messages({ max_tokens: usage.output_tokens });
    await world.asWorkflow('runs/close', { run_id, run_attempt: 1 });
  }
  return { ...world, spend };
}

test('the page shows balance, burn, runway, spend, runs and sponsors, on a desk and on a phone', async () => {
  const { url, admin, clock, spend, open } = await start(SPONSORS);
  await admin.fund({ account: 'acme/app', usd_cents: 10_000, key: 'start' });
  const cents = [60, 90, 45, 150, 210, 120, 30, 180, 240, 90, 150, 60, 270, 120];
  for (const [index, amount] of [...cents.toReversed(), ...cents].entries()) {
    clock.time += DAY;
    await spend(amount, { agent: ['developer', 'reviewer', 'pm'][index % 3] });
  }
  clock.time += HOUR;
  await open({}, { agent: 'developer' });
  await deliver(url, sponsorship('created', { once: true }));

  const { page, faults, figures } = await visit(`${url}/accounts/Acme/App`, { viewport: { width: 1100, height: 800 } });

  // $110 came in, and each fortnight cost $18.15.
  expect(await figures()).toEqual(['$73.70', '$1.30', '56 days']);
  const heights = await page.locator('svg rect').evaluateAll((bars) => bars.map((bar) => bar.getBBox().height));
  expect(heights).toHaveLength(30);
  expect(heights.at(-2) / heights.at(-1)).toBeCloseTo(270 / 120, 1);
  expect(await page.locator('tbody tr').nth(0).innerText()).toMatch(/developer\s+#7.*running/s);
  expect(await page.locator('tbody tr').nth(1).innerText()).toMatch(/#128.*ended.*\$1\.20 of \$5\.00/s);
  const hrefOf = (name) => page.getByRole('link', { name }).getAttribute('href');
  expect(await hrefOf('Sponsor this project')).toBe('https://github.com/sponsors/acme');
  expect(await hrefOf('octo-org')).toBe('https://github.com/octo-org');
  expect(await page.getByAltText('The badge').evaluate((image) => image.naturalWidth)).toBeGreaterThan(100);
  expect(await (await fetch(`${url}/badges/acme/app.svg`)).text()).toContain('$73.70, 56 days');
  expect(faults).toEqual([]);

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await background()).not.toBe(light);
  await page.setViewportSize({ width: 360, height: 700 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("an agent's name stays text, and the figures follow the account from unfunded to empty", async () => {
  const { url, admin, spend } = await start({});
  const agent = '<img src=x onerror=alert(1)>';
  await spend(30, { agent });
  const { page, faults, figures } = await visit(`${url}/accounts/acme/app`);
  const figuresAfterFunding = async (key) => {
    await admin.fund({ account: 'acme/app', usd_cents: 30, key });
    await page.reload();
    return figures();
  };

  expect(await page.locator('tbody td').first().innerText()).toBe(agent);
  expect(await figures()).toEqual(['$0.30', '$0.30']);
  expect(await figuresAfterFunding('first')).toEqual(['$0.00', '$0.30', 'none']);
  expect(await figuresAfterFunding('second')).toEqual(['$0.30', '$0.30', '1 day']);
  expect(faults).toEqual([]);
});
