export {
  type Diagnostic,
  type Finding,
  hasErrors,
  inReadingOrder,
  type KeyPath,
  RULES,
} from './diagnostics/diagnostic.ts';
export { DiagnosticError } from './diagnostics/diagnostic-error.ts';
export { renderAnnotations, renderText } from './diagnostics/render.ts';
export { nearest, plural, quote, quoteList, suggest } from './diagnostics/suggest.ts';
export { ECOSYSTEMS, listOfEcosystems, TOOLCHAIN_FOLDERS } from './ecosystems.ts';
export { type Draft, isMapping, type Mapping, parseJson, showPath, valueAt } from './input/data.ts';
export { parseDataFile } from './input/data-file.ts';
export { decodeText } from './input/decode.ts';
export { refuseLookAlikes } from './input/look-alike.ts';
export { CONTROL_CHARACTERS, printable, spellOutControls } from './input/printable.ts';
export { readBody } from './input/read-body.ts';
export { readData } from './input/read-data.ts';
export { folderReader, isAbsence } from './input/read-folder.ts';
export { applyInstall, refuseConflicts } from './install/apply.ts';
export { type Change, diffInstall, isDrift } from './install/diff.ts';
export { type GeneratedList, type IgnoreEntry, readGeneratedList } from './install/generated-list.ts';
export { isUnedited } from './install/meaning.ts';
export { type InstallPlan, planInstall, type SubstrateCompiler, type SubstrateOutput } from './install/plan.ts';
export { contentHash, type PlannedFile } from './install/planned-file.ts';
export { describeBudgets } from './install/prose.ts';
export { planRemovals } from './install/removal.ts';
export { UNDO_FILE, undoInstall } from './install/undo.ts';
export { checksJobMinutes, type Installation } from './installation.ts';
export { describeInstallation, loadInstallation, type ReadFile } from './load-installation.ts';
export { planManifest, readManifest } from './manifest.ts';
export { COMMAND_WORDS, type CommandWord, findCommand, OPERATOR_COMMANDS } from './operator-commands.ts';
export {
  ATTRIBUTES_PATH,
  CHECKS_WORKFLOW,
  CONSTITUTION_PATH,
  CONTROL_WORKFLOW,
  DEPENDENCIES_PATH,
  GATE_TRIAL,
  GENERATED_PATH,
  INSTALL_DIR,
  LOG_BRANCH,
  MANIFEST_PATH,
  nameWorkflow,
  OUR_CONSTITUTION_PATH,
  POLICY_PATH,
  PREFLIGHT_WORKFLOW,
  pathFault,
  RELAY_WORKFLOW,
  REVIEW_RUBRIC_PATH,
  ROADMAP_PATH,
  RUNTIME_DIR,
  SHARED_WORKFLOWS,
  SKILLS_DIR,
  STANDARDS_DIR,
  STRATEGY_RUBRIC_PATH,
  SWEEP_WORKFLOW,
  WORKFLOWS_DIR,
} from './paths.ts';
export * from './policy/check-jobs.ts';
export {
  findHarness,
  HARNESS_NAMES,
  HARNESSES,
  type HarnessKind,
  type HarnessName,
  type PinnedProgram,
  USUAL_MODEL,
} from './policy/harnesses.ts';
export { listServers } from './policy/layer-rules.ts';
export {
  APP_KEY_SECRET,
  findFederatedProvider,
  findModelSecret,
  listFederatedProviders,
  listModelAgents,
  listModelSecrets,
  listModels,
  listRegistrySecrets,
  MODEL_TRIAL,
  readsRegistries,
} from './policy/model-access.ts';
export type { Move } from './policy/moved-keys.ts';
export { listMoves } from './policy/moved-keys.ts';
export {
  type AlertKind,
  DEFAULT_POLICY,
  type Level,
  type MergeMethod,
  type ModelSettings,
  type Policy,
  resolveBudget,
  resolveModel,
  type SandboxSettings,
  type SurfaceName,
} from './policy/policy.ts';
export { resolvePolicy } from './policy/resolve.ts';
export { LEVELS } from './policy/sections/autonomy.ts';
export type { WrittenJob, WrittenService } from './policy/sections/check-jobs.ts';
export { ALERT_KINDS, MODEL_ACCESS } from './policy/sections/gh-actions.ts';
export { MERGE_METHODS } from './policy/sections/merging.ts';
export { CHAT_SURFACES, SURFACES } from './policy/sections/people.ts';
export type { Registry } from './policy/sections/runs.ts';
export { type McpServer, MODEL_RATES, PRESETS } from './policy/sections/runs.ts';
export { type PresetName, resolveToolsets, type Toolsets } from './policy/toolsets.ts';
export {
  agentVariables,
  REGISTRY_PREFIX,
  readVariable,
  refuseVariable,
  VARIABLE_PREFIX,
  VARIABLES,
  type Variables,
  variableLayers,
} from './policy/variables.ts';
export { agentsKey } from './profile/compose.ts';
export { EVENTS } from './profile/events.ts';
export type { UnsavedFiles } from './profile/layered-folder.ts';
export { loadProfile } from './profile/load-profile.ts';
export { type LoadedProfile, PROFILE_FILE } from './profile/loaded-profile.ts';
export {
  type Agent,
  type Behavior,
  type CapabilityName,
  findAgent,
  holds,
  type ParamSource,
  type Profile,
  type Substrate,
  type Trigger,
} from './profile/profile.ts';
export { ProfileFolder, type SourceFile } from './profile/profile-folder.ts';
export { filterValues, firesOn, type HostEvent, passesFilters, widestFilters } from './profile/trigger-match.ts';
export type { Launch, Run, Runner, RunStatus } from './runner.ts';
export { conforms } from './schema/check.ts';
export { checked, schemaFindings } from './schema/findings.ts';
export {
  anyMapping,
  anyText,
  closed,
  described,
  either,
  flag,
  having,
  list,
  loose,
  mapOf,
  natural,
  oneOf,
  optional,
  orNull,
  positive,
  type Static,
  shaped,
  type TObject,
  type TOptional,
  type TProperties,
  type TSchema,
  type TUnsafe,
  Type,
  text,
  whole,
} from './schema/parts.ts';
export { clearLeftScratch, makeScratch, removeScratch, shareScratch } from './scratch.ts';
export { FRONT_MATTER, parseFrontMatter, parseSkill, type Skill } from './skill-file.ts';
export { decodeState, encodeState, errorCode, readIfThere, readState, writeState, writeWhole } from './state-file.ts';
export { type Helpers, type Rendered, templateRenderer, trustHtml } from './templates.ts';
export { describeError, UserError } from './user-error.ts';
export { type Layout, toYaml, yamlFile } from './yaml-writer.ts';
