import { LABEL } from '@open-autonomy/gates';
import { describe, expect, test } from 'vitest';
import { transact } from '../src/log/transaction.ts';
import { claim, deliver, settle } from '../src/outbox/deliver.ts';
import { note, outage, refusal, repository } from './fakes.ts';

const COMMENT = { type: 'comment', item: 1, body: 'Hello.' };
const ADD_LABEL = { type: 'add_labels', item: 1, labels: ['bug'] };
const REMOVE_LABEL = { type: 'remove_label', item: 1, label: 'bug' };

const owned = (job) => job.view.index.outbox.filter(({ owner }) => owner === job.id);
const waiting = async (repo) => (await repo.index()).outbox.flatMap(({ effects }) => effects.map(({ type }) => type));
const givenUp = async (repo) => (await repo.records()).filter(({ decision }) => decision === 'effect_failed');

async function record(job, ...drafts) {
  await transact(job, (pass) => pass.record(drafts));
  return job;
}

async function send(job) {
  for (const entry of owned(job)) {
    const delivered = await deliver(job, entry);
    await transact(job, (pass) => settle(pass, delivered));
  }
}

async function takeOver(job) {
  await transact(job, (pass) => claim(pass, () => true));
  return job;
}

const sweep = async (repo) => send(await takeOver(repo.job()));

describe('order', () => {
  test('writes are made in the order of their record, and once', async () => {
    const repo = repository();
    await send(await record(repo.job(), note('a', ADD_LABEL, COMMENT), note('b', { type: 'reopen', item: 1 })));
    repo.passMinutes(60);
    await sweep(repo);
    expect(repo.calls).toEqual(['addLabels', 'comment', 'write']);
    expect(await waiting(repo)).toEqual([]);
  });

  test('a failed write does not keep the next from being made, and it alone is tried again', async () => {
    const repo = repository();
    repo.failing.set('addLabels', { error: outage() });
    await send(await record(repo.job(), note('a', ADD_LABEL, COMMENT)));
    repo.failing.clear();
    await sweep(repo);
    expect(repo.calls).toEqual(['addLabels', 'comment', 'addLabels']);
    expect(repo.item.labels).toEqual(['bug']);
  });

  test('the writes after one that the thread depends on wait for it', async () => {
    const repo = repository();
    repo.failing.set('startChecks', { error: outage() });
    await send(await record(repo.job(), note('a', { type: 'start_checks', item: 1, sha: 'abc' }, COMMENT)));
    repo.failing.clear();
    await sweep(repo);
    expect(repo.calls).toEqual(['startChecks', 'startChecks', 'comment']);
  });

  test('a late retry does not undo a newer write', async () => {
    const repo = repository();
    repo.failing.set('addLabels', { error: outage() });
    await send(await record(repo.job(), note('a', ADD_LABEL)));
    repo.failing.clear();
    await send(await record(repo.job(), note('b', REMOVE_LABEL)));
    await sweep(repo);
    expect(repo.item.labels).toEqual([]);
  });
});

describe('leases', () => {
  test("a dead job's writes are taken over only after 15 minutes", async () => {
    const repo = repository();
    await record(repo.job(), note('a', COMMENT));
    repo.passMinutes(15);
    await sweep(repo);
    expect(repo.calls).toEqual([]);
    repo.passMinutes(1);
    await sweep(repo);
    expect(repo.calls).toEqual(['comment']);
  });

  test('of two jobs that reach for a write at once, one gets it', async () => {
    const repo = repository();
    await record(repo.job(), note('a', COMMENT));
    repo.passMinutes(16);
    const jobs = await Promise.all([takeOver(repo.job()), takeOver(repo.job())]);
    expect(jobs.map((job) => owned(job).length).sort()).toEqual([0, 1]);
  });

  test('a slow job does not free a write that another has taken over', async () => {
    const repo = repository();
    const slow = await record(repo.job(), note('a', COMMENT));
    repo.passMinutes(16);
    const successor = await takeOver(repo.job());
    repo.failing.set('comment', { error: outage() });
    await send(slow);
    expect((await repo.index()).outbox).toMatchObject([{ owner: successor.id }]);
  });

  test("a write that an agent's job may not make is left for the control job", async () => {
    const repo = repository();
    const status = { type: 'commit_status', sha: 'abc', name: 'ci', state: 'passed', description: '' };
    await send(await record(repo.job('agent'), note('a', status, COMMENT)));
    expect(repo.calls).toEqual(['comment']);
    await sweep(repo);
    expect(repo.calls).toEqual(['comment', 'write']);
  });

  test('a pause holds back what an agent asked for, and not a notice', async () => {
    const repo = repository();
    await record(repo.job(), { ...note('a', ADD_LABEL), kind: 'run/effects' }, note('b', COMMENT));
    repo.passMinutes(16);
    repo.item.labels = [LABEL.paused];
    await sweep(repo);
    expect(repo.calls).toEqual(['comment']);
    repo.item.labels = [];
    await sweep(repo);
    expect(repo.calls).toEqual(['comment', 'addLabels']);
  });
});

describe('giving up', () => {
  test.each([
    ['refusals', 3, refusal],
    ['outages', 12, outage],
  ])('%s end a write after %i tries, and that is recorded', async (_, tries, fault) => {
    const repo = repository();
    repo.failing.set('addLabels', { error: fault() });
    await send(await record(repo.job(), note('a', ADD_LABEL)));
    for (let made = 1; made < tries; made += 1) {
      expect(await givenUp(repo)).toEqual([]);
      await sweep(repo);
    }
    expect(repo.calls).toEqual(Array(tries).fill('addLabels'));
    expect(await givenUp(repo)).toMatchObject([{ issue: 1, reason: expect.stringContaining(fault().message) }]);
    expect(await waiting(repo)).toEqual(['status_comment']);
  });

  test('one refusal of a write that the thread depends on stops the thread, and drops the writes after it', async () => {
    const repo = repository();
    repo.failing.set('startChecks', { error: refusal() });
    await send(
      await record(repo.job(), note('a', { type: 'start_checks', item: 1, sha: 'abc' }, { type: 'reopen', item: 1 })),
    );
    expect((await repo.records()).at(-1)).toMatchObject({ stage: 'escalation', decision: 'human-required' });
    await sweep(repo);
    expect(repo.calls.filter((name) => ['startChecks', 'write'].includes(name))).toEqual(['startChecks']);
  });

  test("an agent's job that waits out an outage does not use up the tries", async () => {
    const repo = repository();
    repo.failing.set('addLabels', { error: outage() });
    const job = await record(repo.job('agent'), note('a', ADD_LABEL));
    for (let tries = 0; tries < 20; tries += 1) await send(await takeOver(job));
    expect(repo.calls).toHaveLength(20);
    expect(await waiting(repo)).toEqual(['add_labels']);
  });
});

describe('a write whose answer was lost', () => {
  async function loseAnswer(repo, name, write) {
    repo.failing.set(name, { error: outage(), lands: true });
    await send(await record(repo.job(), note('a', write)));
    repo.failing.clear();
    repo.passMinutes(1);
  }

  test('is not posted again', async () => {
    const repo = repository();
    await loseAnswer(repo, 'comment', COMMENT);
    await sweep(repo);
    expect(repo.timeline.comments).toHaveLength(1);
    expect(await waiting(repo)).toEqual([]);
  });

  test("is not mistaken for somebody else's copy of it", async () => {
    const repo = repository();
    await loseAnswer(repo, 'comment', COMMENT);
    repo.timeline.comments[0].author = { login: 'stranger', bot: false };
    await sweep(repo);
    expect(repo.timeline.comments).toHaveLength(2);
  });

  test('files no second issue, even if the first has been closed', async () => {
    const repo = repository();
    await loseAnswer(repo, 'createIssue', { type: 'create_issue', title: 'A fault', body: 'Details.', labels: [] });
    repo.filed[0].state = 'closed';
    await sweep(repo);
    expect(repo.filed).toHaveLength(1);
    expect((await repo.records()).at(-1)).toMatchObject({ stage: 'plan', decision: 'created', issue: 2 });
  });

  test('does not take off a label that a person has put back', async () => {
    const repo = repository();
    await loseAnswer(repo, 'removeLabel', REMOVE_LABEL);
    repo.item.labels = ['bug'];
    repo.timeline.labelEvents.push({ action: 'added', label: 'bug', actor: repo.item.author, at: repo.now() });
    await sweep(repo);
    expect(repo.item.labels).toEqual(['bug']);
    expect(await waiting(repo)).toEqual([]);
  });
});
