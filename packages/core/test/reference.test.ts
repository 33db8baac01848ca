import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EVENTS, loadInstallation, loadProfile, planManifest, RULES, valueAt } from '../src/index.ts';

import { profileWith } from './folders.ts';

const read = (name) => readFileSync(join(import.meta.dirname, '../../../docs', name), 'utf8');
const [SPEC, POLICY] = [read('reference/profile.md'), read('reference/policy.md')];

const examplesIn = (page) => [...page.matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => text);

/** The first two cells of each row of the first table under a heading. */
function rowsUnder(page: string, heading: string): [string, string][] {
  const [table] = /(^\|.*\n)+/m.exec(page.split(`\n## ${heading}\n`)[1]);
  return [...table.matchAll(/^\| `(.*?)` \| (.*?) \|/gm)].map(([, key, second]) => [key, second]);
}

test('each variable of the reference sets the key that it names', async () => {
  const manifest = planManifest((await loadProfile(profileWith())).profile, '1').content;
  const words = {
    PAUSED: true,
    SANDBOX: false,
    LEVEL: 'audit-only',
    PATHS: ['src'],
    HARNESS: 'codex',
    MODEL: 'm',
    AUDIENCE: 'a',
    ON: 'schedule',
    DASHBOARD: false,
  };
  const rows = rowsUnder(POLICY, 'Variables').filter(([, sets]) => sets.startsWith('`'));
  expect(rows).toHaveLength(17);
  for (const [name, sets] of rows) {
    const value = words[name.split('_').at(-1)] ?? 77;
    const files = (path) => (path.endsWith('/autonomy.yml') ? manifest : '');
    const { policy } = await loadInstallation(files, { [name]: String(value) });
    expect(valueAt(policy, sets.split('`')[1].split('.')), name).toEqual(value);
  }
});

test('the manual has every event and rule', () => {
  expect([...EVENTS.keys()].filter((event) => !SPEC.includes(`\`${event}\``))).toEqual([]);
  expect([...read('contributing/diagnostics.md').matchAll(/<a id="(.*?)">/g)].map(([, rule]) => rule)).toEqual(RULES);
});

test('the examples are valid', async () => {
  for (const policy of examplesIn(POLICY)) {
    const { warnings } = await loadProfile(profileWith({ 'ir.yml': examplesIn(SPEC)[0], 'policy.yml': policy }));
    expect(warnings).toEqual([]);
  }
});
