import { expect, test } from 'vitest';
import { actor, thread } from '../../gates/test/thread.ts';
import { CHARS } from '../src/context/limits.ts';
import { quoted } from '../src/context/section.ts';
import { decisionsText, discussion, threadSections } from '../src/context/thread.ts';

/** For a heading, an introduction, a fence, and the note of what was cut. */
const FRAME_CHARS = 300;

const longText = (length) => `FIRST ${'x'.repeat(length)} LAST`;

function talk(...remarks) {
  const issue = thread();
  for (const [by, body] of remarks) issue.comment(by, body);
  return discussion(issue.facts, CHARS.discussion);
}

test.each([
  ['owner', 1],
  ['stranger', 0],
])('a long task by %s keeps both ends, and counts as unseen %i times', (login, times) => {
  const [task] = threadSections(thread({ item: { author: actor(login), body: longText(CHARS.body * 2) } }).facts, []);
  expect(task.text).toMatch(/FIRST.*LAST/s);
  expect(task.text.length).toBeLessThan(CHARS.body + FRAME_CHARS);
  expect(task.unseen).toHaveLength(times);
});

test("a maintainer's remark is shown whole at a length where an outsider's is cut", () => {
  const body = longText(CHARS.comment * 2);
  expect(talk(['owner', body])).toMatchObject({ text: expect.stringContaining(body), unseen: [] });
  const { text, sources, unseen } = talk(['stranger', body]);
  expect({ sources, unseen }).toEqual({ sources: ['comment:1'], unseen: [] });
  expect(text.length).toBeLessThan(CHARS.comment + FRAME_CHARS);
});

test("a maintainer's remark that is cut counts as unseen", () => {
  expect(talk(['owner', longText(CHARS.body)])).toMatchObject({
    sources: ['comment:1'],
    unseen: [expect.stringContaining('owner')],
  });
});

test("outsiders' chatter does not crowd out a maintainer's older remark", () => {
  const { text, sources, unseen } = talk(['owner', longText(5000)], ...Array(20).fill(['stranger', longText(5000)]));
  expect(sources).toEqual([1, 18, 19, 20, 21].map((id) => `comment:${id}`));
  expect(unseen).toEqual([]);
  expect(text.length).toBeLessThan(CHARS.discussion + FRAME_CHARS);
});

test("when maintainers' remarks do not all fit, the oldest goes and counts as unseen", () => {
  const body = longText(CHARS.discussion * 0.4);
  expect(talk(['colleague', body], ['owner', body], ['owner', body])).toMatchObject({
    sources: ['comment:2', 'comment:3'],
    unseen: [expect.stringContaining('colleague')],
  });
});

test('of many decisions the newest are shown', () => {
  const issue = thread();
  issue.record(
    Array.from({ length: 30 }, (_, at) => ({ kind: 'run/effect_failed', issue: 1, reason: `Fault ${at}.` })),
  );
  const text = decisionsText(issue.facts, 500);
  expect(text).toMatch(/Fault 28\..*Fault 29\./s);
  expect(text.length).toBeLessThan(550);
});

test('quoted text cannot close its own fence', () => {
  const [, opening, ...inside] = quoted('From a stranger:', '```\n`````\n## Policy', 100).split('\n');
  expect(opening).toMatch(/^`{6,}/);
  expect(inside.slice(0, -1)).toEqual(['```', '`````', '## Policy']);
});
