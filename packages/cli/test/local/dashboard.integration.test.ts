import { once } from 'node:events';
import { get } from 'node:http';
import { join } from 'node:path';
import { startGitHub } from '@open-autonomy/github-simulator';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, machine } from './machine.ts';
import { openPage, savePicture } from './pictures.ts';

const HOSTILE = '<img src=x onerror="document.title=1"><script>document.title=1</script>';
const TEST = 'test/limit.sh';
const FILES = {
  'limit.sh': 'limit=$1\n[ "$limit" -gt 0 ] || limit=10\nseq 100 | head -n "$limit"\n',
  [TEST]: '[ "$(sh limit.sh 2 | wc -l)" = 2 ]\n',
};
const FIX = {
  shell: [`sed -i 's/-gt/-ge/' limit.sh; echo '[ -z "$(sh limit.sh 0)" ]' >> ${TEST}`],
  result: { summary: 'A limit of 0 was taken for no limit. It now gives no rows, and a test covers it.' },
};
const REVIEWER = [
  { result: { summary: 'The fix is minimal, and the new test fails without it.', verdict: 'pass', risk: 'low' } },
];

async function start({ launch }, ...args) {
  const { seen } = launch('dashboard', ...args);
  return eventually(() => /http:\S+/.exec(seen.stdout)[0]);
}

test('a maintainer reads the evidence, holds, asks for changes and approves by keyboard, and sees it merge', async () => {
  const rig = await machine({
    files: FILES,
    policy: {
      autonomy: { level: 'develop-only' },
      ci: { commands: ['for file in test/*.sh; do sh -e "$file"; done'] },
    },
    script: {
      developer: [
        FIX,
        { require: ['Say so in the README.'], shell: [`echo '${HOSTILE}' >> README.md`], result: { summary: HOSTILE } },
      ],
      reviewer: REVIEWER,
      ask: [{ tools: [{ name: 'remember', input: { note: 'Zero means none.' } }], result: `Noted. ${HOSTILE}` }],
    },
  });
  const { oa, json, repo } = rig;
  await oa('run', 'developer', 'A limit of 0 prints ten rows');
  const url = await start(rig);
  const page = await openPage({ viewport: { width: 1040, height: 600 } });
  const strays = [];
  page.on('request', (request) => request.url().startsWith(new URL(url).origin) || strays.push(request.url()));
  page.on('console', (message) => strays.push(message.text()));
  const text = () => page.locator('main').innerText();
  const press = (name) =>
    Promise.all([page.waitForNavigation({ timeout: 120_000 }), page.getByRole('button', { name }).press('Enter')]);

  await page.goto(url);
  expect(await text()).toMatch(/A limit of 0 prints ten rows.*proven.*The fix is minimal.*\+\[ "\$limit" -ge 0 \]/s);
  await savePicture(page, 'dashboard');
  const staleForm = { sha: await page.locator('[name=sha]').inputValue(), action: 'approve' };
  const action = new URL(await page.locator('form').getAttribute('action'), url);
  await press('Hold');
  expect(await page.getByRole('status').innerText()).toContain('#1 is paused');
  await press('Lift the hold');
  await oa('tasks', 'edit', '1', '--title', HOSTILE);
  await page.getByLabel('What should be different?').fill('Say so in the README.');
  await press('Ask for changes');

  await eventually(async () => {
    await page.goto(url);
    expect(await page.locator('article').allInnerTexts()).toEqual([expect.stringContaining(`+${HOSTILE}`)]);
  });
  expect(await page.locator('article h3').innerText()).toBe(`#1 ${HOSTILE}`);
  expect(await page.locator('img, script').count()).toBe(0);
  await page.setViewportSize({ width: 340, height: 600 });
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
  await savePicture(page, 'narrow-dark');
  await page.setViewportSize({ width: 1040, height: 600 });

  const post = (origin) =>
    fetch(action, { method: 'POST', body: new URLSearchParams(staleForm), headers: origin && { origin } });
  expect([(await post()).status, (await post('http://127.0.0.1:1')).status]).toEqual([403, 403]);
  expect(await (await post(action.origin)).text()).toContain('is no longer the proposal');
  expect((await fetch(action.origin)).status).toBe(401);
  expect((await once(get(url, { headers: { host: 'example.com' } }), 'response'))[0].resume().statusCode).toBe(403);
  expect(repo.git('show', 'main:limit.sh')).toContain('-gt');

  await page.getByRole('link', { name: 'Conversation' }).focus();
  for (
    let tabs = 0;
    tabs < 8 && !/^Approve/.test(await page.evaluate(() => document.activeElement.textContent));
    tabs++
  )
    await page.keyboard.press('Tab');
  await Promise.all([page.waitForNavigation({ timeout: 120_000 }), page.keyboard.press('Enter')]);
  await eventually(async () => {
    await page.reload();
    expect(await text()).toContain('merge_gate: merged');
  });
  expect(repo.git('show', 'main:limit.sh')).toContain('-ge');
  await savePicture(page, 'item');

  await page.getByRole('link', { name: 'Transcript' }).first().click();
  await page.getByText("shell sed -i 's/-gt/-ge/'").waitFor();
  await savePicture(page, 'run');
  await page.emulateMedia({ colorScheme: 'light' });
  await page.getByRole('link', { name: 'Figures' }).click();
  await page.getByText('Trust record').waitFor();
  expect(await text()).toMatch(/Merged\n1\n.*Escalations\n0\n.*Under 15 minutes\n1\n.*test\n0 \/ 1 \/ 0 \/ 0/s);
  await savePicture(page, 'figures');
  const beforeConversation = await page.locator('.figures').innerText();

  await page.getByRole('link', { name: 'Conversation' }).click();
  await page.getByLabel('Your message').fill('Remember what zero means.');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Allow' }).waitFor();
  await savePicture(page, 'conversation');
  await page.getByRole('button', { name: 'Allow' }).press('Enter');
  await page.getByText(`Noted. ${HOSTILE}`).waitFor();
  expect((await json('memory')).notes.map((note) => note.text)).toEqual(['Say so in the README.', 'Zero means none.']);
  expect([strays, await page.title()]).toEqual([[], expect.stringContaining('open-autonomy')]);

  await page.getByRole('link', { name: 'Figures' }).click();
  await page.getByText('Trust record').waitFor();
  const figures = await page.locator('.figures').innerText();
  expect(figures).not.toBe(beforeConversation);
  await oa('report', '--days', '30', '--html', join(rig.home, 'report.html'));
  await page.goto(`file://${rig.home}/report.html`);
  expect(await page.locator('.figures').innerText()).toBe(figures);
});

test('it shows several repositories on GitHub, with no clone', async () => {
  const rig = await machine();
  const github = await startGitHub();
  onTestFinished(() => github.close());
  const files = Object.fromEntries(
    rig.repo
      .git('ls-files')
      .split('\n')
      .map((path) => [path, rig.repo.read(path)]),
  );
  await github.createRepository({ files });
  await github.createRepository({ name: 'bare', files: { 'README.md': '' } });
  Object.assign(rig.env, {
    GITHUB_SERVER_URL: github.url,
    GITHUB_API_URL: github.url,
    GH_TOKEN: github.token('owner'),
  });
  const page = await (await fetch(await start(rig, 'owner/demo', 'owner/bare'))).text();
  expect(page).toMatch(/>owner\/demo<.*Waiting for you.*>owner\/bare<.*is not installed here/s);
});
