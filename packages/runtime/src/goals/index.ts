export * from './judge.ts';
export * from './measure.ts';
