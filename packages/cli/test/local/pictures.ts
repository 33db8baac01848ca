/** With PICTURES set to a folder, the tests of the terminal and the dashboard save what they see. The manual's come from there. */

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';

export async function openPage(options = {}) {
  const browser = await chromium.launch({
    executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
  });
  onTestFinished(() => browser.close());
  return browser.newPage(options);
}

/** Of the whole page, unless a window is given. */
export async function savePicture(page, name, window = undefined) {
  if (!process.env.PICTURES) return;
  if (window) await page.setViewportSize(window);
  // What is out of the window would be blank, and what sticks to the window would cover the middle.
  const style = window
    ? ''
    : '.code { content-visibility: visible !important } .decide { position: static !important }';
  await page.screenshot({ path: join(process.env.PICTURES, `${name}.png`), fullPage: !window, style });
}

/** Axe finds nothing serious in the page, wide and narrow, light and dark, and nothing is wider than the window. */
export async function lookAt(page, name) {
  await page.evaluate(axe.source);
  for (const width of [400, 1280])
    for (const colorScheme of ['dark', 'light']) {
      await page.setViewportSize({ width, height: 800 });
      await page.emulateMedia({ colorScheme });
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
      const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
      const where = `${name}-${width}-${colorScheme}`;
      await savePicture(page, where);
      expect(
        serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
        where,
      ).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), where).toBe(width);
    }
}

export async function saveScreen(lines, name) {
  if (!process.env.PICTURES) return;
  const page = await openPage({ viewport: { width: 860, height: 100 } });
  await page.setContent(
    '<body style="margin:20px;background:#0d1117;color:#d1d9e0"><pre style="font:13.5px/1.2 DejaVu Sans Mono,monospace"></pre>',
  );
  await page.locator('pre').evaluate((pre, text) => pre.append(text), lines);
  await savePicture(page, name);
}
