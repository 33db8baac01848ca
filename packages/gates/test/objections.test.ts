import { describe, expect, it } from 'vitest';
import { parseCommand } from '../src/index.ts';
import { actor, thread } from './thread.ts';

function proposed(options = {}) {
  const issue = thread(options);
  issue.propose();
  return issue;
}

const WAIT = 'Wait, this breaks production. It must not be merged.';
const OBJECTIONS = {
  'a comment': (issue) => issue.comment('colleague', WAIT),
  'a comment in another language': (issue) => issue.comment('colleague', 'Bitte noch nicht.'),
  'the text below a command': (issue) => issue.command('colleague', `/agent resume\n\n${WAIT}`),
  'a review': (issue) => issue.review('colleague', 'commented', undefined, WAIT),
  'a comment on a line, whose review has no text': (issue) => issue.review('colleague', 'commented'),
  'a comment on a commit': (issue) => {
    issue.facts.pullTimeline.commitComments = [issue.comment('colleague', WAIT)];
    issue.facts.timeline.comments.pop();
  },
  'an edit of an old comment': (issue) => {
    Object.assign(issue.comment('colleague', WAIT), { createdAt: '2026-01-01T00:00:00Z' });
  },
  "an edit of the pull request's text": (issue) => {
    issue.pass(1);
    issue.evidence.edits.pull.push({ by: actor('triager'), at: issue.facts.now });
  },
  "an edit of the issue's text": (issue) => {
    issue.pass(1);
    issue.facts.item.body += ' And tests.';
    issue.evidence.edits.item.push({ by: actor('owner'), at: issue.facts.now });
  },
};

describe("a maintainer's remark after the push", () => {
  it.each(Object.entries(OBJECTIONS))('holds the merge until an approval, as %s', (_name, object) => {
    const issue = proposed();
    object(issue);
    expect(issue.settle().do).toBe('wait');
    expect(issue.sent('comment').at(-1).body).toContain('/agent approve 1111111');
    issue.command('owner', '/agent approve 1111111');
    expect(issue.settle().do).toBe('merge');
  });

  it('is not lifted by an approval that came before it', () => {
    const issue = proposed();
    issue.review('owner', 'approved');
    issue.command('owner', '/agent approve 1111111');
    issue.comment('colleague', WAIT);
    expect(issue.settle().do).toBe('wait');
  });

  it('outlives a push that no maintainer asked for', () => {
    const issue = thread();
    issue.develop();
    issue.comment('colleague', WAIT);
    issue.check('It fails.');
    issue.propose();
    expect(issue.settle().do).toBe('wait');
  });

  it('may have been made while the developer worked, unseen', () => {
    const issue = proposed();
    issue.facts.history.find(({ detail }) => detail.assignment?.proposal).created_at = '2020-01-01T00:00:00Z';
    Object.assign(issue.comment('colleague', WAIT), {
      createdAt: '2020-01-01T00:01:00Z',
      updatedAt: '2020-01-01T00:01:00Z',
    });
    expect(issue.settle().do).toBe('wait');
  });

  it('is not one that was made before the work, or a plain command', () => {
    const issue = thread();
    issue.comment('colleague', 'Use the second option.');
    issue.pass(1);
    issue.propose();
    issue.command('owner', '/agent status');
    expect(issue.settle().do).toBe('merge');
  });
});

it.each([
  ["I don't think this is ok to merge.", 'wait'],
  ['It would be ok to merge after the release.', 'wait'],
  ["I don't think this is\nok to merge.", 'wait'],
  ['ok to merge\nonce the migration has run', 'wait'],
  ['Fixed.\nok to merge', 'merge'],
  ['> ok to merge', 'wait'],
  ['`ok to merge`', 'wait'],
  ['~~ok to merge~~', 'wait'],
  ['<!-- ok to merge -->', 'wait'],
  ['- [ ] ok to merge', 'wait'],
  ['Thanks.\r\n\r\n**OK to merge.**', 'merge'],
])('after "Do not merge.", %j gives %s', (body, step) => {
  const issue = proposed();
  issue.comment('owner', 'Do not merge.');
  issue.comment('owner', body);
  expect(issue.settle().do).toBe(step);
});

it.each([
  ...['DO NOT MERGE', 'do-not-merge/hold', 'hold', 'blocked', 'DoNotMerge', 'status: on hold', "⛔ Don't merge"].map(
    (label) => [label, 'wait'],
  ),
  ...['threshold', 'unblocked', 'enhancement'].map((label) => [label, 'merge']),
])('the label %j gives %s', (label, step) => {
  const issue = proposed();
  issue.label('owner', label);
  expect(issue.settle().do).toBe(step);
});

it('a policy adds hold labels, and takes one out only by name', () => {
  const steps = ['later', 'do-not-merge', 'wip'].map((label) => {
    const issue = proposed({ policy: { merge: { maintainer_block_labels: ['later'], exempt_labels: ['wip'] } } });
    issue.label('owner', label);
    return issue.settle().do;
  });
  expect(steps).toEqual(['wait', 'wait', 'merge']);
});

it.each([
  ['Looks wrong.\n\n/agent pause', 'pause'],
  ['> You said so.\r\n\r\n/Agent Stop.', 'stop'],
  ['```\n\n/agent approve\n```', undefined],
  ['    /agent approve', undefined],
  ['> Then type\n/agent approve', undefined],
  ['<!--\n\n/agent approve\n-->', undefined],
])('the command in %j is %s', (body, word) => {
  expect(parseCommand(body)?.word).toBe(word);
});
