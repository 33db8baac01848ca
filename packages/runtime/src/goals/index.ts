export { fileGoals } from './issues.ts';
export * from './judge.ts';
export * from './measure.ts';
