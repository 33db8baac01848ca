/** What to run to put a change to the tests, learned from the run in which the change passed. */

import type { CommandRun } from '@open-autonomy/runtime';
import { readJUnitFiles } from '../reports/junit.ts';
import { readPrinted } from '../reports/printed.ts';
import { sumReports, type TestReport } from '../reports/report.ts';
import { findRole, splitCommand } from './commands.ts';
import { narrowCommand } from './narrow.ts';

export interface Step {
  command: string;
  /** `named`: it reports test by test. `plain`: only its exit code tells. */
  kind: 'named' | 'plain' | 'build';
}

export interface Plan {
  steps: Step[];
  /** Of the change itself. Undefined where no command reports test by test. */
  report: TestReport | undefined;
  milliseconds: number;
  /** The steps for only these files of tests, if the runner is known. */
  narrow(files: readonly string[]): Step[] | undefined;
}

/** A file system's clock may lag behind ours. */
const CLOCK_LAG_MS = 20;

export function readReport(folder: string, { output, startedAt, endedAt }: CommandRun): TestReport | undefined {
  return readJUnitFiles(folder, startedAt - CLOCK_LAG_MS, endedAt) ?? readPrinted(output);
}

export function planSuite(folder: string, runs: readonly CommandRun[], scripts: Record<string, unknown>): Plan {
  const commands = runs.map((run) => {
    const all = splitCommand(run.command, scripts);
    const read = readReport(folder, run);
    // A runner may be given plain scripts of assertions, and then names no test.
    const report = read?.ran ? read : undefined;
    const kept = all.filter((piece) => findRole(piece) !== 'lint');
    return { ...run, report, pieces: report && kept.length === 0 ? all : kept, isWhole: kept.length === all.length };
  });
  // Beside a command that is known to test, one whose purpose is unknown is taken to build.
  const hasTests = commands.some(({ report, pieces }) => report || pieces.some((piece) => findRole(piece) === 'test'));
  const toStep = (piece: string): Step => {
    const role = findRole(piece);
    return { command: piece, kind: role === 'test' || (role === 'other' && !hasTests) ? 'plain' : 'build' };
  };
  const steps = commands.flatMap(({ command, report, pieces, isWhole }): Step[] =>
    report ? [{ command: isWhole ? command : pieces.join(' && '), kind: 'named' }] : pieces.map(toStep),
  );
  return {
    steps,
    report: sumReports(commands.flatMap(({ report }) => report ?? [])),
    milliseconds: commands.reduce(
      (sum, { pieces, startedAt, endedAt }) => sum + (pieces.length > 0 ? endedAt - startedAt : 0),
      0,
    ),
    narrow(files) {
      const narrowed = commands.flatMap(({ report, pieces }) =>
        pieces.flatMap((piece): Step[] => {
          const command = report && narrowCommand(piece, files);
          return command
            ? [{ command, kind: 'named' }]
            : findRole(piece) === 'test'
              ? []
              : [{ command: piece, kind: 'build' }];
        }),
      );
      return narrowed.some(({ kind }) => kind === 'named') ? narrowed : undefined;
    },
  };
}
