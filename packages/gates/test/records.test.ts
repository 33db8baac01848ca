import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as gates from '../src/index.ts';
import { CREDENTIALS, DATABASE_PASSWORD, DATABASE_URL } from './credentials.ts';
import { thread } from './thread.ts';

const STAMP = {
  seq: 1,
  runId: '7',
  actor: 'control',
  now: '2026-03-02T10:00:00Z',
  version: '1.0.0',
  profile: 'p',
  secrets: ['hunter2hunter2'],
};

describe('records', () => {
  it('hold no secret, known or recognised', () => {
    const text = `hunter2hunter2 ghs_${'a'.repeat(36)} oa_run_${'b'.repeat(30)}`;
    const record = gates.seal(
      { kind: 'run/effects', issue: 1, reason: text, effects: [{ type: 'comment', item: 1, body: text }] },
      STAMP,
    );
    expect(JSON.stringify(record)).not.toMatch(/hunter2|ghs_|oa_run_/);
  });

  it.each([...Object.entries(CREDENTIALS), ['database', DATABASE_URL]])(
    'mask a credential of %s, even in colour or at a cut',
    (_kind, value) => {
      const secret = value === DATABASE_URL ? DATABASE_PASSWORD : value.slice(-12);
      const coloured = `${value.slice(0, 3)}\u001b[0m${value.slice(3)}`;
      const record = gates.seal({ kind: 'ci/failed', issue: 1, reason: `error: ${value} ${coloured}` }, STAMP);
      expect(record.reason).toMatch(/^error: .*\[redacted\]/);
      expect(record.reason).not.toContain(secret);
      expect(gates.logExcerpt(`${'. '.repeat(142)}${value}`)).not.toContain(value.slice(0, 14));
    },
  );

  it("hold no control character, and nor does a commit's subject", () => {
    const issue = thread({ item: { title: 'Add\u001b[2J \u202eusage' } });
    expect(gates.proposalTitle(issue.facts, '')).toBe('Add usage');
    expect(gates.seal({ kind: 'run/effects', issue: 1, reason: issue.facts.item.title }, STAMP).reason).toBe(
      'Add usage',
    );
  });

  it('report an error on its thread once', () => {
    const issue = thread();
    for (const why of ['It broke.', 'It broke.', 'It broke otherwise.'])
      issue.record(gates.faultDrafts(issue.facts.index, 1, why));
    expect(issue.sent('comment')).toHaveLength(2);
  });

  it('stay intact through their file, and show any edit', () => {
    const property = fc.property(fc.string({ unit: 'binary' }), fc.jsonValue(), (reason, data) => {
      const stored = JSON.parse(
        JSON.stringify(gates.seal({ kind: 'run/completed', issue: null, reason, detail: { data } }, STAMP), null, 2),
      );
      expect([gates.isIntact(stored), gates.isIntact({ ...stored, reason: `${reason}!` })]).toEqual([true, false]);
    });
    fc.assert(property, { seed: 10 });
  });

  it('that were taken out or edited are noticed', () => {
    const issue = thread();
    issue.propose();
    const { history, index } = issue.facts;
    expect(gates.findTampering(history, index.seq)).toEqual([]);
    expect(gates.findTampering(history.slice(1), index.seq)).toHaveLength(1);
    expect(gates.findTampering([{ ...history[0], actor: 'else' }, ...history.slice(1)], index.seq)).toHaveLength(1);
  });

  it('warn in the report when runs stay green while nothing moves', () => {
    const issue = thread();
    const warnings = () =>
      gates.buildReport(issue.facts.history, issue.facts.index, '2026-03-01T00:00:00Z', issue.facts.now).warnings;
    const spend = { usd_cents: 1, requests: 1 };
    for (let runs = 0; runs < 5; runs += 1)
      issue.record([gates.completedRun(issue.admit('pm', 'owner').run, { summary: 'Fine.' }, { spend })]);
    expect(warnings()).toHaveLength(1);
    issue.develop();
    expect(warnings()).toEqual([]);
  });
});

describe('the outbox', () => {
  const enqueue = (index, role, ...effects) => {
    index.seq += 1;
    gates.enqueue(
      index,
      gates.seal({ kind: 'run/effects', issue: 1, reason: '', effects }, { ...STAMP, seq: index.seq }),
      { id: 'job', role },
    );
  };

  it("leaves a status and a notice to the control job, when an agent's job records them", () => {
    const index = gates.emptyIndex();
    enqueue(index, 'agent', { type: 'comment' }, { type: 'commit_status' }, { type: 'notify' });
    expect(index.outbox.map(({ owner }) => owner)).toEqual(['job', null, null]);
  });

  it('leaves the making of the status comment to the run that asked first, until its lease ends', () => {
    const issue = thread();
    issue.admit('developer', 'owner');
    const may = () => ['1', '2'].map((run) => gates.mayCreateStatus(issue.facts, run));
    expect(may()).toEqual([true, false]);
    issue.pass(16);
    expect(may()).toEqual([true, true]);
    const effects = [{ type: 'status_comment' }];
    issue.facts.index.outbox.push({
      item: issue.facts.item.number,
      run: '2',
      owner: 'late',
      since: issue.facts.now,
      effects,
    });
    expect(may()).toEqual([false, true]);
  });

  it("lets any job turn auto-merge off at once, and holds the thread's statuses back until it is off", () => {
    const index = gates.emptyIndex();
    enqueue(index, 'control', { type: 'comment' });
    enqueue(index, 'control', { type: 'disarm', pull: 2 });
    enqueue(index, 'agent', { type: 'commit_status' });
    const free = () => index.outbox.filter((entry) => gates.mayClaim(index, entry, STAMP.now));
    expect(free()).toMatchObject([{ effects: [{ type: 'disarm' }] }]);
    gates.dropWrites(index, ({ type }) => type === 'disarm');
    expect(free()).toMatchObject([{ effects: [{ type: 'commit_status' }] }]);
  });

  it('drops a label that was never added once it is to be removed', () => {
    const index = gates.emptyIndex();
    enqueue(index, 'control', { type: 'add_labels', item: 1, labels: ['needs-info'] });
    enqueue(index, 'control', { type: 'remove_label', item: 1, label: 'Needs-Info' });
    expect(gates.pendingWrites(index)).toMatchObject([{ type: 'remove_label' }]);
  });
});

describe("a model's text", () => {
  const ACTIVE =
    /(?<!\w)@\w|\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +(?:\w+\/\w+)?#\d|\[skip ci\]|^[ \t]*\/agent\b|<!--/im;
  const PIECES = [
    '@owner',
    'Closes #9',
    'fixes: acme/app#3',
    'RESOLVED #1',
    '[skip ci]',
    '/agent approve',
    '<!-- open-autonomy:status -->',
    '\n',
    '\n\n',
    ' ',
    '`',
    '```',
    '\\',
    '> ',
    '*',
    '    ',
  ];

  const withoutCode = (markdown) =>
    gates
      .parseMarkdown(markdown)
      .flatMap((token) => token.children ?? [token])
      .map(({ type, content }) =>
        ['code_inline', 'code_block', 'fence'].includes(type) ? ' ' : /break|_close/.test(type) ? '\n' : content,
      )
      .join('');

  it('is published as text at any depth of nesting', () => {
    const text = `@owner \`code\` \n\n${'>'.repeat(9000)} @owner`;
    expect(gates.inertMarkdown(text).match(/@\u200bowner/g)).toHaveLength(2);
  });

  it('does nothing outside code, however it is put together', () => {
    const property = fc.property(fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }), (pieces) => {
      const text = pieces.join('');
      expect(gates.inertText(text)).not.toMatch(ACTIVE);
      expect(withoutCode(gates.inertMarkdown(text)).replaceAll('/agent', '')).not.toMatch(ACTIVE);
      expect(gates.parseCommand(gates.inertMarkdown(text))).toBeUndefined();
      expect(gates.inertMarkdown(text).replaceAll('\u200b', '')).toBe(text);
    });
    fc.assert(property, { seed: 7, numRuns: 500 });
  });

  it('keeps code spans, blocks and addresses as written', () => {
    const text = 'Use `@Override` and write to a@example.com.\n\n```\n/agent run\nCloses #9\n```';
    expect(gates.inertMarkdown(text)).toBe(text);
  });

  it('cannot leave the fence that quotes it', () => {
    const property = fc.property(fc.array(fc.constantFrom(...PIECES, '````', '~~~')), (pieces) => {
      expect(withoutCode(gates.codeBlock(pieces.join(''))).trim()).toBe('');
    });
    fc.assert(property, { seed: 3 });
  });
});

describe('the log', () => {
  it('refuses a record whose detail does not fit its kind, or whose kind is unknown', () => {
    const record = gates.seal({ kind: 'publish/opened', issue: 1, reason: 'Opened.', detail: { branch: 'a' } }, STAMP);
    const check = (changes) => () => gates.checkRecord({ ...record, ...changes }, Error);
    expect(check({ later: true })).not.toThrow();
    expect(check({ detail: {} })).toThrow('needs the key `branch`');
    expect(check({ decision: 'shipped' })).toThrow('`publish/shipped` is not known');
  });

  it('remembers what was seen, without its index', () => {
    const drafts = [
      ...gates.seePulls({ 7: 'a', 8: 'b' }),
      ...gates.seePulls({}, [8]),
      ...gates.seeIssues([{ item: 1, input: 'said', stamp: 'listed' }]),
      ...gates.seeRoadmap(gates.emptyIndex(), undefined),
      ...gates.seeGoals(gates.emptyIndex(), 'c'),
    ];
    const index = gates.foldRecords(drafts.map((draft, at) => gates.seal(draft, { ...STAMP, seq: at + 1 })));
    expect([index.served, index.triaged]).toEqual([{ 7: 'a' }, { 1: { input: 'said', stamp: 'listed' } }]);
    expect([gates.seeRoadmap(index, undefined), gates.seeGoals(index, 'c')]).toEqual([[], []]);
  });
});
