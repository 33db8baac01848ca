import { compile } from '@open-autonomy/install/compile/compile';
import { parseScenario, startStage } from '@open-autonomy/scenarios';
import { inProcessAction } from '@open-autonomy/simulation/in-process';
import { expect, onTestFinished, test } from 'vitest';
import { openDashboard } from './dashboard-page.ts';
import { machine } from './machine.ts';
import { lookAt } from './pictures.ts';

const PICTURE = (colour) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="60"><circle cx="45" cy="30" r="25" fill="${colour}"/></svg>`;

const SCENARIO = `
id: dashboard
repo:
  files:
    README.md: "# Demo\\n"
    docs/old.md: "One\\nTwo\\nThree\\n"
    docs/logo.svg: '${PICTURE('teal')}'
    test.sh: "! grep Broken README.md\\n"
  policy:
    autonomy: { level: develop-only, max_develop_attempts: 1 }
    ci: { commands: [sh test.sh] }
model:
  developer:
    - { shell: ["echo Broken-on-purpose >> README.md"], result: { summary: Try. } }
    - shell:
        - sed -i /Broken/d README.md; sed -i s/teal/orange/ docs/logo.svg; mv docs/old.md docs/new.md; seq 450 | tee yarn.lock
      result: { summary: Mended. }
  reviewer: [{ result: { summary: Fine., verdict: pass, risk: low } }]
steps:
  - open_issue: { title: Tidy the docs }
`;

test('on GitHub, with no clone, a failure is read, the work restarted, and the change approved', async () => {
  const { scenario } = parseScenario('dashboard.yml', SCENARIO);
  const stage = await startStage(scenario, '.', { compile, action: inProcessAction, hasSandbox: false });
  onTestFinished(stage.close);
  const { github, repository } = stage.hosting;
  const owner = repository.as('acme');
  await github.createRepository({ owner: 'acme', name: 'bare', files: { 'README.md': '' } });
  await owner.request('POST', '/issues', {
    title: 'Tidy the docs',
    body: '# Why\n\nThey are *untidy*. ![a](https://example.com/a.png)',
  });
  await owner.request('POST', '/issues/1/comments', { body: '/agent developer' });
  await stage.substrate.settle({});
  const stopListening = github.onEvent((event) => {
    if (event.type === 'run' && event.status === 'queued')
      setImmediate(() => stage.substrate.settle({}).catch(() => {}));
  });
  onTestFinished(stopListening);

  const rig = await machine();
  Object.assign(rig.env, { GITHUB_SERVER_URL: github.url, GITHUB_API_URL: github.url, GH_TOKEN: github.token('acme') });
  const { page, strays, text, shows, buttons, press, open } = await openDashboard(rig, 'acme/app', 'acme/bare');
  expect(await text()).toMatch(/acme\/app.*Tidy the docs.*Out of attempts.*acme\/bare.*is not installed here/s);
  await lookAt(page, 'inboxes');

  await page.getByRole('link', { name: /Tidy the docs/ }).click();
  expect(await text('#evidence')).toContain('Broken-on-purpose');
  expect(await text()).not.toContain('/agent retry');
  await press('Try again with new attempts');
  await shows('#heading', /Waits for your approval.*A newer version/s);
  await open('/items/2');
  expect(await page.locator('.file:not([open]) summary').allInnerTexts()).toEqual([
    expect.stringContaining('yarn.lock'),
  ]);
  expect(await text('#change')).toContain('docs/old.md → docs/new.md');
  await page.locator('.pictures').scrollIntoViewIfNeeded();
  await page.waitForFunction(() => [...document.images].map((image) => image.naturalWidth).join() === '90,90');
  await lookAt(page, 'review-github');

  await page.getByLabel('Your words').fill('repo looks good');
  await press('Hold');
  await shows('#heading', /On hold/);
  expect(repository.snapshot().issues[0].labels).not.toContain('agent-repo-paused');
  await press('Resume');
  await press(/^Approve/);
  await shows('#heading', /Merged/);
  await shows('#buttons', /^Revert$/);
  expect([await buttons(), await text('#thread')]).toEqual([['Revert'], expect.stringContaining('repo looks good')]);
  expect(await text('#change')).toContain('docs/old.md → docs/new.md');

  await page
    .getByRole('link', { name: /^developer/ })
    .last()
    .click();
  await page.getByText(/^45\d lines/).click();
  expect(await text()).toMatch(/Finished.*spent.*prompt.*\n1\n2\n.*\n450\n/s);
  await page.getByRole('link', { name: 'All items' }).click();
  expect(await text('.list')).toMatch(/#1 Tidy the docs\s+Merged/);
  expect(strays).toEqual([]);
}, 300_000);
