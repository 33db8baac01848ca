import { DEFAULT_POLICY } from '@open-autonomy/core';
import { emptyIndex, foldThread, seal, withMarker } from '@open-autonomy/gates';
import { expect, test } from 'vitest';
import { scopeBreach } from '../src/rules/fitness.ts';
import { goalDrafts, goalMarker, goalOfIssue } from '../src/rules/goal-issues.ts';
import { DEFAULT_PROGRAM } from '../src/rules/program-file.ts';

const BOT = { login: 'us[bot]', bot: true };
const goal = { id: 'tests', check: 'sh run-tests.sh', weight: 5, timeoutMinutes: 10, description: '' };
const issue = (state, ...kinds) => ({
  issue: { number: 7, state },
  state: foldThread(kinds.map((kind) => seal({ kind, issue: 7, reason: '' }, { seq: 1, secrets: [] }))),
});

test.each([
  ['a gap gets an issue', 'failed', undefined, ['create_issue']],
  ['an open issue is enough', 'failed', issue('open'), []],
  ["a person's closing stands", 'failed', issue('closed', 'close/closed'), []],
  [
    'a goal that fails again after a merge gets a new one',
    'failed',
    issue('closed', 'merge_gate/merged'),
    ['create_issue'],
  ],
  ['so does one that was met in between', 'failed', issue('closed', 'plan/met'), ['create_issue']],
  ['a met goal closes its issue', 'passed', issue('open'), ['comment', 'close']],
  ['a check without an answer closes nothing', 'broken', issue('open'), []],
  ['nor does it file anything', 'broken', undefined, []],
])('%s', (_name, state, filed, effects) => {
  const world = { policy: DEFAULT_POLICY, index: emptyIndex() };
  const drafts = goalDrafts(world, DEFAULT_PROGRAM, 'a'.repeat(40), [{ goal, reading: { state, output: '' }, filed }]);
  expect(drafts.flatMap((draft) => draft.effects.map(({ type }) => type))).toEqual(effects);
});

test("a marker in somebody else's issue names no goal", () => {
  const body = withMarker(goalMarker('tests'), 'Text');
  const authors = [BOT, { login: 'visitor', bot: false }];
  expect(authors.map((author) => goalOfIssue(BOT, [goal], { author, body }))).toEqual([goal, undefined]);
});

test.each([
  [['src/a.c', 'src/b.c'], undefined],
  [['run-tests.sh'], 'by which it is judged'],
  [['src/Frozen/a.c'], 'immutable scope'],
  [['README.md'], 'outside the mutable scope'],
  [['src/a.c', 'src/b.c', 'src/c.c'], 'allows 2'],
])('an experiment that touches %j: %s', (paths, breach) => {
  const program = { ...DEFAULT_PROGRAM, mutable: ['src/**', '*.sh'], immutable: ['src/frozen/**'], maxFiles: 2 };
  const changes = paths.map((path) => ({ path }));
  expect(scopeBreach(program, [goal], changes)).toEqual(breach && expect.stringContaining(breach));
});
