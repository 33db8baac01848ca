/** With PICTURES set to a folder, the tests of the terminal and the dashboard save what they see. The manual's come from there. */

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';

export async function openPage(options = {}) {
  const browser = await chromium.launch({
    executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
  });
  onTestFinished(() => browser.close());
  return browser.newPage(options);
}

export async function savePicture(page, name) {
  if (process.env.PICTURES) await page.screenshot({ path: join(process.env.PICTURES, `${name}.png`), fullPage: true });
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
