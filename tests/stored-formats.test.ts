/** What release 0.1.0 stored. Its own program made the fixtures, with a scripted model. The large runtime is left out. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../packages/core/test/folders.ts';
import { findTampering, foldRecords } from '../packages/gates/src/index.ts';
import { gitLogStore } from '../packages/git/src/log-store.ts';
import { readAllRecords, readIndex } from '../packages/runtime/src/index.ts';
import { AdminClient, readSettings, startProxy } from '../services/agent-model-proxy/src/index.ts';
import { openAutonomy, ROOT } from './program.ts';

const fixture = (name) => join(ROOT, 'tests/fixtures/0.1.0', name);

function localRepository() {
  const dir = folderWith();
  const git = (...args) => execFileSync('git', args, { cwd: dir, stdio: 'pipe' });
  git('init', '--initial-branch=unborn');
  git('fetch', fixture('local-repository.bundle'), 'refs/*:refs/*');
  git('checkout', 'main');
  execFileSync('tar', ['-xzf', fixture('local-state.tar.gz'), '-C', join(dir, '.git')]);
  return dir;
}

const json = (dir, ...args) => JSON.parse(openAutonomy([...args, '--json'], dir).stdout);

test('its decision log opens whole, and folds to the index that it kept', async () => {
  const log = gitLogStore({ remote: { url: join(localRepository(), '.git') }, folder: folderWith() });
  const snapshot = await log.snapshot();
  const [records, { seq, stops, proposals, runs, launches }] = [
    await readAllRecords(snapshot),
    await readIndex(snapshot),
  ];
  expect(seq).toBeGreaterThan(30);
  expect(findTampering(records, seq)).toEqual([]);
  expect(foldRecords(records)).toMatchObject({ seq, stops, proposals, runs, launches });
});

test('its local tasks and runs open, and work goes on from them', () => {
  const dir = localRepository();
  expect(json(dir, 'tasks', '--all').tasks).toMatchObject([
    { number: 1, state: 'done', proposal: 2 },
    { number: 3, state: 'input-required', proposal: 4 },
  ]);
  expect(json(dir, 'runs').runs.map(({ agent }) => agent)).toEqual(
    expect.arrayContaining(['pm', 'developer', 'checks']),
  );
  expect(json(dir, 'agent', '1', 'status')).toMatchObject({ accepted: true, reply: expect.stringContaining('`done`') });
});

test('its ledger opens, and balances', async () => {
  const token = 'a-made-up-admin-token-of-some-length';
  const file = join(localRepository(), '.git/open-autonomy/ledger.db');
  const proxy = await startProxy(
    readSettings({ PORT: '0', DATABASE_URL: `file:${file}`, MODEL_PROXY_ADMIN_TOKEN: token }),
  );
  onTestFinished(() => proxy.close());
  const admin = new AdminClient(proxy.url, token);
  expect(await admin.audit()).toMatchObject({ balanced: true });
  expect((await admin.balance('local/repository')).consumed_usd_cents).toBeGreaterThan(0);
});

test('its installation upgrades, and keeps the policy', () => {
  const dir = folderWith();
  execFileSync('tar', ['-xzf', fixture('installation.tar.gz'), '-C', dir]);
  const policy = () => readFileSync(join(dir, '.open-autonomy/policy.yml'), 'utf8');
  const before = policy();
  expect(openAutonomy(['upgrade', '--apply'], dir)).toMatchObject({ status: 0 });
  expect(openAutonomy(['compile', 'self-driving', 'gh-actions', '.', '--check'], dir)).toMatchObject({ status: 0 });
  expect(policy()).toBe(before);
});
