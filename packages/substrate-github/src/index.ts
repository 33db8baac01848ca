export { readDependencyList } from './compile/action-files.ts';
export { compileWorkflows, ghActionsCompiler } from './compile/compiler.ts';
export { PINS } from './compile/pins.ts';
export { ALL_PARTS } from './compile/runtime-parts.ts';
