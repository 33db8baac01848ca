export { MODEL_ENTRY_SCHEMA, MODEL_SCRIPT_SCHEMA, type ModelEntry, type ModelScript } from './script.ts';
export { type ScriptedModel, type ScriptedModelOptions, startScriptedModel } from './server.ts';
export type { ModelRun } from './stage.ts';
