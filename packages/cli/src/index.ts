export {
  type Agent,
  type Change,
  type Diagnostic,
  DiagnosticError,
  type InstallPlan,
  type PlannedFile,
  type Policy,
  type Profile,
  type Substrate,
  UserError,
} from '@open-autonomy/core';
export { type Compilation, type CompileOptions, compile, type Validation, validate } from './compile/compile.ts';
