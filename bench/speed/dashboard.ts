// Times the dashboard in Chromium, from a click to a page that can be read. Build first.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { withConnection } from '@open-autonomy/operator/connection';
import { appendRecords } from '@open-autonomy/runtime';
import { chromium } from 'playwright-core';
import { makeLocalRepository, PROGRAM } from './local-repository.ts';

const [FILES, WAITING, ROUNDS, TARGET_MS] = [100, 200, 5, 1000];
const source = Array.from({ length: 150 }, (_, at) => `export const value${at} = measure(${at}, 'unit');\n`).join('');
const files = Object.fromEntries(Array.from({ length: FILES }, (_, at) => [`benchmarks/part${at}.ts`, source]));

// Changing 15 lines of each file gives a diff of 3,000 lines. Scattered, they bring 9,000 more as their context.
const lines = process.argv[2] === 'scattered' ? '1~10' : '11,15s/unit/metre/;61,65s/unit/metre/;111,115';
const { root, env, time, close } = await makeLocalRepository(files, [`sed -i '${lines}s/unit/metre/' benchmarks/*.ts`]);
await time('run', 'developer', 'Name the unit');
await withConnection({ dir: root }, async ({ host, log, base }) => {
  const issues: number[] = [];
  while (issues.length < WAITING - 1) issues.push(await host.createIssue({ title: 'An idea', body: '', labels: [] }));
  await appendRecords(log, (await base()).installation, 'control', () =>
    issues.map((issue) => ({
      kind: 'escalation/human-required',
      issue,
      reason: 'Which version is it?',
      next: 'Answer.',
    })),
  );
});
const server = spawn(process.execPath, [PROGRAM, 'dashboard'], { cwd: root, env });
const browser = await chromium.launch({ executablePath: String(execFileSync('which', ['chromium'])).trim() });
try {
  const url = /http:\S+/.exec(String(await once(server.stdout, 'data')))?.[0] ?? '';
  const page = await browser.newPage();
  const measure = async (what: string, address: string, selector: string, count: number): Promise<object> => {
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round += 1) {
      await page.goto('about:blank');
      const began = performance.now();
      await page.goto(address);
      await page.evaluate('new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))');
      times.push(Math.round(performance.now() - began));
    }
    const found = await page.locator(selector).count();
    if (found < count) throw new Error(`${what} has ${found} of ${selector}, and not ${count}.`);
    const [first = 0] = times;
    return { what, first, median: times.toSorted((a, b) => a - b)[ROUNDS >> 1], met: first < TARGET_MS };
  };
  console.table([
    await measure(`an inbox of ${WAITING}`, url, '.list li', WAITING),
    await measure(`3,000 lines in ${FILES} files`, url.replace('/?', '/1/items/1?'), '.file', FILES),
  ]);
} finally {
  await browser.close();
  server.kill();
  await once(server, 'exit');
  await close();
}
