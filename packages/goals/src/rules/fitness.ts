/** What measurements of the goals mean. */
import { filesRunBy, listSome, type PathChange, pathMatcher } from '@open-autonomy/gates';
import { GOALS_FILE, type Goal } from './goals-file.ts';
import { PROGRAM_FILE, type Program } from './program-file.ts';

/** `broken`: the check gave no answer, because it could not be started or did not end in time. */
export type GoalState = 'passed' | 'failed' | 'broken';

export interface Reading {
  id: string;
  weight: number;
  state: GoalState;
  /** Whether it is broken because its program is not there. */
  missing: boolean;
  output: string;
}

export function toReading({ id, weight }: Goal, exitCode: number | undefined, output: string): Reading {
  // A shell exits with 126 or 127 when it cannot run or find the program.
  const missing = exitCode === 126 || exitCode === 127;
  const state = exitCode === 0 ? 'passed' : missing || exitCode === undefined ? 'broken' : 'failed';
  return { id, weight, state, missing, output };
}

/** The share of the total weight that is met, from 0 to 100. Only a full pass shows as 100. */
export function computeFitness(readings: readonly Pick<Reading, 'weight' | 'state'>[]): number {
  const weigh = (some: typeof readings): number => some.reduce((sum, { weight }) => sum + weight, 0);
  const total = weigh(readings);
  return total === 0 ? 100 : Math.floor((100 * weigh(readings.filter(({ state }) => state === 'passed'))) / total);
}

/** The failing goals, the heaviest first. Equal weights keep the file's order. */
export function findGaps(readings: readonly Reading[]): Reading[] {
  return readings.filter(({ state }) => state === 'failed').toSorted((one, other) => other.weight - one.weight);
}

/** The goals that passed before and are not seen to pass now. */
export function findRegressions(before: readonly Reading[], after: readonly Reading[]): string[] {
  const passing = new Set(after.filter(({ state }) => state === 'passed').map(({ id }) => id));
  return before.filter(({ id, state }) => state === 'passed' && !passing.has(id)).map(({ id }) => id);
}

/** Why an experiment's changes are outside what PROGRAM.md allows. */
export function scopeBreach(
  program: Program,
  goals: readonly Goal[],
  changes: readonly PathChange[],
): string | undefined {
  const paths = changes.map(({ path }) => path);
  const scripts = [...goals.map(({ check }) => check), ...program.setup, ...program.validation].flatMap((command) =>
    filesRunBy(command),
  );
  const goalFiles = paths.filter((path) =>
    [GOALS_FILE, PROGRAM_FILE, ...scripts].some((file) => file.toLowerCase() === path.toLowerCase()),
  );
  if (goalFiles.length > 0) return `The change edits ${listSome(goalFiles)}, by which it is judged.`;

  const frozen = paths.filter(pathMatcher(program.immutable, { anyCase: true }));
  if (frozen.length > 0) return `The change touches ${listSome(frozen)}, in the immutable scope of ${PROGRAM_FILE}.`;
  const isMutable = pathMatcher(program.mutable);
  const outside = paths.filter((path) => !isMutable(path));
  if (outside.length > 0)
    return `The change touches ${listSome(outside)}, outside the mutable scope of ${PROGRAM_FILE}.`;
  if (paths.length <= program.maxFiles) return undefined;
  return `The change touches ${paths.length} files, and ${PROGRAM_FILE} allows ${program.maxFiles}.`;
}
