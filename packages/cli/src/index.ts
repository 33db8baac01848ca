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
