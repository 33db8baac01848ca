import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import {
  conforms,
  type Diagnostic,
  DiagnosticError,
  describeError,
  type Finding,
  hasErrors,
  isAbsence,
  parseDataFile,
  schemaFindings,
  UserError,
} from '@open-autonomy/core';
import { scenarioFindings } from './scenario-rules.ts';
import { type Scenario, scenarioSchema } from './scenario-schema.ts';

export interface ScenarioFile {
  scenario: Scenario;
  /** What the paths in it are relative to. */
  folder: string;
  locate(finding: Finding): Diagnostic;
}

/** Throws a `DiagnosticError` that lists every fault with its position. */
export function parseScenario(file: string, content: Uint8Array | string): ScenarioFile {
  const { data, diagnostics, locate } = parseDataFile(file, content);
  if (data === undefined) throw new DiagnosticError(diagnostics);
  const findings = conforms(scenarioSchema, data) ? scenarioFindings(data) : schemaFindings(scenarioSchema, data);
  const all = [...diagnostics, ...findings.map(locate)];
  if (hasErrors(all)) throw new DiagnosticError(all);
  return { scenario: data as Scenario, folder: dirname(resolve(file)), locate };
}

export function readScenario(file: string): ScenarioFile {
  let content: Buffer;
  try {
    content = readFileSync(file);
  } catch (error) {
    throw new UserError(
      isAbsence(error)
        ? `There is no scenario file at ${file}.`
        : `Cannot read the scenario ${file}: ${describeError(error)}`,
    );
  }
  return parseScenario(file, content);
}
