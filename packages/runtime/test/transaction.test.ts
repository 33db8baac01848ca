import { expect, test } from 'vitest';
import { pauseCarriers } from '../src/job/observe.ts';
import { INDEX_FILE } from '../src/log/layout.ts';
import { transact } from '../src/log/transaction.ts';
import { note, outage, repository } from './fakes.ts';

const write = (job, ...drafts) => transact(job, (pass) => pass.record(drafts));
const reasons = (records) => records.map(({ seq, reason }) => `${seq} ${reason}`);

test('a job that loses a race decides again on what the winner left, and only that decision counts', async () => {
  const repo = repository();
  const said = [];
  const job = repo.job('control', { say: (line) => said.push(line) });
  const seen = [];
  const result = await transact(job, async (pass) => {
    seen.push(reasons(await pass.history(1)));
    const body = `try ${seen.length}`;
    await pass.record([note(body, { type: 'comment', item: 1, body })]);
    if (seen.length === 1) await write(repo.job(), note('rival'));
    return body;
  });
  expect(seen).toEqual([[], ['1 rival']]);
  expect(result).toBe('try 2');
  expect(reasons(await repo.records())).toEqual(['1 rival', '2 try 2']);
  expect((await repo.index()).outbox).toMatchObject([{ effects: [{ body: 'try 2' }] }]);
  expect(reasons(job.written)).toEqual(['2 try 2']);
  expect(said).toEqual([expect.stringContaining('try 2')]);
});

test('after a lost race the host is read again too', async () => {
  const repo = repository();
  const states = [];
  await transact(repo.job(), async (pass) => {
    states.push((await pass.job.host.item(1)).state);
    await pass.record([note('mine')]);
    if (states.length > 1) return;
    repo.item.state = 'closed';
    await write(repo.job(), note('rival'));
  });
  expect(states).toEqual(['open', 'closed']);
});

test.each([
  ['another thread', { ...note('rival'), issue: 2 }, ['open', 'open'], [0, 0]],
  ['this thread', note('rival'), ['open', 'closed'], [0, 0]],
  ['a pause', { kind: 'control/paused', issue: 2, reason: 'Paused.' }, ['open', 'open'], [0, 1]],
])('a race that is lost to %s has only that read again', async (_, rival, states, pauses) => {
  const repo = repository();
  const seen = [];
  await transact(repo.job(), async (pass) => {
    await pass.history(1);
    seen.push([(await pass.job.host.item(1)).state, (await pauseCarriers(pass)).length]);
    await pass.record([note('mine')]);
    if (seen.length > 1) return;
    Object.assign(repo.item, { state: 'closed', labels: ['agent-repo-paused'] });
    await write(repo.job(), rival);
  });
  expect([seen.map(([state]) => state), seen.map(([, count]) => count)]).toEqual([states, pauses]);
});

test('jobs that write at once each get a place of their own', async () => {
  const repo = repository();
  const names = ['a', 'b', 'c', 'd', 'e'];
  await Promise.all(names.map((name) => write(repo.job(), note(name))));
  const records = await repo.records();
  expect(records.map(({ seq }) => seq)).toEqual([1, 2, 3, 4, 5]);
  expect(records.map(({ reason }) => reason).sort()).toEqual(names);
});

test('a job that loses every race gives up as in an outage, and has recorded nothing', async () => {
  const repo = repository();
  const job = repo.job();
  const losing = transact(job, async (pass) => {
    await pass.record([note('mine')]);
    await write(repo.job(), note('rival'));
  });
  await expect(losing).rejects.toMatchObject({ kind: 'unavailable' });
  expect(new Set((await repo.records()).map(({ reason }) => reason))).toEqual(new Set(['rival']));
  expect(job.written).toEqual([]);
});

test('a decision that throws leaves no trace, even in the same job', async () => {
  const repo = repository();
  const job = repo.job();
  const failing = transact(job, async (pass) => {
    await pass.record([note('half', { type: 'reopen', item: 1 })]);
    throw outage();
  });
  await expect(failing).rejects.toMatchObject({ kind: 'unavailable' });
  await write(job, note('whole'));
  expect(reasons(await repo.records())).toEqual(['1 whole']);
  expect((await repo.index()).outbox).toEqual([]);
});

test('a pass that decides nothing makes no commit', async () => {
  const repo = repository();
  await write(repo.job());
  expect((await repo.log.snapshot()).head).toBeUndefined();
});

test("a job's secrets do not reach the log", async () => {
  const repo = repository();
  const secret = 'a-made-up-secret-value';
  await write(
    repo.job('control', { secrets: [secret] }),
    note(`Saw ${secret}`, { type: 'comment', item: 1, body: secret }),
  );
  const stored = [...repo.log.versions.at(-1).values()].join('\n');
  expect(stored).toContain('Saw ');
  expect(stored).not.toContain(secret);
});

test('a lost index is built again from the records', async () => {
  const repo = repository();
  await write(repo.job(), note('first'));
  repo.log.versions.at(-1).delete(INDEX_FILE);
  await write(repo.job(), note('second'));
  expect(reasons(await repo.records())).toEqual(['1 first', '2 second']);
});

test.each(['{"seq":', '{"schema":"open-autonomy.log-index.v999"}'])(
  'nothing is written over the index %s',
  async (text) => {
    const repo = repository();
    await write(repo.job(), note('first'));
    repo.log.versions.at(-1).set(INDEX_FILE, text);
    await expect(write(repo.job(), note('second'))).rejects.toThrow(INDEX_FILE);
    expect(reasons(await repo.records())).toEqual(['1 first']);
  },
);
