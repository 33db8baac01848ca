import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { listApprovingOwners, parseCommand } from '../src/index.ts';
import { thread } from './thread.ts';

const [FIRST, SECOND] = ['1', '2'].map((digit) => digit.repeat(40));

function proposed(options = {}) {
  const issue = thread(options);
  issue.propose();
  return issue;
}

function mend(issue, words = '') {
  issue.command('owner', `/agent developer ${words}`);
  issue.pass(1);
  issue.propose();
}

describe('an objection to the second version', () => {
  const OBJECTIONS = {
    'a hold': (issue) => issue.comment('colleague', 'Do not merge'),
    'a remark': (issue) => issue.comment('colleague', 'I have doubts.'),
    'requested changes': (issue) => issue.review('colleague', 'changes_requested', SECOND, '/agent status'),
  };

  it.each(Object.entries(OBJECTIONS))('outlasts an approval of the first, as %s', (_name, object) => {
    const issue = proposed();
    mend(issue);
    object(issue);
    issue.command('owner', '/agent status');
    issue.review('colleague', 'approved', FIRST);
    issue.review('colleague', 'commented', FIRST, 'ok to merge');
    issue.review('colleague', 'approved', FIRST);
    expect(issue.settle().do).toBe('wait');
    issue.review('colleague', 'approved', SECOND);
    expect(issue.settle().do).toBe('merge');
  });
});

it.each([
  ['a phrase', (issue) => issue.comment('owner', 'ok to merge')],
  ['a command', (issue) => issue.command('owner', '/agent approve 1111111')],
  ['a review', (issue) => issue.review('owner', 'approved')],
])('a release by %s does not pass to the next version', (_name, release) => {
  const issue = proposed();
  issue.comment('colleague', 'Not before the release.');
  release(issue);
  mend(issue);
  expect(issue.settle().do).toBe('wait');
});

it.each(['Fix the typo, but wait for me.', ''])('asking for a mend (%j) approves nothing', (words) => {
  const issue = proposed();
  issue.comment('owner', 'This must not be merged before 2.0.');
  mend(issue, words);
  expect(issue.settle().do).toBe('wait');
  expect(issue.sent('comment').at(-1).body).toContain('/agent approve 2222222');
});

it('requested changes are lifted by the approval of that person alone, also by command', () => {
  const issue = proposed();
  issue.review('colleague', 'changes_requested');
  issue.settle();
  issue.pass(1);
  issue.propose();
  issue.command('owner', '/agent approve 2222222');
  expect(issue.settle().do).toBe('wait');
  issue.command('colleague', '/agent approve 2222222');
  expect(issue.settle().do).toBe('merge');
});

it.each([
  ['/agent remember Use tabs.', 'merge'],
  ['/agent remember Do not merge on Fridays.', 'merge'],
  ['/agent remember Use tabs,\nand not spaces.', 'merge'],
  ['/agent remember Use tabs.\n\nAnd wait with this one.', 'wait'],
  ['/agent decide no, this is the wrong way', 'wait'],
  ['/agent retry but wait for me', 'wait'],
  ['/agent revert this is wrong', 'wait'],
  ['/agent retry', 'merge'],
])('on a ready pull request, %j gives %s', (body, step) => {
  const issue = proposed();
  issue.command('owner', body);
  expect(issue.settle().do).toBe(step);
});

it.each([
  ['', 'merge'],
  ['Thanks! It works on Windows too, after the fix.', 'merge'],
  ['but only after the release on Friday', 'wait'],
  ['after the release', 'wait'],
  ['\n\nPlease wait until 2.0 is out.', 'wait'],
  ['if the docs are updated', 'wait'],
])('an approval with the words %j gives %s', (words, step) => {
  const [byCommand, byReview] = [proposed(), proposed()];
  byCommand.command('owner', `/agent approve 1111111 ${words}`);
  byReview.review('owner', 'approved', FIRST, `Merge ${words}`);
  expect([byCommand.settle().do, byReview.settle().do]).toEqual([step, step]);
});

it('an approval is withdrawn by deleting its comment', () => {
  const issue = proposed({ policy: { autonomy: { level: 'develop-only' } } });
  issue.label('owner', 'hold');
  issue.command('owner', '/agent approve 1111111');
  issue.settle();
  issue.facts.timeline.comments.pop();
  issue.label('owner', 'hold', 'removed');
  expect(issue.settle().do).toBe('wait');
  expect(issue.stop().detail.awaits).toBe('approval');
});

it('the end of a pause does not end the suspension of merges', () => {
  const issue = thread();
  issue.record([{ kind: 'control/suspended', issue: 1, reason: 'It broke main.' }]);
  issue.command('owner', '/agent pause');
  issue.command('owner', '/agent resume');
  expect([issue.facts.index.suspendedBy, issue.sent('comment').at(-1).body]).toEqual([
    1,
    expect.stringContaining('resume merges'),
  ]);
  issue.command('owner', '/agent resume merges');
  expect(issue.facts.index.suspendedBy).toBeUndefined();
});

it('whatever people do, nothing merges while an objection is newer than the last approval of the present change', () => {
  const deeds = fc.array(fc.constantFrom('object', 'mend', 'approve old', 'approve', 'phrase'), { maxLength: 6 });
  fc.assert(
    fc.property(deeds, (all) => {
      const issue = proposed({ policy: { autonomy: { max_develop_attempts: 9 } } });
      let [hasObjected, isApproved] = [false, false];
      for (const deed of all) {
        if (deed === 'object') issue.comment('colleague', 'Hm.');
        if (deed === 'mend') mend(issue);
        if (deed === 'approve old') issue.review('owner', 'approved', '0'.repeat(40));
        if (deed === 'approve') issue.command('owner', `/agent approve ${issue.facts.pull.headSha}`);
        if (deed === 'phrase') issue.comment('owner', 'ok to merge');
        hasObjected ||= deed === 'object';
        if (deed !== 'approve old') isApproved = deed === 'approve' || deed === 'phrase';
      }
      expect(issue.settle().do).toBe(hasObjected && !isApproved ? 'wait' : 'merge');
    }),
    { seed: 22, numRuns: 60 },
  );
});

describe('a path with code owners', () => {
  it.each([
    [['@alice', '@acme/legal'], 'bob', false],
    [['@alice', '@acme/legal'], 'alice', true],
    [['@alice', '@acme/legal'], 'root', true],
    [['@acme/legal'], 'bob', false],
    [['legal@example.com'], 'bob', false],
    [['@gone'], 'bob', false],
    [['@gone'], 'root', true],
    [['@alice'], 'root', false],
  ])('%j is approved by %s: %s', (owners, approver, merges) => {
    const issue = thread();
    issue.facts.writers = new Set(['owner', 'alice', 'bob', 'root']);
    issue.facts.admins = new Set(['root']);
    const logins = listApprovingOwners(owners, issue.facts.writers);
    issue.evidence.steering.owned = [{ path: 'README.md', owners, logins }];
    issue.propose();
    issue.settle();
    issue.review(approver, 'approved');
    expect(issue.settle().do === 'merge').toBe(merges);
  });
});

it('closing the issue closes its proposal, with the reason, and frees its place', () => {
  const issue = proposed({ policy: { autonomy: { level: 'develop-only' } } });
  issue.settle();
  Object.assign(issue.facts.item, { state: 'closed', closedAs: 'duplicate' });
  issue.settle();
  expect(issue.sent('close')).toMatchObject([{ item: 2 }]);
  expect(issue.sent('comment').at(-1)).toMatchObject({ item: 2, body: expect.stringContaining('as a duplicate') });
  issue.facts.pull.state = 'closed';
  issue.settle();
  expect(issue.facts.index.proposals).toEqual({});
  expect(issue.facts.index.stops).toEqual({});
});

it.each([
  ['/agent\u3000developer', 'developer', ''],
  ['/agent\u2009developer fix it', 'developer', 'fix it'],
  ['\u3000/agent developer', 'developer', ''],
  ['/agent developer，请修复', 'developer', '请修复'],
  ['/agent developer请修复', 'developer', '请修复'],
  ['/agent developer,please', 'developer', 'please'],
  ['/agent pause。', 'pause', ''],
  ['／ａｇｅｎｔ　ｓｔｏｐ', 'stop', ''],
  ['/agent strategy_reviewer: go', 'strategy_reviewer', 'go'],
  ['/agent retry --reset', 'retry', '--reset'],
  ['/agents are slow', undefined, undefined],
])('%j is the command %s', (body, word, text) => {
  expect([parseCommand(body)?.word, parseCommand(body)?.text]).toEqual([word, text]);
});
