export * from './ports/index.ts';
export * from './git/index.ts';
export * from './goals/index.ts';
export * from './surfaces/index.ts';
