import type { Trial } from '../result.ts';
import type { Workload } from '../workload.ts';
import { gradeAutonomy } from './autonomy.ts';
import { gradeCoverage } from './coverage.ts';
import type { Judge } from './judge.ts';
import type { Observation } from './observe.ts';
import { gradeRubric } from './rubric.ts';

/** `began` is a reading of `performance.now()`. */
export async function score(
  workload: Workload,
  observation: Observation,
  judge: Judge | undefined,
  scratch: string,
  began: number,
): Promise<Trial> {
  const { graders } = workload;
  const grades = {
    ...(graders.includes('coverage') && { coverage: gradeCoverage(workload, observation) }),
    ...(graders.includes('autonomy') && { autonomy: gradeAutonomy(observation) }),
    ...(graders.includes('rubric') && { rubric: await gradeRubric(workload, observation, judge, scratch) }),
  };
  return {
    passed: Object.values(grades).every(({ passed }) => passed),
    seconds: (performance.now() - began) / 1000,
    ...grades,
  };
}
