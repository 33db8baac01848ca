import fc from 'fast-check';
import { expect, it } from 'vitest';
import * as gates from '../src/index.ts';
import { SELF, thread } from './thread.ts';

function repository(budget) {
  const issue = thread({ policy: { budget, autonomy: { max_open_agent_prs: 99 } } });
  issue.facts.profile = { ...issue.facts.profile, maxConcurrent: 99 };
  const admit = (number, by = 'owner') => {
    Object.assign(issue.facts, { item: { ...issue.facts.item, number }, history: [] });
    return issue.admit('developer', by);
  };
  const end = (run, usd_cents) =>
    issue.record([
      gates.completedRun(
        run,
        { summary: 'Done.' },
        usd_cents === undefined ? {} : { spend: { usd_cents, requests: 1 } },
      ),
    ]);
  return { ...issue, admit, end };
}

it('of twenty runs that ask at once, four get the day, and the rest wait for what comes back', () => {
  const { admit, end, facts, record } = repository({});
  const outcomes = Array.from({ length: 20 }, (_, at) => admit(at + 1).outcome);
  expect(outcomes).toEqual([...Array(4).fill('admitted'), ...Array(16).fill('queued')]);
  for (const run of [...facts.index.runs]) end(run, 100);
  expect(record(gates.startWaiting(facts)).map(({ issue }) => issue)).toEqual([5, 6, 7]);
  expect(gates.startWaiting(facts)).toEqual([]);
});

it('charges a run that does not report in full, and starts the next one on the next day', () => {
  const { admit, end, facts, pass } = repository({ max_daily_usd_cents: 700 });
  end(admit(1).run, undefined);
  expect(admit(2)).toMatchObject({ outcome: 'queued', reason: expect.stringContaining('$5.00 is spent') });
  expect(gates.startWaiting(facts)).toEqual([]);
  pass(24 * 60);
  expect(gates.startWaiting(facts)).toMatchObject([{ kind: 'dispatch/requested', issue: 2 }]);
  expect(admit(2, SELF.login).run.reserved).toBe(500);
});

it('never lets the runs of a day spend more than its cap', () => {
  const step = fc.oneof(fc.constant('start'), fc.constant('vanish'), fc.double({ min: 0, max: 1, noNaN: true }));
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 3000 }), fc.array(step, { maxLength: 60, size: 'max' }), (cap, steps) => {
      const { admit, end, facts } = repository({ max_daily_usd_cents: cap });
      let spent = 0;
      for (const [at, share] of steps.entries()) {
        const [run] = facts.index.runs;
        if (share === 'start' || !run) admit(at + 1);
        else {
          const cents = share === 'vanish' ? undefined : Math.floor(run.reserved * share);
          spent += cents ?? run.reserved;
          end(run, cents);
        }
        expect(facts.index.runs.reduce((sum, { reserved }) => sum + reserved, spent)).toBeLessThanOrEqual(cap);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});
