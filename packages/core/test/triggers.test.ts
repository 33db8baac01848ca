import fc from 'fast-check';
import { expect, test } from 'vitest';
import { passesFilters, widestFilters } from '../src/index.ts';

const fires = (triggers, event) => triggers.some((filters) => passesFilters(filters, event));

test.each([
  ['opened', 'bug', true],
  ['labeled', 'bug', false],
  ['labeled', 'Ready', true],
])('each `issues` trigger keeps its own filters: %s with %s fires: %s', (action, label, fired) => {
  const triggers = [{ types: 'opened' }, { types: ['labeled'], labels: ['ready'] }];
  expect(fires(triggers, { name: 'issues', action, labels: [label] })).toBe(fired);
});

test.each([
  ['docs/a/b.md', true],
  ['src/a.js', true],
  ['src/gen/a.js', false],
  ['README.md', false],
])('each `push` trigger keeps its own filters: %s fires: %s', (path, fired) => {
  const triggers = [{ paths: ['docs/**'] }, { paths: ['src/**', '!src/gen/**'] }];
  expect(fires(triggers, { name: 'push', branch: 'main', paths: [path] })).toBe(fired);
  expect(widestFilters(triggers)).toEqual({ paths: ['docs/**', 'src/**'] });
});

test("a workflow's filters pass whatever any of its triggers does", () => {
  const patterns = fc.array(fc.constantFrom('a/**', '**.md', 'a/b/*', '!a/b/**', '!**.md', '*'), {
    minLength: 1,
    maxLength: 3,
  });
  const filters = fc.oneof(fc.record({ paths: patterns }), fc.record({ 'paths-ignore': patterns }), fc.constant({}));
  const paths = fc.subarray(['a/x.js', 'a/b/x.md', 'x.md', 'c/x.js'], { minLength: 1 });
  const property = fc.property(fc.array(filters, { minLength: 1, maxLength: 3 }), paths, (triggers, changed) => {
    const event = { name: 'push', branch: 'main', paths: changed };
    fc.pre(fires(triggers, event));
    expect(passesFilters(widestFilters(triggers), event)).toBe(true);
  });
  fc.assert(property, { seed: 12, numRuns: 500 });
});
