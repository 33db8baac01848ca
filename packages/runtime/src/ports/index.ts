export * from './budgets.ts';
export * from './code-host.ts';
export * from './harness.ts';
export * from './jobs.ts';
export * from './log-store.ts';
export * from './repository.ts';
