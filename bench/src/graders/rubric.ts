import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '@open-autonomy/core';
import { openSandbox, probeSandbox } from '@open-autonomy/harness';
import type { RubricGrade } from '../result.ts';
import type { Workload } from '../workload.ts';
import { type Judge, judgeProduct } from './judge.ts';
import type { Observation } from './observe.ts';

const TEST_MINUTES = 10;
const PASSING_SCORE = 0.5;

/**
 * Runs the hidden tests. They run the agents' code, so they get none of the operator's environment, and a sandbox where
 * there is one.
 */
async function runHiddenTests(
  { folder }: Workload,
  checkout: string,
  scratch: string,
): Promise<RubricGrade['hidden_tests']> {
  const hidden = join(folder, 'hidden');
  if (!existsSync(hidden)) return null;
  rmSync(join(checkout, 'hidden'), { recursive: true, force: true });
  cpSync(hidden, join(checkout, 'hidden'), { recursive: true });
  const outcome = { total: 0, failed: [] as string[] };
  for (const file of readdirSync(hidden).filter((name) => /\.test\.[cm]?js$/.test(name))) {
    const env = {
      PATH: process.env.PATH ?? '',
      HOME: scratch,
      FILE: `hidden/${file}`,
      REPORT: join(checkout, 'hidden', `${file}.tap`),
    };
    const enabled = (await probeSandbox()).kind === 'works';
    const sandbox = await openSandbox({ enabled, allow_hosts: [], allow_read: [], registries: [] }, env);
    const { exitCode } = await sandbox.shell('node --test-reporter=tap "$FILE" > "$REPORT"', {
      cwd: checkout,
      env,
      timeoutMs: TEST_MINUTES * 60_000,
    });
    await sandbox.close();
    const report = readFileSync(env.REPORT, 'utf8');
    const results = [...report.matchAll(/^(not )?ok \d+ - (.*)$/gm)];
    const failed = results.flatMap(([, not, name = '']) => (not ? [name] : []));
    // Require a test count in the report, because code under test can end the process early with any exit code.
    const brokeOff = !/^# tests [1-9]/m.test(report) || (exitCode !== 0 && failed.length === 0);
    outcome.total += results.length + Number(brokeOff);
    outcome.failed.push(...failed, ...(brokeOff ? [`${file} did not run to its end`] : []));
  }
  return outcome;
}

export async function gradeRubric(
  workload: Workload,
  { checkout, installation }: Pick<Observation, 'checkout' | 'installation'>,
  judge: Judge | undefined,
  scratch: string,
): Promise<RubricGrade> {
  const problems: string[] = [];
  // The judge looks first, so that it sees neither the hidden tests nor what they leave.
  const judgment =
    judge && workload.rubric?.length
      ? await judgeProduct(judge, workload, checkout, installation, scratch).catch((error: unknown) => {
          if (!(error instanceof UserError)) throw error;
          problems.push(error.message);
          return null;
        })
      : null;
  const tests = await runHiddenTests(workload, checkout, scratch);
  if (judgment && judgment.score < PASSING_SCORE)
    problems.push(`The judge's score is ${judgment.score.toFixed(2)}, under ${PASSING_SCORE}.`);
  if (!tests?.total && !judgment && problems.length === 0)
    problems.push('There is no hidden test and no judge, so nothing was graded. Name a model with --judge.');
  problems.push(...(tests?.failed ?? []).map((name) => `Hidden test failed: ${name}`));
  return { passed: problems.length === 0, hidden_tests: tests, judgment, problems };
}
