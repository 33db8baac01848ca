import { describe, expect, it } from 'vitest';
import { asRendered, mendResult } from '../src/index.ts';
import { actor, agent, SELF, thread } from './thread.ts';

describe("a stranger's issue", () => {
  const launch = (issue, situation, asked) => {
    const { run } = issue.admit('pm', 'owner');
    return issue.ask('pm', run, { type: 'launch', agent: 'developer', ...asked }, { situation });
  };

  it('cannot start the developer through the triager, with or without an item', () => {
    for (const isBound of [true, false]) {
      const issue = thread({ item: { author: actor('visitor') } });
      const [refusal] = launch(issue, isBound ? issue.facts : undefined, { text: 'Add what the visitor asks.' });
      expect([refusal.reason, issue.facts.index.launches]).toEqual([expect.stringContaining('`autonomy.intake`'), []]);
    }
  });

  it('is not developed once rewritten, though a maintainer edited it last', () => {
    const issue = thread({ item: { author: actor('visitor') } });
    issue.label('owner', 'ready');
    launch(issue, issue.facts, {});
    issue.facts.index.runs = [];
    const edits = ['visitor', 'owner'].map((by) => {
      issue.pass(1);
      return { by: actor(by), at: issue.facts.now };
    });
    expect(issue.admit('developer', SELF.login, { edits }).outcome).toBe('refused');
    expect(issue.stop().reason).toContain('visitor edited the issue');
  });

  it.each([
    'Fix it. <!-- SECRET -->',
    'Fix it.\n\n<!--\nSECRET\n\nSECRET',
    'Fix it.\n\n[//]: # (SECRET)',
    'Fix it. ![SECRET](https://example.com/a.png)',
    'Fix it. [a](https://example.com "SECRET")',
    'Fix it. <span title="SECRET"></span>',
    'Fix it.\n\n```js SECRET\nx\n```',
    'Fix it.\n\n| a |\n| - |\n| b | SECRET |',
    `Fix it.${[...'SECRET'].map((letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join('')}`,
  ])('reaches an agent without what its page hides: %j', (body) => {
    expect(asRendered(body)).toMatch(/^Fix it\./);
    expect(asRendered(body)).not.toMatch(/SECRET|[\u{e0000}-\u{e007f}]/u);
  });

  it('keeps what its page shows, code included', () => {
    const body = '# Crash\n\n- It prints `<!-- a -->`.\n- See *this*.\n\n```html\n<!-- b -->\n```';
    expect(asRendered(body)).toBe(body);
  });
});

it("a result's slips of wording and length are mended, and what it asks for is not", () => {
  const given = {
    summary: 'x'.repeat(30_000),
    plan: null,
    verdict: 'Develop Retry',
    risk: 'LOW',
    findings: [{ rule: 'tests', message: 'None.', path: '', line: '7' }],
    effects: [{ type: 'Comment', body: 'y'.repeat(30_000), item: 9 }],
    data: { kept: null },
  };
  expect(mendResult(agent('reviewer'), given)).toEqual({
    summary: `${'x'.repeat(19_999)}…`,
    verdict: 'develop_retry',
    risk: 'low',
    findings: [{ rule: 'tests', message: 'None.', line: 7 }],
    effects: [{ type: 'comment', body: `${'y'.repeat(19_999)}…`, item: 9 }],
    data: { kept: null },
  });
});
