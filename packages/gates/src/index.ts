export * from './facts.ts';
export * from './goals/index.ts';
export * from './text/format.ts';
export * from './text/redact.ts';
export * from './workflow-exposure.ts';
export * from './rules/labels.ts';
export * from './situation.ts';
export * from './text/marker.ts';
