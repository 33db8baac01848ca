import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../core/test/folders.ts';
import {
  CHECKS_FILE,
  handedOver,
  handOver,
  OUTCOME_FILE,
  readChecksOutcome,
  readOutcome,
  SPEND_FILE,
} from '../src/results/handover.ts';

const COMPLETED = { ending: 'completed', detail: 'Done.', result: { summary: 'A summary.' }, sources: ['item:1'] };
const SPEND = { usdCents: 12, requests: 3, exhausted: false };
const UNREADABLE = { ending: 'crashed', blameless: true };

function left(files) {
  const folder = folderWith();
  for (const [name, data] of Object.entries(files))
    handOver(folder, name, typeof data === 'string' ? data : JSON.stringify(data));
  return folder;
}

const outcomeWith = (fields) => readOutcome(left({ [OUTCOME_FILE]: { ...COMPLETED, ...fields } }));

test('a sound outcome is read as it was written, without fields of its own invention', () => {
  expect(outcomeWith({ spend: SPEND, approved: true })).toEqual({ ...COMPLETED, spend: SPEND, blameless: false });
});

test('a link is not followed, though it leads to a sound outcome', () => {
  const folder = folderWith();
  symlinkSync(join(left({ [OUTCOME_FILE]: COMPLETED }), OUTCOME_FILE), join(folder, OUTCOME_FILE));
  expect(handedOver(folder, OUTCOME_FILE)).toBeUndefined();
  expect(readOutcome(folder)).toMatchObject(UNREADABLE);
});

test("a missing file, and a folder in the file's place, count as a crash", () => {
  const folder = folderWith();
  expect(readOutcome(folder)).toMatchObject(UNREADABLE);
  mkdirSync(join(folder, OUTCOME_FILE));
  expect(readOutcome(folder)).toMatchObject(UNREADABLE);
});

test('a file is read up to two million bytes', () => {
  const ofSize = (bytes) => readOutcome(left({ [OUTCOME_FILE]: JSON.stringify(COMPLETED).padEnd(bytes) }));
  expect(ofSize(2_000_000).ending).toBe('completed');
  expect(ofSize(2_000_001)).toMatchObject(UNREADABLE);
});

test.each(['', '{"ending":"completed"', 'null', '["completed"]', '{"ending":"merged"}', '{"ending":["completed"]}'])(
  'the outcome `%s` counts as a crash',
  (text) => expect(readOutcome(left({ [OUTCOME_FILE]: text }))).toMatchObject(UNREADABLE),
);

test('fields of the wrong type are dropped', () => {
  expect(outcomeWith({ detail: {}, sources: [1, 'log', null], unseen: 'all', blameless: 'true' })).toMatchObject({
    detail: '',
    sources: ['log'],
    unseen: undefined,
    blameless: false,
  });
});

test('long texts and lists are cut', () => {
  const { detail, sources } = outcomeWith({
    detail: `first ${'x'.repeat(50_000)} last`,
    sources: Array(500).fill('y'.repeat(1000)),
  });
  expect(detail).toMatch(/^first .* last$/s);
  expect(detail.length).toBeLessThan(8100);
  expect(sources).toHaveLength(100);
  expect(sources[0].length).toBeLessThanOrEqual(300);
});

test('only plain names pass as blocked hosts', () => {
  const blockedHosts = ['a.example', 'b.example:8443', '*', 'c.example\nlevel: auto-merge', 'd.example, e.example', 7];
  const plain = ['a.example', 'b.example:8443'];
  expect(outcomeWith({ blockedHosts }).blockedHosts).toEqual(plain);
  expect(readChecksOutcome(left({ [CHECKS_FILE]: { blockedHosts } })).blockedHosts).toEqual(plain);
});

test('what a killed job had spent still counts', () => {
  expect(readOutcome(left({ [SPEND_FILE]: SPEND }))).toMatchObject({ ...UNREADABLE, spend: SPEND });
});

test.each([-1, 0.5, '12', null])('a spend of %j cents is not believed', (usdCents) => {
  expect(outcomeWith({ spend: { ...SPEND, usdCents } }).spend).toBeUndefined();
});

test('a report of the checks cannot say that they passed, and one malformed field voids it', () => {
  const report = { flaky: 'npm test', base: { sha: 'a'.repeat(40), failure: 'It failed.' } };
  const read = (data) => readChecksOutcome(left({ [CHECKS_FILE]: data }));
  expect(read({ ...report, passed: true })).toEqual(report);
  expect(read({ ...report, base: { ...report.base, sha: 'main' } })).toEqual({});
  expect(read('{')).toEqual({});
});
