import { type Goal, logExcerpt, type PathChange, type Reading, regressionsOf, scopeBreach } from '@open-autonomy/gates';
import { type Bench, type Exam, firstFailure, measureGoals } from './measure.ts';

export interface Trial {
  /** From the base, so that the change cannot edit it. */
  exam: Exam;
  before: readonly Reading[];
  /** Set when the change is meant to meet one goal. PROGRAM.md binds only such a change. */
  experiment: { goal: Goal; changes: readonly PathChange[] } | undefined;
}

export interface Judgement {
  /** Empty when the change was refused before it was measured. */
  after: Reading[];
  /** Why the change may not land. The first line says it all, and the rest is evidence. */
  fault: string | undefined;
}

/** Judges the change that `bench` holds. */
export async function judgeChange(bench: Bench, { exam, before, experiment }: Trial): Promise<Judgement> {
  const breach = experiment && scopeBreach(exam.program, exam.goals, experiment.changes);
  if (breach) return { after: [], fault: breach };

  const after = await measureGoals(bench, exam);
  const evidence = (ids: readonly string[]): string =>
    exam.goals
      .filter(({ id }) => ids.includes(id))
      .map(({ id, check }) => `$ ${check}\n${logExcerpt(after.find((reading) => reading.id === id)?.output ?? '')}`)
      .join('\n');
  const regressed = regressionsOf(before, after);
  if (regressed.length > 0) {
    return { after, fault: `The change breaks a goal that was met: ${regressed.join(', ')}.\n${evidence(regressed)}` };
  }
  if (!experiment) return { after, fault: undefined };

  const { id } = experiment.goal;
  if (after.find((reading) => reading.id === id)?.state !== 'passed') {
    return { after, fault: `The goal ${id} is still not met.\n${evidence([id])}` };
  }
  const invalid = await firstFailure(bench, exam.program.validation);
  return { after, fault: invalid && `A validation command failed.\n${invalid}` };
}
