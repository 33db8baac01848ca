/** JUnit's XML, which pytest, Maven and Gradle write, and most other runners can. */

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { TestReport } from '@open-autonomy/runtime';
import sax from 'sax';
import { sumReports } from './report.ts';

const MAX_REPORT_BYTES = 50 * 2 ** 20;
const MAX_DEPTH = 8;
/** The folders that are not searched, because they are large and hold no report of this run. */
const NOT_SEARCHED = /^(?:node_modules|\.venv|objects|src|classes|debug|release|__pycache__)$/;

export function readJUnit(xml: string): TestReport | undefined {
  const report: TestReport = { ran: 0, names: [], failures: [], isBroken: false };
  const parser = sax.parser(true);
  let [name, isReport] = ['', false];
  parser.onerror = () => parser.resume();
  parser.onopentag = ({ name: tag, attributes }) => {
    const { classname = '', message = '', type = '', name: own = '' } = attributes as Record<string, string>;
    isReport ||= tag === 'testsuite' || tag === 'testsuites';
    if (tag === 'testcase') [name, report.ran] = [[classname, own].filter(Boolean).join('.'), report.ran + 1];
    if (tag === 'testcase') report.names.push(own);
    if (tag === 'skipped') [report.ran] = [report.ran - 1, report.names.pop()];
    if (tag !== 'failure' && tag !== 'error') return;
    // pytest and vitest report a file that does not load as a test.
    if (message === 'collection failure' || /^(\S+\.[cm]?[jt]sx?)\.\1$/.test(name))
      [report.isBroken, report.ran] = [true, report.ran - 1];
    else report.failures.push({ name, message: message.includes(type) ? message : `${type}: ${message}` });
  };
  parser.write(xml);
  return isReport ? report : undefined;
}

/**
 * Lists the XML files under a folder. No link is followed, since the tests may have left one that leads out of the
 * sandbox.
 */
function listXmlFiles(folder: string, depth = 0): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isFile()) return entry.name.endsWith('.xml') ? join(folder, entry.name) : [];
    const isSearched = entry.isDirectory() && depth < MAX_DEPTH && !NOT_SEARCHED.test(entry.name);
    return isSearched ? listXmlFiles(join(folder, entry.name), depth + 1) : [];
  });
}

/** The reports under `folder` that were written between two times. */
export function readJUnitFiles(folder: string, since: number, until: number): TestReport | undefined {
  return sumReports(
    listXmlFiles(folder).flatMap((file) => {
      const { mtimeMs, size } = statSync(file);
      return (
        (mtimeMs >= since && mtimeMs <= until && size <= MAX_REPORT_BYTES && readJUnit(readFileSync(file, 'utf8'))) ||
        []
      );
    }),
  );
}
