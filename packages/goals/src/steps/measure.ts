import { UserError } from '@open-autonomy/core';
import { redact } from '@open-autonomy/gates';
import type { Repository, Shell } from '@open-autonomy/runtime';
import { type Reading, toReading } from '../rules/fitness.ts';
import { GOALS_FILE, type Goal, parseGoals } from '../rules/goals-file.ts';
import { PROGRAM_FILE, type Program, parseProgram } from '../rules/program-file.ts';

const COMMAND_MINUTES = 30;

/** What a change is judged by. */
export interface GoalFiles {
  goals: Goal[];
  program: Program;
}

/** Where and how checks run. */
export interface CheckRunner {
  shell: Shell;
  cwd: string;
  env: Record<string, string>;
  /** The values to mask in all output. */
  secrets: readonly string[];
  signal?: AbortSignal | undefined;
}

/**
 * Reads a commit's goals and program. Undefined when it has no GOALS.md. Throws a `UserError` when a file is broken.
 */
export async function readGoalFiles(
  repository: Pick<Repository, 'readFile'>,
  commit: string,
): Promise<GoalFiles | undefined> {
  const goals = await repository.readFile(commit, GOALS_FILE);
  if (goals === undefined) return undefined;
  return { goals: parseGoals(goals), program: parseProgram(await repository.readFile(commit, PROGRAM_FILE)) };
}

async function execute(
  { shell, cwd, env, secrets, signal }: CheckRunner,
  command: string,
  minutes: number,
): ReturnType<Shell> {
  const { exitCode, output } = await shell(command, {
    cwd,
    env,
    timeoutMs: minutes * 60_000,
    ...(signal ? { signal } : {}),
  });
  return { exitCode, output: redact(output, secrets) };
}

/** The first command that fails, with its output. */
export async function firstFailure(runner: CheckRunner, commands: readonly string[]): Promise<string | undefined> {
  for (const command of commands) {
    const { exitCode, output } = await execute(runner, command, COMMAND_MINUTES);
    if (exitCode !== 0) return `$ ${command}\n${output}`;
  }
  return undefined;
}

/** Runs the goals' checks one at a time, since they share a folder. If the set-up fails, no goal can be measured. */
export async function measureGoals(
  runner: CheckRunner,
  { goals, program }: GoalFiles,
  onReading?: (reading: Reading) => void,
): Promise<Reading[]> {
  const unprepared = await firstFailure(runner, program.setup);
  const readings: Reading[] = [];
  for (const goal of goals) {
    const { exitCode, output } =
      unprepared === undefined
        ? await execute(runner, goal.check, goal.timeoutMinutes)
        : { exitCode: undefined, output: `The set-up of ${PROGRAM_FILE} failed.\n${unprepared}` };
    if (runner.signal?.aborted) throw new UserError('The measurement was stopped.');
    const reading = toReading(goal, exitCode, output);
    readings.push(reading);
    onReading?.(reading);
  }
  return readings;
}
