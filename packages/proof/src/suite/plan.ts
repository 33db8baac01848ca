/** What to run to put a change to the tests, learned from the run in which the change passed. */

import { join, posix } from 'node:path';
import type { CheckJob } from '@open-autonomy/core';
import type { CommandRun, JobRun, TestReport } from '@open-autonomy/runtime';
import { readJUnitFiles } from '../reports/junit.ts';
import { readPrinted } from '../reports/printed.ts';
import { lacksName, sumReports } from '../reports/report.ts';
import { findRole, readScripts, splitCommand } from './commands.ts';
import { narrowCommand } from './narrow.ts';

export interface Step {
  job: CheckJob;
  command: string;
  /** `named`: it reports test by test. `plain`: only its exit code tells. */
  kind: 'named' | 'plain' | 'build';
}

export interface Plan {
  steps: Step[];
  /** The report of the change's own run. Undefined where no command reports test by test. */
  report: TestReport | undefined;
  /** False where no command is known to test, or each runner says that it found no test. */
  runsTests: boolean;
  milliseconds: number;
  /** The steps for only these files of tests, if the runner is known. */
  narrow(files: readonly string[]): Step[] | undefined;
}

/** How much older than its run a report may look, since a file system's clock may lag behind ours. */
const CLOCK_LAG_MS = 20;

export function readReport(folder: string, { output, startedAt, endedAt }: CommandRun): TestReport | undefined {
  return readJUnitFiles(folder, startedAt - CLOCK_LAG_MS, endedAt) ?? readPrinted(output);
}

export function isFailingTest({ command, exitCode, output, report }: CommandRun): boolean {
  if (report?.ran) return report.failures.some(({ message }) => !lacksName(message));
  return exitCode !== 0 && !report?.isBroken && !['lint', 'build'].includes(findRole(command)) && !lacksName(output);
}

/** Drops each job that only builds. It has its own tree, so no test sees what it builds. */
function withoutIdleJobs(steps: Step[]): Step[] {
  return steps.filter(({ job }) => steps.some((step) => step.job === job && step.kind !== 'build'));
}

export function planSuite(folder: string, passed: readonly JobRun[]): Plan {
  const runs = passed.flatMap(({ job, runs }) => runs.map((run) => ({ ...run, job })));
  const everything = runs.map((run) => {
    const all = splitCommand(run.command, readScripts(join(folder, run.job.folder)));
    // Ignore a report in which no test ran: a runner that is given plain scripts of assertions names none.
    const report = run.report?.ran ? run.report : undefined;
    const kept = all.filter((piece) => findRole(piece) !== 'lint');
    return { ...run, report, pieces: report && kept.length === 0 ? all : kept, isWhole: kept.length === all.length };
  });
  // Beside a command that is known to test, one whose purpose is unknown is taken to build.
  const hasTests = everything.some(
    ({ report, pieces }) => report || pieces.some((piece) => findRole(piece) === 'test'),
  );
  const toSteps = ({ job, command, report, pieces, isWhole }: (typeof everything)[number]): Step[] =>
    report
      ? [{ job, command: isWhole ? command : pieces.join(' && '), kind: 'named' }]
      : pieces.map((piece) => {
          const role = findRole(piece);
          return { job, command: piece, kind: role === 'test' || (role === 'other' && !hasTests) ? 'plain' : 'build' };
        });
  const testing = withoutIdleJobs(everything.flatMap(toSteps));
  const commands = everything.filter(({ job }) => testing.some((step) => step.job === job));
  return {
    steps: testing,
    runsTests: runs.some(({ command, report }) => (report ? report.ran > 0 : findRole(command) === 'test')),
    report: sumReports(commands.flatMap(({ report }) => report ?? [])),
    milliseconds: commands.reduce(
      (sum, { pieces, startedAt, endedAt }) => sum + (pieces.length > 0 ? endedAt - startedAt : 0),
      0,
    ),
    narrow(files) {
      const narrowed = commands.flatMap(({ job, report, pieces }) => {
        const own = files.map((file) => posix.relative(job.folder, file)).filter((file) => !file.startsWith('../'));
        return pieces.flatMap((piece): Step[] => {
          const command = report && narrowCommand(piece, own);
          if (command) return [{ job, command, kind: 'named' }];
          return findRole(piece) === 'test' ? [] : [{ job, command: piece, kind: 'build' }];
        });
      });
      return narrowed.some(({ kind }) => kind === 'named') ? withoutIdleJobs(narrowed) : undefined;
    },
  };
}
