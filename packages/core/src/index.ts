export * from './installation.ts';
export * from './policy/policy.ts';
export * from './profile/profile.ts';
export * from './runner.ts';
export * from './user-error.ts';
