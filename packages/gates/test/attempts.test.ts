import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as gates from '../src/index.ts';
import { actor, agent, kinds, SELF, thread } from './thread.ts';

const fail = (issue, how = 'crashed', blameless = false) => {
  const { run } = issue.admit('developer', issue.facts.index.launches.length > 0 ? SELF.login : 'owner');
  issue.record(gates.failedRun(issue.facts, issue.facts, run, { how, why: 'It broke.', blameless }, {}));
  issue.settle();
};

describe('attempts', () => {
  it('queues the next one until the last change is published', () => {
    const issue = thread();
    issue.develop();
    const { index, history } = issue.facts;
    gates.enqueue(index, gates.findLast(history, 'publish/accepted'), { id: 'crashed', role: 'agent' });
    expect(issue.admit('developer', 'owner').outcome).toBe('queued');
    expect(gates.startWaiting(issue.facts)).toEqual([]);
    gates.dropWrites(index, () => true);
    expect(gates.startWaiting(issue.facts)).toMatchObject([{ kind: 'dispatch/requested', agent: 'developer' }]);
  });

  it('refuses the third launch of an agent that always fails, and escalates once for each reason', () => {
    const issue = thread({ policy: { autonomy: { max_develop_attempts: 2 } } });
    fail(issue);
    fail(issue);
    expect(issue.stop().decision).toBe('human-required');
    for (const _ of [1, 2]) issue.command('owner', '/agent developer');
    expect(issue.admit('developer', 'owner').outcome).toBe('refused');
    expect(gates.countRecords(issue.facts.history, 'dispatch/admitted')).toBe(2);
    expect(gates.countRecords(issue.facts.history, 'escalation/budget-exhausted')).toBe(1);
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
    expect(issue.facts.state.runs.attemptsUsed).toBe(0);
    expect(gates.startWaiting(issue.facts)).toEqual([]);
    issue.pass(21);
    expect(kinds(gates.startWaiting(issue.facts))).toEqual(['dispatch/requested']);
  });

  it("uses none for a provider's failure, and asks a person after the second", () => {
    const issue = thread({ policy: { autonomy: { max_develop_attempts: 1 } } });
    fail(issue, 'model_error', true);
    expect([issue.stop(), issue.facts.index.launches.length]).toEqual([undefined, 1]);
    fail(issue, 'model_error', true);
    expect([issue.stop().decision, issue.facts.index.launches]).toEqual(['human-required', []]);
    issue.command('owner', '/agent retry');
    expect(issue.admit('developer').run.attempt).toMatchObject({ index: 1, max: 1 });
  });

  it.each(['--reset', '—reset', '--RESET with a hint'])(
    'counts from 0 again after `/agent retry %s` by a maintainer',
    (words) => {
      const issue = thread({ policy: { autonomy: { max_develop_attempts: 1 } } });
      fail(issue);
      issue.command('visitor', `/agent retry ${words}`);
      issue.command('owner', '/agent retry');
      expect(issue.facts.index.launches).toEqual([]);
      issue.command('owner', `/agent retry ${words}`);
      expect(issue.admit('developer').run.attempt).toMatchObject({ index: 1, max: 1 });
    },
  );

  it('starts from kept work, until a change has been published', () => {
    const issue = thread();
    const commit = 'c'.repeat(40);
    issue.record([gates.keptWorkDraft({ item: 1, agent: 'developer', why: 'Time ran out.', link: 'link', commit })]);
    issue.develop();
    expect(gates.findLast(issue.facts.history, 'dispatch/admitted').detail.assignment.proposal.kept).toBe(commit);
    issue.check('It fails.');
    expect(issue.admit('developer').run.proposal.kept).toBeUndefined();
  });

  it('gives the attempt back, and names the work, when the push is given up', () => {
    const issue = thread();
    issue.develop();
    const [write] = issue.sent('push');
    const entry = { item: 1, agent: 'developer', record: gates.findLast(issue.facts.history, 'publish/accepted').id };
    const failure = { world: issue.facts, situation: issue.facts, entry, write, why: 'GH013.', link: 'link' };
    issue.record(gates.abandonedDrafts({ ...failure, kept: write.sha }));
    expect(issue.facts.state.runs.attemptsUsed).toBe(0);
    expect(gates.keptWork(issue.facts.state).detail.kept).toBe(write.sha);
  });

  it.each([
    '$ go test ./...\nbash: line 1: go: command not found\nIt exited with code 127.',
    '$ make test\nmake: go: No such file or directory\nmake: *** [Makefile:2: test] Error 127\nIt exited with code 2.',
    '$ python3 -m pytest\n/usr/bin/python3: No module named pytest\nIt exited with code 1.',
  ])('does not run the developer again for a missing program: %j', (log) => {
    const issue = thread();
    issue.develop();
    issue.check(log);
    expect([issue.stop().decision, issue.facts.index.launches]).toEqual(['human-required', []]);
    issue.command('owner', '/agent retry');
    issue.settle();
    expect([issue.sent('start_checks').length, issue.facts.state.runs.attemptsUsed]).toEqual([2, 1]);
  });

  it('stops, visibly, when the first launch is refused', () => {
    const issue = thread();
    issue.command('owner', '/agent developer');
    const [write] = issue.sent('launch');
    issue.record(
      gates.abandonedDrafts({
        world: issue.facts,
        situation: issue.facts,
        entry: {},
        write,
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
          issue.record(gates.failedRun(issue.facts, issue.facts, run, { how: 'timeout', why: 'Slow.' }, {})),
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
        expect(gates.countRecords(issue.facts.history, 'dispatch/admitted')).toBeLessThanOrEqual(max);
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
    expect(issue.admit('developer', SELF.login, { edits: [edit] }).outcome).toBe(outcome);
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
