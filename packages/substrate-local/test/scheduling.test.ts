import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { writeState } from '@open-autonomy/core';
import { processRef } from '@open-autonomy/runtime';
import { expect, test } from 'vitest';
import { lockHolder, takeLock } from '../src/machine/lock.ts';
import { Timetable } from '../src/scheduler/timetable.ts';
import { beginWatching, look } from '../src/scheduler/watcher.ts';
import { localGitHost } from '../src/tracker/local-git-host.ts';
import { makeRepository, scratchFolder } from './repository.ts';

function firings(cron: string, file: string, times: string[]) {
  const profile = { agents: [{ name: 'pm', kind: 'agent', triggers: [{ kind: 'cron', cron, params: {} }] }] };
  const fired = [];
  // A new timetable for each tick is a scheduler that restarts every time.
  for (const time of times) new Timetable(file).fireDue(profile, new Date(`2027-01-${time}Z`), () => fired.push(time));
  return fired;
}

test('cron fires in UTC, once for a tick, and once for all that were missed', () => {
  const times = [
    '04T00:59:00',
    '04T01:00:01',
    '04T01:00:30',
    '04T01:19:59',
    '04T01:20:00',
    '06T12:00:00',
    '06T12:20:00',
  ];
  const fired = firings('*/20 1-3,20-22 * * *', join(scratchFolder(), 'timetable'), times);
  expect(fired).toEqual(['04T01:00:01', '04T01:20:00', '06T12:00:00']);
});

test('a day of the month and a day of the week each fire, as in POSIX cron', () => {
  const days = ['01', '02', '03', '04', '05', '06'].map((day) => `${day}T12:00:00`);
  expect(firings('0 6 5 * 0', join(scratchFolder(), 'timetable'), days)).toEqual(['03T12:00:00', '05T12:00:00']);
});

test('a lock is held until it is released or its process dies, whoever has that id later', async () => {
  const folder = scratchFolder();
  const first = takeLock(folder, 'start');
  expect(takeLock(folder, 'evolve')).toMatchObject({ holder: { pid: process.pid, command: 'start' } });
  first.release();
  expect(lockHolder(folder)).toBeUndefined();

  const child = spawn('sleep', ['60']);
  writeState('lock', join(folder, '7'), processRef(child.pid));
  expect(takeLock(folder, 'start')).toMatchObject({ holder: { pid: child.pid } });
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect(takeLock(folder, 'start')).toHaveProperty('release');

  writeState('lock', join(folder, '9'), { pid: process.pid, started: 'at another time' });
  expect(takeLock(folder, 'start')).toHaveProperty('release');
});

test('the watcher hands each watched over once, and again only if handling it failed', async () => {
  const host = localGitHost({ gitDir: makeRepository().gitDir, defaultBranch: 'main' }, { login: 'owner', bot: false });
  const file = join(scratchFolder(), 'cursor');
  const seen = [];
  const note = async ({ kind, action, item }) => void seen.push(`${item.number} ${action ?? kind}`);
  await host.createIssue({ title: 'Before', body: '', labels: [] });
  await beginWatching(host, file);
  await host.createIssue({ title: 'After', body: '', labels: ['ready'] });
  await host.comment(1, '/agent status');

  const failing = (watched) => (watched.kind === 'comment' ? Promise.reject(new Error('down')) : note(watched));
  await expect(look(host, file, failing)).rejects.toThrow('down');
  await look(host, file, note);
  await look(host, file, note);
  expect(seen).toEqual(['2 opened', '2 labeled', '1 comment', '1 change', '2 change']);
});
