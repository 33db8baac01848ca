import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { digestNames, isAmongNames } from '../src/checks/proof/test-names.ts';
import * as gates from '../src/index.ts';
import { plainBody } from '../src/text/commit-message.ts';
import { agent, file, PROVEN, profile, thread } from './thread.ts';

const offered = (issue) => [...issue.stop().next_action.matchAll(/`(\/agent [^`]+)`/g)].map(([, words]) => words);
const reviewStatus = (issue) => issue.sent('commit_status').findLast(({ name }) => name === 'agent-review').state;
const oneAttempt = { policy: { autonomy: { max_develop_attempts: 1 } } };

function reviewed(result, options?) {
  const issue = thread(options);
  issue.develop();
  issue.check();
  issue.judge(result);
  issue.settle();
  return issue;
}

function askQuestion(issue) {
  const { run } = issue.admit('developer', issue.facts.index.launches.length > 0 ? undefined : 'owner');
  const escalate = { reason: 'Two readings.', ask: 'Does it go last?' };
  issue.record([
    gates.completedRun(run, { summary: 'Asked.' }, {}),
    ...gates.escalationDrafts(issue.facts, { agent: agent('developer'), run }, escalate),
  ]);
}

describe("a maintainer's approval of a change whose checks passed", () => {
  const faulted = { verdict: 'develop_retry', findings: [{ rule: 'style', message: 'Too long.' }] };

  it.each([{ risk: 'medium' }, { risk: 'high' }, { verdict: 'human_required' }, faulted])(
    'merges it after %j',
    (result) => {
      const issue = reviewed(result, oneAttempt);
      expect(reviewStatus(issue)).toBe('failed');
      expect(offered(issue)).toContain('/agent approve 1111111');
      issue.command('owner', '/agent approve 1111111');
      expect(issue.settle().do).toBe('merge');
      expect(reviewStatus(issue)).toBe('passed');
      expect(issue.facts.state.proposal.reviews).toHaveLength(1);
    },
  );

  it('does not outrank a fault that is found later', () => {
    const issue = thread();
    issue.develop();
    issue.check();
    issue.command('owner', '/agent approve 1111111');
    issue.pass(1);
    issue.judge(faulted);
    issue.settle();
    expect(issue.facts.index.launches).toMatchObject([{ agent: 'developer' }]);
  });

  it("is not a stranger's to give", () => {
    const issue = reviewed({ risk: 'high' });
    issue.review('visitor', 'approved');
    expect(issue.settle().do).toBe('wait');
    expect(reviewStatus(issue)).toBe('failed');
  });

  it('says so where it merges nothing, and what would', () => {
    const issue = thread(oneAttempt);
    issue.develop();
    issue.check('FAIL');
    const [reply] = issue.command('owner', '/agent approve 1111111');
    expect(reply.reason).toMatch(/does not merge it.*retry --reset/);
    expect(issue.settle().do).toBe('wait');
  });
});

describe('the commands that apply now', () => {
  const listed = (issue) =>
    /apply now:\*\* (.*)/.exec(issue.command('owner', '/agent status')[0].effects.at(-1).body)[1];

  it('have an answer only where something was asked', () => {
    const [failing, asking] = [thread(), thread()];
    for (const _round of [1, 2]) [failing.develop(), failing.check('FAIL')];
    askQuestion(asking);
    expect([failing.stop().decision, listed(failing)]).toEqual([
      'ci-repeated-failure',
      expect.not.stringMatching(/answer/),
    ]);
    expect(listed(asking)).toContain('`/agent answer …`');
  });

  it('start no developer that has nothing new to go on', () => {
    const [waiting, running] = [reviewed({ risk: 'high' }), thread()];
    running.admit('developer', 'owner');
    expect(listed(waiting)).toContain('`/agent developer …`');
    for (const issue of [waiting, running]) expect(listed(issue)).not.toContain('`/agent developer`');
    expect(running.command('owner', '/agent developer')[0].reason).toContain('runs again when it has finished');
    waiting.comment('owner', 'Make it shorter.');
    expect(listed(waiting)).toContain('`/agent developer`');
  });

  it('have no approval for a change that conflicts, and one that is given says why it does not merge', () => {
    const issue = reviewed({ verdict: 'develop_retry', findings: [{ rule: 'style', message: 'Long.' }] }, oneAttempt);
    issue.facts.pull.mergeable = 'conflict';
    expect(listed(issue)).not.toContain('approve');
    expect(issue.command('owner', '/agent approve 1111111')[0].reason).toMatch(
      /not merge it, since it conflicts with `main`/,
    );
  });
});

it('a proposal that is held while it waits for an outside check gives up its place, and says what it waits for', () => {
  const issue = thread({ policy: { ci: { required_checks: ['ci', 'coverage'] } } });
  issue.develop();
  issue.check();
  issue.facts.index.line = [1, 7];
  expect(gates.statusText(issue.facts)).toContain('Checks: waiting for `coverage`');
  issue.label('owner', 'do-not-merge');
  issue.settle();
  expect(issue.facts.index.line).toEqual([7]);
  expect(gates.statusText(issue.facts)).toMatch(/`do-not-merge` holds it.*Others may merge before it/);
});

describe('no attempt is used', () => {
  it.each([
    ['words after the command', (issue) => issue.command('owner', '/agent developer Make it shorter.')],
    [
      'a remark before it',
      (issue) => [issue.comment('owner', 'Shorter, please.'), issue.command('owner', '/agent developer')],
    ],
  ])('by three requests for changes, as %s', (_, request) => {
    const issue = reviewed({ risk: 'medium' }, oneAttempt);
    for (const _round of [1, 2, 3]) {
      request(issue);
      issue.pass(1);
      issue.propose();
      issue.settle();
    }
    expect(issue.facts.state.runs.attemptsUsed).toBe(1);
    issue.command('owner', '/agent approve 4444444');
    expect(issue.settle().do).toBe('merge');
  });

  it.each([
    ['a command', (issue) => issue.command('owner', '/agent answer Yes, last.')],
    ['a plain reply', (issue) => issue.comment('owner', 'Yes, last.')],
  ])('by a question that is answered with %s', (_, reply) => {
    const issue = thread(oneAttempt);
    askQuestion(issue);
    issue.comment('visitor', 'No, first.');
    issue.settle();
    expect(issue.facts.index.launches).toEqual([]);
    reply(issue);
    issue.settle();
    const { run } = issue.admit('developer');
    expect(run).toMatchObject({ attempt: { index: 1 }, request: { note: expect.stringContaining('Yes, last.') } });
  });
});

it.each([
  ['cancelled', (issue) => [issue.admit('developer', 'owner'), issue.command('owner', '/agent cancel')]],
  ['policy-blocked', (issue) => issue.develop([file('.github/workflows/a.yml')])],
  ['budget-exhausted', (issue) => [issue.develop(), issue.check('FAIL')]],
  [
    'merge-conflict',
    (issue) => [issue.develop(), Object.assign(issue.facts.pull, { mergeable: 'conflict' }), issue.settle()],
  ],
])('with no attempt left, the stop %s offers a command that starts the developer', (state, reach) => {
  const issue = thread(oneAttempt);
  reach(issue);
  expect(issue.stop().decision).toBe(state);
  issue.command('owner', offered(issue)[0]);
  expect(issue.admit('developer').outcome).toBe('admitted');
});

describe('the label agent-may-change-tests', () => {
  const changed = { ...PROVEN, oldTests: 'fail', weakened: ['In `a` this is changed.'], turnedOff: [] };

  it.each([
    ['owner', changed, 'merge'],
    ['visitor', changed, 'wait'],
    ['github-actions[bot]', changed, 'wait'],
    ['owner', { ...changed, turnedOff: ['`a` has an `only`.'] }, 'wait'],
  ])('from %s, with %j', (by, proof, outcome) => {
    const issue = thread();
    issue.label(by, 'agent-may-change-tests');
    issue.develop([file('src/a.js')]);
    issue.check(undefined, { proof });
    issue.judge();
    expect(issue.settle().do).toBe(outcome);
    expect(issue.sent('standing_comment').at(-1).body).toContain('In `a` this is changed.');
  });

  it.each([
    ['owner', 'merge'],
    ['visitor', 'wait'],
  ])('from %s, once the change waits for approval', (by, outcome) => {
    const issue = thread();
    issue.develop([file('src/a.js')]);
    issue.check(undefined, { proof: changed });
    issue.judge();
    expect(issue.settle().do).toBe('wait');
    issue.label(by, 'agent-may-change-tests');
    expect(issue.settle().do).toBe(outcome);
  });
});

describe('a split', () => {
  const parts = (count) => Array.from({ length: count }, (_, at) => ({ title: `Part ${at}`, body: 'Some.' }));

  function split(count, options?) {
    const issue = thread(options);
    const { run } = issue.admit('developer', 'owner');
    issue.record([gates.completedRun(run, { summary: 'Too large.' }, {})]);
    issue.ask('developer', run, { type: 'triage', outcome: 'split', reason: 'Large.', parts: parts(count) });
    return issue;
  }

  it('that a developer asks for is filed, up to the limit', () => {
    expect(split(8).sent('create_issue')).toHaveLength(8);
    const refused = split(9);
    expect(refused.sent('create_issue')).toEqual([]);
    expect(refused.stop().reason).toContain('autonomy.max_parts');
  });

  function part(parent, number) {
    for (const position of [1, 2])
      parent.record([{ kind: 'split/filed', issue: position + 1, reason: 'Filed.', detail: { parent: 1, position } }]);
    const own = thread({ item: { number, author: parent.facts.self } });
    Object.assign(own.facts, { index: parent.facts.index, policy: parent.facts.policy, parent: parent.facts });
    return own;
  }

  it('stops for a part that is closed, and goes on when that is reopened', () => {
    const parent = split(2);
    const first = part(parent, 2);
    first.facts.item.state = 'closed';
    first.record([{ kind: 'close/closed', issue: 2, reason: 'Closed.' }]);
    parent.settle();
    expect(parent.stop().reason).toContain('#2 was closed');
    first.facts.item.state = 'open';
    first.settle();
    parent.settle();
    expect(parent.stop()).toBeUndefined();
  });

  it('starts its first part alone, which cannot be split again', () => {
    const parent = split(2);
    expect(part(parent, 3).settle()).toMatchObject({ reason: '#2 has to merge first.' });
    const first = part(parent, 2);
    first.settle();
    const { run } = first.admit('developer');
    first.ask('developer', run, { type: 'triage', outcome: 'split', reason: 'Large.', parts: parts(2) });
    expect(first.stop().reason).toContain('cannot be split again');
  });

  it.each([
    [
      'a pause',
      (parent) => parent.label('owner', 'agent-paused'),
      (parent) => parent.command('owner', '/agent resume'),
    ],
    [
      'a cancel',
      (parent) => parent.command('owner', '/agent cancel'),
      (parent) => parent.command('owner', '/agent resume'),
    ],
    [
      'a remark',
      (parent) => parent.comment('owner', 'Do not merge.'),
      (parent) => parent.comment('owner', 'ok to merge'),
    ],
  ])('is held by %s on the whole issue, until that ends', (_, hold, release) => {
    const parent = split(2);
    const first = part(parent, 2);
    hold(parent);
    first.settle();
    expect(first.facts.index.launches).toEqual([]);
    release(parent);
    first.settle();
    expect(first.facts.index.launches).toMatchObject([{ agent: 'developer', item: 2 }]);
  });

  it('has one budget', () => {
    const first = part(split(2, { policy: { budget: { max_split_usd_cents: 120 } } }), 2);
    first.settle();
    const { run } = first.admit('developer');
    expect(run.reserved).toBe(120);
    const spend = { usd_cents: 120, requests: 9 };
    first.record(gates.failedRun(first.facts, first.facts, run, { how: 'timeout', why: 'Slow.' }, { spend }));
    first.settle();
    expect(first.stop().reason).toContain('budget.max_split_usd_cents');
  });

  it('asks before it goes on past a part that was closed', () => {
    const parent = split(2);
    const first = part(parent, 2);
    first.facts.item.state = 'closed';
    first.settle();
    parent.settle();
    parent.command('owner', offered(parent)[0]);
    expect(parent.settle().reason).toContain('the turn of #3');
  });
});

describe('the tests that a reviewer names', () => {
  const ranNames = digestNames(['test_halves[2]', 'group > rounds down', 'TestParse/empty']);

  it.each([
    'test_halves',
    'tests/test_a.py::TestA::test_halves',
    'TestA.test_halves',
    'rounds down',
    'a.test.js: rounds down',
    'TestParse/empty',
  ])('%s ran', (name) => expect(isAmongNames(ranNames, name)).toBe(true));

  it.each([
    ['rounds down', [], 'merge'],
    ['rounds up', [], 'wait'],
    ['rounds up', ['rounds up'], 'wait'],
    [undefined, [], 'merge'],
  ])('%s, with %j in the files', (test, found, outcome) => {
    const issue = thread();
    issue.develop();
    issue.check();
    const result = { criteria: [{ criterion: 'It rounds.', test }] };
    issue.judge(result, undefined, { criteria: gates.judgeCriteria(result, { ...PROVEN, ranNames }, found) });
    expect(issue.settle().do).toBe(outcome);
  });
});

it.each([
  [true, 'develop_retry'],
  [false, 'pass'],
])('a counter-example that fails (%s) makes a pass %s', (fails, decision) => {
  const issue = thread();
  issue.develop();
  issue.check();
  issue.judge({ counter_example: { path: 'test/a.js', content: 'x' } }, undefined, { tried: { fails, log: 'Log.' } });
  expect(issue.facts.state.proposal.reviews[0].decision).toBe(decision);
  expect(gates.listCounterExamples(issue.facts.state.stint)).toHaveLength(Number(fails));
});

describe('what is left behind', () => {
  it("a maintainer's own description stays, and is the commit's body", () => {
    const issue = thread();
    issue.develop();
    issue.check('FAIL');
    issue.facts.pull.body = 'Closes #1\n\nIn my own words.';
    issue.propose();
    expect(issue.sent('describe_pull')).toEqual([]);
    expect(issue.settle().order.body).toBe('In my own words.');
  });

  it("no description closes an issue, skips CI or forges a trailer from a commit's body", () => {
    const pieces = [
      'Fixes',
      'closes:',
      '#3',
      'GH-4',
      '[skip ci]',
      'Co-authored-by: A <a@b>',
      'skip-checks: true',
      ' ',
      '\n',
      '\n\n',
      '\u200b',
    ];
    const property = fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 12 }), (parts) => {
      expect(plainBody(parts.join(''))).not.toMatch(
        /\b(?:fixes|closes):?\s+(?:#|GH-)\d|\[skip ci\]|^(?:co-authored-by|skip-checks):/im,
      );
    });
    fc.assert(property, { seed: 26, numRuns: 1000 });
  });
});

it.each([
  ['pm', ['effects', 'escalate', 'notes', 'summary']],
  ['developer', ['effects', 'escalate', 'notes', 'plan', 'replies', 'summary', 'title']],
  [
    'reviewer',
    ['counter_example', 'criteria', 'effects', 'escalate', 'findings', 'notes', 'risk', 'summary', 'verdict'],
  ],
])('%s is shown only the fields that it can use', (name, fields) => {
  expect(Object.keys(gates.resultSchema(profile, agent(name)).properties).sort()).toEqual(fields);
});
