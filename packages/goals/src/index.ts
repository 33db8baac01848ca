export { CycleHistory } from './evolve/history.ts';
export {
  type Experiment,
  type Experiments,
  evolve,
  type Measurement,
  requireAnswers,
  takeSnapshot,
} from './evolve/loop.ts';
export { inScratchCheckout, type ScratchTools } from './evolve/scratch-checkout.ts';
export { computeFitness, findGaps, type Reading } from './rules/fitness.ts';
export { EMPTY_GOALS, findGoal, withGoal, withoutGoal, withWeight } from './rules/goal-edits.ts';
export { DEFAULT_CHECK_MINUTES, GOALS_FILE, type Goal, goalId, MAX_WEIGHT, parseGoals } from './rules/goals-file.ts';
export { DEFAULT_PROGRAM, PROGRAM_FILE, parseProgram } from './rules/program-file.ts';
export { goalSteps } from './steps/goal-steps.ts';
export { fileGoals } from './steps/issues.ts';
export { judgeChange } from './steps/judge.ts';
export { measureGoals, readGoalFiles } from './steps/measure.ts';
