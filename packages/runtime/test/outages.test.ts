import { UserError } from '@open-autonomy/core';
import { describe, expect, test } from 'vitest';
import { despiteFaults, endJob } from '../src/job/job.ts';
import { throughOutage } from '../src/job/outages.ts';
import { HostError, isOutage, Outage } from '../src/ports/code-host.ts';
import { outage, refusal, repository } from './fakes.ts';

/** Runs a step that throws each of `errors` in turn, and then succeeds. */
async function stepThrough(errors) {
  const seen = { tries: 0, pauses: [], thrown: undefined };
  const services = { say() {}, sleep: async (ms) => seen.pauses.push(ms) };
  await throughOutage(services, async () => {
    const error = errors[seen.tries++];
    if (error) throw error;
  }).catch((error) => {
    seen.thrown = error;
  });
  return seen;
}

describe('a step', () => {
  test('is tried again until a short outage is over', async () => {
    expect(await stepThrough([outage(), new Outage('A write failed.')])).toEqual({ tries: 3, pauses: [1000, 2000] });
  });

  test('fails with a long outage, after pauses that grow', async () => {
    const errors = Array.from({ length: 10 }, outage);
    expect(await stepThrough(errors)).toEqual({ tries: 5, pauses: [1000, 2000, 4000, 8000], thrown: errors[4] });
  });

  test.each([
    ['a refusal', refusal()],
    ['a rate limit', new HostError('unavailable', 'API rate limit exceeded.')],
    ['a bug', new TypeError('Not a function.')],
  ])('is not tried again after %s', async (_, error) => {
    expect(await stepThrough([error])).toEqual({ tries: 1, pauses: [], thrown: error });
  });
});

describe('a job that went on despite faults', () => {
  async function endAfter(...errors) {
    const job = repository().job();
    for (const error of errors) await despiteFaults(job, () => Promise.reject(error));
    try {
      return endJob(job);
    } catch (error) {
      return error;
    }
  }

  test('ends as an outage if all of them may pass', async () => {
    expect(isOutage(await endAfter(outage(), outage()))).toBe(true);
  });

  test('ends as a failure that names each, if one is a refusal', async () => {
    const error = await endAfter(refusal(), outage());
    expect(error).toBeInstanceOf(UserError);
    expect(isOutage(error)).toBe(false);
    expect(error.message.split('\n')).toEqual([refusal().message, outage().message]);
  });

  test('ends with the first bug itself', async () => {
    const bug = new TypeError('First.');
    expect(await endAfter(outage(), bug, new TypeError('Second.'))).toBe(bug);
  });
});
