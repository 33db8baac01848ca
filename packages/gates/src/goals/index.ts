export * from './fitness.ts';
export * from './goal-edits.ts';
export * from './goal-issues.ts';
export * from './goals-file.ts';
export * from './program-file.ts';
