import type { GoalSteps } from '@open-autonomy/runtime';
import { goalCheck, measureDefaultBranch } from './checks.ts';
import { reportMeasurement, requestMeasurement } from './issues.ts';

export const goalSteps: GoalSteps = {
  prepareCheck: goalCheck,
  requestMeasurement,
  measureDefaultBranch,
  reportMeasurement,
};
