/** The runners that write neither JUnit nor TAP unless they are told to, or given a further package. What they print is read. */

import { stripVTControlCharacters } from 'node:util';
import type { TestReport } from '@open-autonomy/runtime';
import { findErrorLine, sumReports } from './report.ts';
import { readTap } from './tap.ts';

interface Printed {
  /** The lines that end a run. */
  summary: RegExp;
  /** Within a summary: the numbers that add up to the tests that ran, and those to take off. */
  ran: RegExp;
  notRun?: RegExp;
  /** Matches a failure. The groups are the test's name, and the text that holds its message. */
  failure: RegExp;
  /** Matches a test that passed, with its name as the group. Most runners print those only when they are verbose. */
  passed?: RegExp;
  /** Matches the name of a failure that belongs to a file, and not to a test. */
  unloaded?: RegExp;
  /** Whether the runner's summary counts a file that did not load as a test. */
  countsUnloaded?: true;
  message?(text: string): string;
}

const PASSED_OR_FAILED = /(\d+) (?:passed|failed|passing|failing)/g;

const TICKED = /^ *[✔✓] (.*?)(?: \(?[\d.]+ ?m?s\)?)?$/gm;

const RUNNERS: Record<string, Printed> = {
  unittest: {
    summary: /^Ran \d+ tests? in [\d.]+s\n\n.*/gm,
    ran: /Ran (\d+)/g,
    notRun: /(?:skipped|expected failures)=(\d+)/g,
    failure: /^={70}\n(?:FAIL|ERROR): (.*)\n(?:.*\n)??-{70}\n([\s\S]*?)(?=^={70}\n|^-{70}\nRan )/gm,
    passed: /^(\w+) \([\w.]+\)(?:\n.*?)? \.\.\. ok$/gm,
    unloaded: /_FailedTest/,
    countsUnloaded: true,
    message: findErrorLine,
  },
  pytest: {
    summary: /^(?:=+ )?(?:\d+ \w+(?: \w+)?,? )+in [\d.]+s.*/gm,
    ran: PASSED_OR_FAILED,
    failure: /^(?:FAILED|ERROR) (\S+\.py(?:::.+?)?)(?: - (.*))?$/gm,
    unloaded: /\.py$/,
  },
  'node:test': {
    summary: /^ℹ (?:pass|fail) \d+$|^✔ \S+\.[cm]?[jt]s \(/gm,
    ran: /(?:pass|fail) (\d+)/g,
    notRun: /^✔()/g,
    passed: TICKED,
    failure: /^test at .*\n✖ (.*?)(?: \([\d.]+ms\))?\n((?: .*\n|\n)*?)(?= +at |\S|(?![\s\S]))/gm,
    unloaded: /^\S+\.[cm]?[jt]s$/,
    countsUnloaded: true,
  },
  jest: {
    summary: /^Tests: +.*\d+ total$/gm,
    ran: PASSED_OR_FAILED,
    failure: /^ {2}● (?!Console)(.*)\n\n((?: {4}.*\n|\n){1,6})/gm,
    passed: TICKED,
    unloaded: /^Test suite failed to run/,
  },
  vitest: {
    summary: /^ +Tests {2}(?:no tests|.*\(\d+\))$/gm,
    ran: PASSED_OR_FAILED,
    failure: /^ FAIL +(.*)\n(?=(?: FAIL .*\n)*(.*))/gm,
    unloaded: /^(?!.* > )/,
  },
  mocha: {
    summary: /^ {2}\d+ (?:passing \(\w+\)|failing)$/gm,
    passed: TICKED,
    ran: PASSED_OR_FAILED,
    failure: /^ {2}\d+\) ((?:.*\n)??(?: {7}.*\n)*?.*):\n\s+(\w*Error\b.*)/gm,
  },
  go: {
    summary: /^ *--- (?:PASS|FAIL|SKIP): .*|^(?:ok|FAIL)\s+\S+\s+(?:[\d.]+s|\(cached\)|\[\w+ failed\]).*/gm,
    ran: /--- (?:PASS|FAIL)()/g,
    failure:
      /^(?:=== (?:RUN|NAME|CONT) +(?=(\S+)\n((?: {4}.*\n)*)(?:(?!=== RUN +\w+\n).*\n)*? *--- FAIL: \1 )|FAIL\s+\S+ (\[\w+ failed\]))/gm,
    passed: /^ *--- PASS: (\S+)/gm,
    unloaded: /^\[/,
  },
  cargo: {
    summary: /^test result: .*/gm,
    passed: /^test (.*?)(?: - should panic)? \.\.\. ok$/gm,
    ran: PASSED_OR_FAILED,
    failure: /^---- (.*) stdout ----\n+((?:.+\n){1,5})/gm,
  },
};

/** A match without a number counts as one. */
function total(summaries: string[], pattern: RegExp | undefined): number {
  const matches = pattern ? summaries.flatMap((summary) => [...summary.matchAll(pattern)]) : [];
  return matches.reduce((sum, [, count]) => sum + Number(count || 1), 0);
}

function readRunner(output: string, runner: Printed): TestReport[] {
  const summaries = output.match(runner.summary);
  if (!summaries) return [];
  const found = [...output.matchAll(runner.failure)].map(([, name, text = '', otherName]) => ({
    name: (name ?? otherName ?? '').replace(/\s+/g, ' ').trim(),
    message: (runner.message?.(text) ?? text).trim(),
  }));
  const failures = found.filter(({ name }) => !runner.unloaded?.test(name));
  return [
    {
      ran:
        total(summaries, runner.ran) -
        total(summaries, runner.notRun) -
        (runner.countsUnloaded ? found.length - failures.length : 0),
      names: runner.passed ? [...output.matchAll(runner.passed)].map(([, name = '']) => name) : [],
      failures,
      isBroken: failures.length < found.length,
    },
  ];
}

export function readPrinted(coloured: string): TestReport | undefined {
  const output = stripVTControlCharacters(coloured).replaceAll('\r\n', '\n');
  return readTap(output) ?? sumReports(Object.values(RUNNERS).flatMap((runner) => readRunner(output, runner)));
}
