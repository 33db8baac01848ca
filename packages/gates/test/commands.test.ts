import { COMMAND_WORDS } from '@open-autonomy/core';
import { describe, expect, it } from 'vitest';
import * as gates from '../src/index.ts';
import { kinds, SELF, thread } from './thread.ts';

describe('reading a command', () => {
  it.each([
    ['/agent developer\r\nkeep the API', { word: 'developer', argument: '', text: 'keep the API' }],
    ['/agent decide option-b\r\n\r\n', { word: 'decide', argument: 'option-b', text: 'option-b' }],
    ['\n /Agent  PAUSE repo', { word: 'pause', argument: 'repo', text: 'repo' }],
    ['> /agent developer', undefined],
    ['/agents developer', undefined],
    ['Please run\n/agent developer', undefined],
  ])('%j', (body, command) => {
    expect(gates.parseCommand(body)).toEqual(command);
  });
});

describe('obeying a command', () => {
  it.each([...COMMAND_WORDS, 'developer', 'reviewer', 'maintainer', 'developerx', ''])(
    'answers a maintainer who says `/agent %s`',
    (word) => {
      const issue = thread();
      issue.command('owner', `/agent ${word}`);
      expect(issue.sent('comment').length).toBeGreaterThan(0);
    },
  );

  it.each([
    ['developer', 1],
    ['run', 1],
    ['continue', 1],
    ['developerx', 0],
    ['retry', 0],
  ])('`/agent %s` launches the developer %i time(s)', (word, count) => {
    const issue = thread();
    issue.command('owner', `/agent ${word}`);
    expect(issue.sent('launch')).toEqual(Array(count).fill({ type: 'launch', agent: 'developer', item: 1 }));
  });

  it('makes one record of a comment that arrives twice', () => {
    const issue = thread();
    issue.command('owner', '/agent decide yes');
    const [comment] = issue.facts.timeline.comments;
    expect(
      gates.decideCommand(issue.facts, { ...gates.parseCommand(comment.body), comment, access: 'admin', pausedBy: [] }),
    ).toEqual([]);
    expect(issue.facts.history).toHaveLength(1);
  });

  it('tells an outsider no once, and takes no command from itself', () => {
    const issue = thread();
    expect(kinds(issue.command('visitor', '/agent developer'))).toEqual(['control/refused']);
    expect(issue.command('visitor', '/agent pause')).toEqual([]);
    expect(issue.command(SELF.login, '/agent developer')).toEqual([]);
  });

  it('lets a trusted bot pause, and not resume', () => {
    const issue = thread({ policy: { autonomy: { trusted_bots: ['monitor'] } } });
    expect(kinds(issue.command('monitor[bot]', '/agent pause'))).toEqual(['control/paused']);
    expect(kinds(issue.command('monitor[bot]', '/agent resume'))).toEqual(['control/refused']);
  });

  it("cancels this item's run and no other's", () => {
    const issue = thread();
    const { run } = issue.admit('developer', 'owner');
    issue.facts.index.runs.push({ ...run, admission: 'other', item: 9, run: { id: '99', attempt: 1 } });
    issue.command('owner', '/agent cancel');
    expect(issue.sent('cancel_run')).toEqual([{ type: 'cancel_run', run: run.run, revoke: true }]);
    expect(issue.facts.index.runs).toMatchObject([{ item: 9 }]);
  });

  it('holds a pause from its record on, before its label is there', () => {
    const issue = thread();
    issue.facts.index.outbox.push({ effects: [{ type: 'add_labels', item: 1, labels: ['agent-paused'] }] });
    expect(issue.admit('developer', 'owner').outcome).toBe('refused');
  });
});

describe('a question to the maintainers', () => {
  function asked(question) {
    const issue = thread({ maintainers: ['owner'] });
    const { run } = issue.admit('pm', 'owner');
    const launch = { type: 'launch', agent: 'maintainer', question, text: 'Drop the old flag?' };
    issue.record([gates.completedRun(run, { summary: 'Asked.' }, {})]);
    issue.ask('pm', run, launch);
    return issue;
  }

  it.each([
    ['approve', '/agent approve'],
    ['decide', '/agent decide keep it'],
    ['answer', '/agent answer keep it'],
  ])('of the type %s goes on only with an authorised answer', (question, reply) => {
    const issue = asked(question);
    issue.command('visitor', reply);
    issue.command('owner', '/agent retry');
    issue.label('owner', 'human-required', 'removed');
    issue.pass(100_000);
    issue.settle();
    expect(issue.sent('launch')).toEqual([]);
    issue.command('owner', reply);
    expect(issue.facts.index.launches).toMatchObject([
      { agent: 'pm', note: expect.stringContaining('Drop the old flag?') },
    ]);
  });

  it('of the type inform stops nothing', () => {
    const issue = asked('inform');
    expect(issue.stop()).toBeUndefined();
    expect(issue.sent('comment')).toMatchObject([{ mention: ['owner'] }]);
  });

  it('gets one reminder', () => {
    const issue = asked('decide');
    issue.pass(1441);
    expect(kinds(issue.record(gates.reminderDrafts(issue.facts)))).toEqual(['notice/reminded']);
    issue.pass(1441);
    expect(gates.reminderDrafts(issue.facts)).toEqual([]);
  });
});
