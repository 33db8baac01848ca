import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as gates from '../src/index.ts';
import { actor, agent, kinds, SELF, thread } from './thread.ts';

const fail = (issue, how = 'crashed') => {
  const { run } = issue.admit('developer', issue.facts.index.launches.length > 0 ? SELF.login : 'owner');
  issue.record([gates.failedRun(issue.facts, issue.facts, run, how, 'It broke.', {})]);
  issue.settle();
};

describe('attempts', () => {
  it('queues the next one until the last change is published', () => {
    const issue = thread();
    issue.develop();
    const { index, history } = issue.facts;
    gates.enqueue(index, gates.lastOf(history, 'publish/accepted'), { id: 'crashed', role: 'agent' });
    expect(issue.admit('developer', 'owner').outcome).toBe('queued');
    expect(gates.startWaiting(issue.facts)).toEqual([]);
    gates.dropEffects(index, () => true);
    expect(gates.startWaiting(issue.facts)).toMatchObject([{ kind: 'dispatch/requested', agent: 'developer' }]);
  });

  it('refuses the third launch of an agent that always fails, and escalates once for each reason', () => {
    const issue = thread({ policy: { autonomy: { max_develop_attempts: 2 } } });
    fail(issue);
    fail(issue);
    expect(issue.stop().decision).toBe('human-required');
    for (const _ of [1, 2]) issue.command('owner', '/agent developer');
    expect(issue.admit('developer', 'owner').outcome).toBe('refused');
    expect(gates.countOf(issue.facts.history, 'dispatch/admitted')).toBe(2);
    expect(gates.countOf(issue.facts.history, 'escalation/budget-exhausted')).toBe(1);
  });

  it('does not repeat a run that used up its budget', () => {
    const issue = thread();
    fail(issue, 'budget_exhausted');
    expect(issue.stop().decision).toBe('budget-exhausted');
    expect(issue.facts.index.launches).toEqual([]);
  });

  it('gives an attempt back when the proxy is down, and launches again later', () => {
    const issue = thread();
    const { run } = issue.admit('developer', 'owner');
    issue.record(gates.releasedRun(issue.facts, agent('developer'), run, 'No answer.', true));
    expect(gates.attemptsUsed(issue.facts.history)).toBe(0);
    expect(gates.startWaiting(issue.facts)).toEqual([]);
    issue.pass(21);
    expect(kinds(gates.startWaiting(issue.facts))).toEqual(['dispatch/requested']);
  });

  it('stops, visibly, when the first launch is refused', () => {
    const issue = thread();
    issue.command('owner', '/agent developer');
    const [effect] = issue.sent('launch');
    issue.record(
      gates.abandonedDrafts({
        world: issue.facts,
        situation: issue.facts,
        entry: {},
        effect,
        why: 'No such workflow.',
      }),
    );
    expect(issue.facts.index.live).toEqual([1]);
    issue.settle();
    expect(issue.stop().reason).toContain('No such workflow.');
  });

  it('stays within the cap under any mix of causes', () => {
    const moves = [
      (issue) => issue.command('owner', '/agent developer'),
      (issue) => issue.command('owner', '/agent retry'),
      (issue) => issue.command('owner', '/agent cancel'),
      (issue) => issue.command('owner', '/agent resume'),
      (issue) => issue.label('owner', 'human-required', 'removed'),
      (issue) => issue.admit('developer', 'owner'),
      (issue) => issue.admit('developer'),
      (issue) =>
        issue.facts.index.runs.map((run) =>
          issue.record([gates.failedRun(issue.facts, issue.facts, run, 'timeout', 'Slow.', {})]),
        ),
    ];
    const property = fc.property(
      fc.integer({ min: 1, max: 3 }),
      fc.array(fc.constantFrom(...moves), { minLength: 20, maxLength: 40 }),
      (max, sequence) => {
        const issue = thread({ policy: { autonomy: { max_develop_attempts: max } } });
        for (const move of sequence) {
          move(issue);
          issue.settle();
          expect(issue.facts.index.runs.length).toBeLessThanOrEqual(1);
        }
        expect(gates.countOf(issue.facts.history, 'dispatch/admitted')).toBeLessThanOrEqual(max);
      },
    );
    fc.assert(property, { seed: 18, numRuns: 150 });
  });
});

describe('failure signatures', () => {
  const signature = (log) => gates.failureSignature('ci', [log]);

  it("ignore times, ids, line numbers and the run's folders", () => {
    expect(signature('2026-03-02T10:00:01Z FAIL /home/runner/work/1/a.js:10:3 in 1.2s, pid 41')).toBe(
      signature('2026-03-09T23:59:59Z \u001b[31mFAIL\u001b[0m /tmp/x9/a.js:12:1 in 40ms, pid 977'),
    );
  });

  it('tell different failures apart, so that progress is retried', () => {
    const issue = thread();
    issue.develop();
    issue.check('expected 3, got 4');
    issue.develop();
    issue.check('expected 3, got 5');
    expect(issue.stop()).toBeUndefined();
  });
});

describe('authority at admission', () => {
  it('refuses a dispatch by somebody without write access, and one of our own that no record asks for', () => {
    const issue = thread();
    expect(issue.admit('developer', 'visitor')).toMatchObject({ outcome: 'refused', drafts: [] });
    expect(issue.admit('developer')).toMatchObject({ outcome: 'refused', drafts: [] });
  });

  it('admits one run for a launch that arrives twice', () => {
    const issue = thread();
    issue.command('owner', '/agent developer');
    expect([issue.admit('developer').outcome, issue.admit('developer').outcome]).toEqual(['admitted', 'refused']);
  });

  it.each([
    [1, 'refused'],
    [-1, 'admitted'],
  ])("holds an outsider's edit made %i minute(s) after the command: %s", (minutes, outcome) => {
    const issue = thread({ item: { author: actor('visitor') } });
    issue.command('owner', '/agent developer');
    const edit = { by: actor('visitor'), at: gates.minutesBefore(issue.facts.now, -minutes) };
    issue.pass(2);
    expect(issue.admit('developer', SELF.login, { edit }).outcome).toBe(outcome);
  });

  it('counts `ready` only from a maintainer', () => {
    const issue = thread({ item: { author: actor('visitor') } });
    const passes = ['visitor', SELF.login, 'owner'].map((by) => {
      issue.label(by, 'ready');
      return gates.passesIntake(issue.facts);
    });
    expect(passes).toEqual([false, false, true]);
  });
});
