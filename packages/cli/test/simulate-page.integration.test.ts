import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PACKAGE_ROOT } from '@open-autonomy/install/package-files';
import { type Report, renderPage } from '@open-autonomy/scenarios';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { play } from '../../simulation/test/support.ts';

const folder = mkdtempSync(join(tmpdir(), 'page-'));
let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim() });
});
afterAll(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

async function open(file: string) {
  const page = await browser.newPage();
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  return { page, requests };
}

test("the demo ends with a merge, and its page shows the run's whole story, also on a phone", async () => {
  const env = { PATH: process.env.PATH, TMPDIR: folder };
  const output = execFileSync(process.execPath, ['--import', 'tsx', 'scripts/demo.ts'], {
    cwd: PACKAGE_ROOT,
    env,
    encoding: 'utf8',
  });
  const { page, requests } = await open(/^The report is at (.*)$/m.exec(output)?.[1] ?? output);

  expect(await page.locator('h1').innerText()).toMatch(/sample\s+passed/);
  const sections = ['Timeline', 'Issues', 'Pull requests', 'Jobs', 'Decisions', 'Spend'];
  expect(await page.locator('h2').allInnerTexts()).toEqual(sections);
  expect(await page.locator('#item-2 .diff .good').allInnerTexts()).toContainEqual(
    expect.stringContaining("name = 'world'"),
  );
  expect(await page.locator('#spend td:first-child').allInnerTexts()).toEqual([
    'pm',
    'developer',
    'developer',
    'reviewer',
  ]);

  const failed = page.locator('#jobs details', { has: page.locator('.tag.bad') });
  expect(await failed.locator('pre').isVisible()).toBe(false);
  await failed.locator('summary').click();
  expect(await failed.locator('pre').innerText()).toContain('Hello, Ada!');

  await page.setViewportSize({ width: 375, height: 700 });
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(375);
  expect(requests).toHaveLength(1);
});

test('what people write stays text, and a failure comes first', async () => {
  const markup = '<img src=x.png> ![a](y.png) [b](javascript:alert(1)) </pre><h2>Mine</h2>';
  const report: Report = await play(`
    repo: { install: false }
    steps:
      - open_pull: { branch: topic, title: "${markup}", body: "${markup}", files: { a.html: "${markup}" } }
    expect: { pulls: { 1: { title: Other } } }
  `);
  writeFileSync(join(folder, 'failed.html'), renderPage(report));
  const { page, requests } = await open(join(folder, 'failed.html'));

  expect(await page.locator('h2').allInnerTexts()).toEqual(['Failures', 'Timeline', 'Pull requests']);
  expect(await page.locator('#item-1 h3').innerText()).toContain(markup);
  expect(await page.locator('img, script, a:not([href^="#"])').count()).toBe(0);
  expect(requests).toHaveLength(1);
});
