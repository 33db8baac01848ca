export { compileWorkflows, ghActionsCompiler } from './compile/compiler.ts';
export { PINS } from './compile/pins.ts';
