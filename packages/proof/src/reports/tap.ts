/** The Test Anything Protocol, as node:test, tape and bats write it. */

import type { Failure, TestReport } from '@open-autonomy/runtime';
import { findErrorLine } from './report.ts';

const POINT = /^( *)(not )?ok\b(?: \d+)?(?: -)? ?(.*)\n(?:\1 {2}---\n([\s\S]*?)\n\1 {2}\.\.\.$)?|^# (.*)/gm;
/** Matches a test that is named after a file. node:test reports one when the file has no test, or does not load. */
const FILE = /^\S+\.[cm]?[jt]s$/;
const SUMMARY = /^(?:tests|pass|fail|ok|skip(?:ped)?|todo|suites|cancelled|duration_ms)\b *[\d.]*$/;

function readMessage(name: string, details: string): string {
  const field = (key: string): string | undefined =>
    new RegExp(`^( *)${key}: +(?:\\|-?\\n((?:\\1 .*\\n?|\\n)+)|(.*))`, 'm').exec(details)?.slice(2).join('').trim();
  const [error, kind, expected, actual] = ['error', 'name', 'expected', 'actual'].map(field);
  if (error !== undefined) return `${kind?.replaceAll("'", '') ?? 'Error'}: ${error.replace(/^'(.*)'$/s, '$1')}`;
  return expected === undefined ? name : `${name}: expected ${expected}, and got ${actual}`;
}

export function readTap(output: string): TestReport | undefined {
  if (!/^(?:TAP version \d+|1\.\.\d+)$/m.test(output)) return undefined;
  // Count tape's tests by title, since it writes a comment for each test and a point for each assertion.
  const isByTitle = !/^# (?:Subtest: |duration_ms )/m.test(output) && /^TAP version \d+\n# /m.test(output);
  const [ran, failures] = [new Map<number, string>(), [] as Failure[]];
  let [title, titleAt, isBroken] = ['', -1, false];
  for (const { 2: failed, 3: name = '', 4: details = '', 5: comment, index } of `${output}\n`.matchAll(POINT)) {
    if (comment !== undefined && !SUMMARY.test(comment)) [title, titleAt] = [comment, index];
    if (comment !== undefined || /# (?:SKIP|TODO)\b/i.test(name) || /type: 'suite'|subtestsFailed/.test(details))
      continue;
    if (!isByTitle && FILE.test(name)) isBroken ||= !!failed;
    else {
      ran.set(isByTitle ? titleAt : index, (isByTitle ? title : name).replace(/\\([\\#])/g, '$1'));
      if (failed) failures.push({ name: isByTitle ? title : name, message: readMessage(name, details) });
    }
  }
  // Without a closing plan, the last test failed: with tape, an error that a test throws ends the whole run.
  if (isByTitle && !/^1\.\.\d+$/m.test(output))
    failures.push({ name: title, message: findErrorLine(output.slice(titleAt)) });
  return { ran: ran.size, names: [...ran.values()], failures, isBroken };
}
