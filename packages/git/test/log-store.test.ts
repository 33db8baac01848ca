import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { HostError, type LogStore } from '@open-autonomy/runtime';
import { expect, test } from 'vitest';
import { gitLogStore } from '../src/log-store.ts';
import { git, origin, write } from './fixture.ts';

const record = (issue: number, name: string) => `agent-sessions/issue-${issue}/decisions/${name}.json`;

async function append(store: LogStore, files: Record<string, string>) {
  return store.commit(await store.snapshot(), new Map(Object.entries(files)), 'Record');
}

test.each(['remote', 'served'])(
  'what one job writes, another reads, and a snapshot does not move (%s)',
  async (way) => {
    const { [way]: remote, at } = origin();
    const writer = gitLogStore({ remote, folder: at('a') });
    const empty = await writer.snapshot();
    expect([empty.head, await empty.readFile('index.json')]).toEqual([undefined, undefined]);
    await append(writer, { 'index.json': '1', [record(1, 'a')]: 'é\n', [record(2, 'b')]: 'two' });

    const reader = gitLogStore({ remote, folder: at('b') });
    const first = await reader.snapshot();
    await append(gitLogStore({ remote, folder: at('c') }), { 'index.json': '2', [record(1, 'c')]: 'three' });
    const second = await reader.snapshot();

    const folders = ['agent-sessions/issue-1', 'agent-sessions/issue-9'];
    expect([...(await first.readFolders(folders))]).toEqual([[record(1, 'a'), 'é\n']]);
    expect([...(await second.readFolders(folders)).values()]).toEqual(['é\n', 'three']);
    expect([await first.readFile('index.json'), await second.readFile('index.json')]).toEqual(['1', '2']);
    expect((await second.readFolders(['agent-sessions'])).size).toBe(3);
  },
);

test.each(['remote', 'served'])('of writers that race with the very same files, exactly one wins (%s)', async (way) => {
  const { [way]: remote, url, at } = origin();
  const stores = ['a', 'b', 'c', 'd'].map((name) => gitLogStore({ remote, folder: at(name) }));
  for (const round of ['first commit', 'second commit']) {
    const parents = await Promise.all(stores.map(async (store) => ({ store, parent: await store.snapshot() })));
    const results = await Promise.all(
      parents.map(({ store, parent }) => store.commit(parent, new Map([[record(1, round), 'x']]), 'Record')),
    );
    expect(results.filter(Boolean)).toHaveLength(1);
  }
  expect(git(url, 'rev-list', '--count', 'agent-sessions')).toBe('2');
  git(url, 'fsck', '--strict');
});

test('a job fetches its own thread, and neither the others nor the history', async () => {
  const { served: remote, url, at } = origin();
  const writer = gitLogStore({ remote, folder: at('a') });
  const many = Object.fromEntries(Array.from({ length: 600 }, (_, n) => [record(n % 200, `r${n}`), `${n}`]));
  await append(writer, many);
  await append(writer, { 'index.json': '{}' });

  const job = gitLogStore({ remote, folder: at('b') });
  const snapshot = await job.snapshot();
  expect((await snapshot.readFolders(['agent-sessions/issue-7/decisions'])).size).toBe(3);
  const next = await job.commit(snapshot, new Map([[record(8, 'new'), 'x']]), 'Record');
  const last = next && (await job.commit(next, new Map([[record(8, 'newer'), 'y']]), 'Record'));

  expect((await last?.readFolders(['agent-sessions/issue-8']))?.size).toBe(5);
  const held = git(at('b/head'), 'cat-file', '--batch-all-objects', '--batch-check').split('\n');
  expect(held.length).toBeLessThan(30);
  expect(git(url, 'ls-tree', '-r', 'agent-sessions').split('\n')).toHaveLength(604);
});

test.each(['remote', 'served'])('a rewritten log no longer contains its old head (%s)', async (way) => {
  const { [way]: remote, url, at } = origin();
  const store = gitLogStore({ remote, folder: at('a') });
  const first = (await append(store, { 'index.json': '1' }))?.head ?? '';
  const second = (await append(store, { 'index.json': '2' }))?.head ?? '';
  expect(await store.absent([first, second])).toEqual([]);
  git(url, 'branch', '--force', 'agent-sessions', first);
  expect(await store.absent([first, second])).toEqual([second]);
});

test('a log that cannot be reached is an error, and not an empty log', async () => {
  const { at } = origin();
  await expect(gitLogStore({ remote: { url: at('nowhere') }, folder: at('a') }).snapshot()).rejects.toThrow(HostError);
});

test("a local repository's hooks do not run", async () => {
  const { remote, url, at } = origin();
  write(url, { '.git/hooks/reference-transaction': '#!/bin/sh\nexit 1\n' });
  chmodSync(join(url, '.git/hooks/reference-transaction'), 0o755);
  expect(await append(gitLogStore({ remote, folder: at('a') }), { 'index.json': '1' })).toBeDefined();
});
