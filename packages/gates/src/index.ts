export * from './facts.ts';
export * from './goals/index.ts';
