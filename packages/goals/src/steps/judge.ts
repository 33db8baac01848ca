import { logExcerpt, type PathChange } from '@open-autonomy/gates';
import { findRegressions, type Reading, scopeBreach } from '../rules/fitness.ts';
import type { Goal } from '../rules/goals-file.ts';
import { type CheckRunner, firstFailure, type GoalFiles, measureGoals } from './measure.ts';

export interface Trial {
  /** From the base, so that the change cannot edit it. */
  goalFiles: GoalFiles;
  /** Set when the change is meant to meet one goal. PROGRAM.md binds only such a change. */
  experiment: { goal: Goal; changes: readonly PathChange[] } | undefined;
  /** Called last, and only for goals that the change does not meet, since no other can have regressed. */
  measureBase(goals: Goal[]): Promise<Reading[]>;
}

/** Why the change that `runner` holds may not land. The first line says it all, and the rest is evidence. */
export async function judgeChange(
  runner: CheckRunner,
  { goalFiles, experiment, measureBase }: Trial,
): Promise<string | undefined> {
  const breach = experiment && scopeBreach(goalFiles.program, goalFiles.goals, experiment.changes);
  if (breach) return breach;

  const after = await measureGoals(runner, goalFiles);
  const toReading = (id: string): Reading | undefined => after.find((reading) => reading.id === id);
  const evidence = (goals: readonly Goal[]): string =>
    goals.map(({ id, check }) => `$ ${check}\n${logExcerpt(toReading(id)?.output ?? '')}`).join('\n');
  const unmet = goalFiles.goals.filter(({ id }) => toReading(id)?.state !== 'passed');
  const missed = unmet.find(({ id }) => id === experiment?.goal.id);
  if (missed) return `The goal ${missed.id} is still not met.\n${evidence([missed])}`;
  const invalid = experiment && (await firstFailure(runner, goalFiles.program.validation));

  const regressed = unmet.length > 0 ? findRegressions(await measureBase(unmet), after) : [];
  if (regressed.length === 0) return invalid && `A validation command failed.\n${invalid}`;
  const broken = unmet.filter(({ id }) => regressed.includes(id));
  return `The change breaks a goal that was met: ${regressed.join(', ')}.\n${evidence(broken)}`;
}
