import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readJUnit, readJUnitFiles } from '../src/reports/junit.ts';
import { readPrinted } from '../src/reports/printed.ts';

// What each real runner gave for a test that passes, one that is skipped, one that fails, and a file that does not load.
const FOLDER = join(import.meta.dirname, 'reports');

test.each(readdirSync(FOLDER))('%s is read test by test', (name) => {
  const text = readFileSync(join(FOLDER, name), 'utf8');
  expect((name.endsWith('.xml') ? readJUnit : readPrinted)(text)).toEqual({
    ran: 2,
    // These print the name of a test that passes only when they are verbose.
    names: /^(?:jest|vitest|pytest|unittest)\.txt/.test(name)
      ? []
      : expect.arrayContaining([expect.stringMatching(/adds/i)]),
    failures: [{ name: expect.stringMatching(/doubles/i), message: expect.stringContaining('5 is not 6') }],
    // With these two, such a file ends the run before any test.
    isBroken: !/cargo|mocha/.test(name),
  });
});

test("tape's tests are its titles, and an error ends the one that threw it", () => {
  const output = 'TAP version 13\n# adds\nok 1 a\nok 2 b\n# doubles\n/app/a.js:3\nTypeError: no\n    at a\n';
  expect(readPrinted(output)).toEqual({
    ran: 1,
    names: ['adds'],
    failures: [{ name: 'doubles', message: 'TypeError: no' }],
    isBroken: false,
  });
});

test('the reports of Maven and Gradle are found, but none that is old or behind a link', () => {
  const root = mkdtempSync(join(tmpdir(), 'reports-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const xml =
    '<testsuite><testcase classname="A" name="b"><failure type="AssertionError" message="no"/></testcase></testsuite>';
  for (const folder of ['a/target/surefire-reports', 'b/build/test-results/test']) {
    mkdirSync(join(root, folder), { recursive: true });
    writeFileSync(join(root, folder, 'TEST-A.xml'), xml);
  }
  symlinkSync(join(FOLDER, 'pytest.xml'), join(root, 'linked.xml'));
  expect(readJUnitFiles(root, 0, Infinity)).toMatchObject({
    ran: 2,
    failures: Array(2).fill({ name: 'A.b', message: 'AssertionError: no' }),
  });
  expect(readJUnitFiles(root, Date.now() + 5000, Infinity)).toBeUndefined();
});
