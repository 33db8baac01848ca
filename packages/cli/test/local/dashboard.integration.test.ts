import { once } from 'node:events';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOSTILE, openDashboard } from './dashboard-page.ts';
import { eventually, machine, PASS } from './machine.ts';
import { lookAt, savePicture } from './pictures.ts';

const FILES = {
  'src/page.mjs': `/** The rows of one page. */
export function page(rows, { limit, offset = 0 }) {
  const size = limit || 10;
  return rows.slice(offset, offset + size);
}

export function describe(count) {
  return \`\${count} rows\`;
}
`,
  'test/page.test.mjs': `import assert from 'node:assert';
import test from 'node:test';
import { page } from '../src/page.mjs';

test('a limit cuts the page', () => {
  assert.deepEqual(page([1, 2, 3], { limit: 2 }), [1, 2]);
});
`,
};
const FIX = {
  shell: [
    `sed -i 's/limit || 10/limit ?? 10/; s/return \`/return count === 1 ? "one row" : \`/' src/page.mjs
    cat >> test/page.test.mjs <<'END'

test('a limit of 0 gives no rows', () => {
  assert.deepEqual(page([1, 2, 3], { limit: 0 }), []);
});
END`,
  ],
  result: {
    summary: 'A limit of `0` was taken for no limit. It now gives no rows, and a single row is called "one row".',
  },
};
const FINDING = { rule: 'scope', path: 'src/page.mjs', line: 8, message: 'The issue does not ask for this wording.' };
const POINTS = Array.from({ length: 14 }, (_, at) => `- Point **${at + 1}**`).join('\n');

test('a maintainer reads the evidence at its lines, asks for changes, approves by keyboard, and sees it merge', async () => {
  const rig = await machine({
    files: FILES,
    policy: { autonomy: { level: 'develop-only' }, ci: { commands: ['node --test'] } },
    script: {
      developer: [
        FIX,
        { result: FIX.result },
        {
          require: ['Say so in the README.', 'src/page.mjs:8', 'Drop this.'],
          shell: [`sed -i 's/count === 1 ? "one row" : //' src/page.mjs; echo '${HOSTILE}' >> README.md; seq 450`],
          result: { summary: `${HOSTILE}\n\n${POINTS}` },
        },
      ],
      reviewer: [
        {
          result: {
            summary: 'The fix is minimal, and its test is direct.',
            verdict: 'pass',
            risk: 'low',
            findings: [FINDING],
          },
        },
        ...PASS,
      ],
      ask: [{ tools: [{ name: 'remember', input: { note: 'Zero means none.' } }], result: `Noted. ${HOSTILE}` }],
    },
  });
  const { oa, json, repo } = rig;
  await oa('run', 'developer', 'A limit of 0 prints ten rows');
  const { url, page, strays, text, shows, buttons, press, open } = await openDashboard(rig);
  expect(await text('.list li')).toMatch(/^#1 A limit of 0 prints ten rows.*Waits for your approval/s);
  await lookAt(page, 'inbox');

  await page.getByRole('link', { name: /A limit of 0/ }).click();
  expect(await text('#evidence')).toMatch(
    /Not every part is tested.*a limit of 0 gives no rows.*1 untested, 1 needed.*ci passed.*The fix is minimal/s,
  );
  expect(await text('.file')).toMatch(
    /limit \?\? 10;\s+✓ Needed a limit of 0 gives no rows fails.*one row.*✗ Untested.*Reviewer: scope/s,
  );
  expect(await page.locator('.file mark').first().innerText()).toBe('||');
  expect(await text()).not.toMatch(/open-autonomy agent|input-required/);
  expect(await buttons()).toEqual(['Approve', 'Ask for changes', 'Hold']);
  expect((await text('#thread')).match(/needs a maintainer's approval/g)).toHaveLength(1);
  await lookAt(page, 'review');
  await savePicture(page, 'dashboard', { width: 1280, height: 1000 });

  await page.getByRole('link', { name: '4 unchanged lines' }).click();
  expect(await page.locator('.file').allInnerTexts()).toEqual([expect.stringMatching(/import assert.*gives no rows/s)]);
  await page.getByRole('link', { name: 'Show all files' }).click();
  const time = page.locator('#thread time').first();
  const inIndia = { timeZone: 'Asia/Kolkata', hour: 'numeric', minute: '2-digit' };
  const clock = new Date(await time.getAttribute('datetime')).toLocaleTimeString('en-US', inIndia);
  expect(await time.innerText()).toContain(clock.slice(0, -3));

  expect(await press('Ask for changes')).toMatch(/Refused\s+Write your words first/);
  expect(await press('Hold')).toMatch(/Done\s+#1 is paused.*Press Resume/s);
  await shows('#heading', /On hold/);
  await press('Resume');
  await oa('tasks', 'edit', '1', '--title', HOSTILE);
  await shows('h1', `#1 ${HOSTILE}`);

  await page.getByRole('link', { name: 'Split' }).click();
  await page.locator('[data-line]').first().focus();
  while ((await page.locator(':focus').getAttribute('aria-label')) !== 'Comment on added line 8')
    await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await page.keyboard.type('Drop this.');
  await page.getByLabel('Your words').fill('Say so in the README.');
  await page.reload();
  expect(await page.getByLabel('Your comment on line 8').inputValue()).toBe('Drop this.');
  await lookAt(page, 'review-split');
  const stale = {
    sha: await page.locator('[name=sha]').inputValue(),
    command: await page.getByRole('button', { name: /^Approve/ }).getAttribute('value'),
  };
  expect(await press('Ask for changes')).toContain('Done');
  await shows('#thread', /chose Ask for changes.*Say so in the README.*Drop this/s);
  expect(await page.getByLabel('Your words').inputValue()).toBe('');

  await shows('#heading', /Waits for your approval.*A newer version has arrived/s);
  expect(await buttons()).toEqual(['Hold']);
  await page.getByRole('link', { name: 'Show what has changed since' }).click();
  expect(await text('[aria-label=Versions] [aria-current]')).toBe('Since I last looked');
  expect(await page.locator('.file-list a').allInnerTexts()).toEqual(['README.md', 'src/page.mjs']);
  expect(await page.locator('#asked li strong').count()).toBe(14);
  expect(await page.locator('main :is(img, script)').count()).toBe(0);

  const action = new URL(await page.locator('#decide').getAttribute('action'), url);
  const post = (origin) =>
    fetch(action, { method: 'POST', body: new URLSearchParams(stale), headers: origin && { origin } });
  expect([(await post()).status, (await post('http://127.0.0.1:1')).status]).toEqual([403, 403]);
  expect(await (await post(action.origin)).json()).toMatchObject({
    outcome: 'refused',
    html: expect.stringContaining('no longer the proposal'),
  });
  expect((await fetch(action.origin)).status).toBe(401);
  expect((await once(get(url, { headers: { host: 'example.com' } }), 'response'))[0].resume().statusCode).toBe(403);
  expect(repo.git('show', 'main:src/page.mjs')).toContain('||');

  await page.getByRole('link', { name: 'Go to the buttons' }).press('Enter');
  await page.keyboard.type('Thank you.');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await shows('#heading', /Merged/);
  await shows('#thread', /chose Approve.*Thank you\./s);
  expect(await buttons()).toEqual(['Revert']);
  expect(repo.git('show', 'main:src/page.mjs')).toContain('??');

  await open('/items/2');
  expect(await text()).toMatch(/^#1 .*Merged.*\$0\.(?!00)\d\d spent.*Proven by the tests.*✓ Needed/s);
  await page.locator('#records summary').click();
  await lookAt(page, 'merged');
  await page
    .getByRole('link', { name: /^developer/ })
    .last()
    .click();
  await page.getByText(/^45\d lines/).click();
  expect(await text()).toMatch(/The run of developer.*Finished.*prompt.*\n1\n2\n.*\n450\n/s);
  await lookAt(page, 'run');

  await open('/items/1');
  await press('Revert');
  await page.getByRole('link', { name: 'Go to the revert, #3' }).click();
  await press(/^Approve/);
  await open('/items/1');
  await shows('#heading', /Reverted/);
  await page.getByRole('link', { name: 'All items' }).click();
  expect(await page.locator('.list li').allInnerTexts()).toEqual([
    expect.stringMatching(/^#3 .*Merged/s),
    expect.stringMatching(/^#1 .*Reverted/s),
  ]);

  await page.getByRole('link', { name: 'Figures' }).click();
  expect(await text()).toMatch(/Merged\n1\nReverted\n1\n.*Under 15 minutes\n1\n/s);
  await lookAt(page, 'figures');
  const beforeConversation = await text('.figures');

  await page.getByRole('link', { name: 'Conversation' }).click();
  await page.getByLabel('Your message').fill('Remember what zero means.');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Allow' }).waitFor();
  await page.keyboard.type('and so on');
  expect(await page.getByLabel('Your message').inputValue()).toBe('and so on');
  await lookAt(page, 'conversation');
  await page.getByRole('button', { name: 'Allow' }).press('Enter');
  await page.getByText(`Noted. ${HOSTILE}`).waitFor();
  expect((await json('memory')).notes.map((note) => note.text)).toContain('Zero means none.');

  await page.getByRole('link', { name: 'Figures' }).click();
  const figures = await text('.figures');
  expect(figures).not.toBe(beforeConversation);
  expect([strays, await page.title()]).toEqual([[], expect.stringContaining('open-autonomy')]);
  await oa('report', '--days', '30', '--html', join(rig.home, 'report.html'));
  await page.goto(`file://${rig.home}/report.html`);
  expect(await text('.figures')).toBe(figures);

  repo.commit({ '.github/workflows/ci.yml': 'on: push\n' });
  await oa('backtest', '--report', join(rig.home, 'backtest.html'));
  await page.goto(`file://${rig.home}/backtest.html`);
  await page.getByLabel('Outcome').selectOption('refused');
  expect(await page.locator('.commit:visible').count()).toBe(1);
  await page.getByLabel('Outcome').selectOption('');
  await page.getByLabel('Order').selectOption('worst');
  expect(await text('.commit')).toContain('Would be refused');
  await page.getByLabel('Search').fill('revert');
  await page.locator('.commit:visible > summary').first().click();
  expect(await page.locator('.commit[open]').textContent()).toContain('limit || 10');
  await lookAt(page, 'backtest');
}, 300_000);

test('stopped work is listed with a button that works, and a run is followed, stopped and taken up again', async () => {
  const waits = { shell: ['echo Looking around.', 'sleep 600'], result: { summary: 'Never.' } };
  const mend = { shell: ['echo Mended >> README.md'], result: { summary: 'Mended.' } };
  const rig = await machine({
    files: { 'test.sh': '! grep Broken README.md\n' },
    policy: { autonomy: { level: 'develop-only', max_develop_attempts: 1 } },
    script: {
      developer: [
        { item: 1, shell: ['echo Broken-on-purpose >> README.md'], result: { summary: 'Try.' } },
        { item: 1, shell: ['sed -i /Broken/d README.md', ...mend.shell], result: mend.result },
        { item: 1, ...waits },
        { item: 1, ...waits },
        { item: 1, ...mend, shell: ['echo Anew >> README.md'] },
      ],
      reviewer: PASS,
    },
  });
  await rig.oa('run', 'developer', 'Mend the README');
  const first = await openDashboard(rig);
  const { page, text, shows, buttons, press, open } = first;
  expect(await text('.list li')).toMatch(/Mend the README.*Out of attempts/s);
  await open('/items/1');
  expect(await text('#evidence')).toMatch(/1 check failed.*Broken-on-purpose/s);
  expect(await buttons()).toEqual(['Try again with new attempts', 'Start the developer with new attempts', 'Hold']);
  await lookAt(page, 'failed');
  await press('Try again with new attempts');
  await shows('#heading', /Waits for your approval/);

  expect(await press('Turn it down')).toMatch(/Done\s+#2 is closed/);
  await shows('#heading', /closed/);
  await open('/items');
  await page.getByLabel('Search').fill('mend #2');
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'Waits for you 1' }).click();
  await lookAt(page, 'items');
  await page.getByRole('link', { name: /Mend the README/ }).click();
  await press('Start the developer with new attempts');

  await page.getByRole('link', { name: 'Inbox' }).click();
  await page.getByRole('link', { name: 'Transcript' }).click();
  await shows('main', /The run of developer.*At work.*#1 Mend the README.*\$0\.(?!00)\d\d spent.*Looking around/s);
  expect((await rig.oa('start', '--until-idle')).output).toContain('`open-autonomy dashboard` has been running');
  await press('Stop');
  await shows('#heading', /Stopped/);

  await open('/items/1');
  await press('Start the developer with new attempts');
  await eventually(() =>
    expect(rig.model.runs.filter(({ agent, requests }) => agent === 'developer' && requests > 1)).toHaveLength(4),
  );
  first.program.child.kill('SIGKILL');
  await shows('#lost', /The dashboard has stopped/);
  const second = await openDashboard(rig);
  expect(await second.text()).toMatch(/nothing is running on this machine.*Interrupted.*Nothing is running\./s);
  await second.press('Start the work');
  await second.shows('.list li', /Waits for your approval/);
}, 300_000);
