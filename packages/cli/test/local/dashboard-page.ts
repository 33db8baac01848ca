import { expect } from 'vitest';
import { eventually } from './machine.ts';
import { openPage } from './pictures.ts';

export const HOSTILE = '<img src=x onerror="document.title=1"><script>document.title=1</script>';

/** Starts the dashboard, and opens its inbox. Whatever the page loads from elsewhere, or complains of, is a stray. */
export async function openDashboard({ launch }, ...args) {
  const program = launch('dashboard', ...args);
  const url = await eventually(() => /http:\S+/.exec(program.seen.stdout)[0]);
  const page = await openPage({ viewport: { width: 1280, height: 800 }, locale: 'en-US', timezoneId: 'Asia/Kolkata' });
  page.setDefaultTimeout(120_000);
  const strays = [];
  page.on('request', (request) => request.url().startsWith(new URL(url).origin) || strays.push(request.url()));
  page.on('console', (message) => strays.push(message.text()));
  page.on('pageerror', (error) => strays.push(error.message));
  await page.goto(url);
  const text = (selector = 'main') => page.locator(selector).first().innerText();
  return {
    ...{ program, url, page, strays, text },
    open: (path) => page.goto(url.replace('/?', `/1${path}?`)),
    /** Without a reload. */
    shows: (selector, pattern) => eventually(async () => expect(await text(selector)).toMatch(pattern)),
    buttons: async () =>
      (await page.locator('#buttons button').allInnerTexts()).map((label) => label.replace(/ [\da-f]{7}$/, '')),
    async press(name) {
      await page.getByRole('button', { name, exact: typeof name === 'string' }).press('Enter');
      await page.locator('#reply:not(.info) > strong').waitFor();
      const reply = await text('#reply');
      await page.getByRole('button', { name: 'Close' }).click();
      return reply;
    },
  };
}
