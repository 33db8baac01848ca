import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'yaml';
import type { Scope } from '../actions/expressions.ts';
import type { StepDefinition, Template } from '../actions/workflow.ts';
import { NotModelled } from '../model/errors.ts';
import type { Machine } from './machine.ts';
import { checkOut } from './stand-ins/checkout.ts';

export interface LocalAction {
  folder: string;
  inputs?: Record<string, { default?: Template } | null>;
  outputs?: Record<string, { value?: Template } | null>;
  runs: { using: string; main?: string; post?: string; 'post-if'?: string; steps?: StepDefinition[] };
}

/** `./path` is read from the workspace, and `$/path` from the commit that supplies the workflow. */
export async function loadAction(machine: Machine, uses: string): Promise<LocalAction> {
  const root = uses.startsWith('$') ? join(machine.folder, 'work', '_actions') : machine.workspace;
  if (!existsSync(root)) await checkOut(machine, machine.run.repository, root, { sha: machine.run.sha });
  const folder = resolve(root, uses.slice(2));
  const file = ['action.yml', 'action.yaml'].map((name) => join(folder, name)).find((path) => existsSync(path));
  if (!file) {
    throw new Error(
      `Can't find 'action.yml' under '${folder}'. Did you forget to run actions/checkout before running your local action?`,
    );
  }
  const action: LocalAction = { ...parse(readFileSync(file, 'utf8')), folder };
  if (!/^(?:node\d+|composite)$/.test(action.runs?.using))
    throw new NotModelled(`actions that use ${action.runs?.using}`);
  return action;
}

/** The runner does not enforce `required`, and only warns of an input that the action does not declare. */
export function inputsFor(
  { log }: Machine,
  action: LocalAction,
  passed: Record<string, string>,
  scope: Scope,
): Record<string, string> {
  const declared = Object.entries(action.inputs ?? {}).map(([name, input]) => [
    name.toLowerCase(),
    scope.text(input?.default),
  ]);
  const defaults: Record<string, string> = Object.fromEntries(declared);
  const unexpected = Object.keys(passed).filter((name) => !(name in defaults));
  if (unexpected.length > 0) log.write(`##[warning]Unexpected input(s) '${unexpected.join("', '")}'`);
  return { ...defaults, ...passed };
}

export function inputVariables(inputs: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(inputs).map(([name, value]) => [`INPUT_${name.replaceAll(' ', '_').toUpperCase()}`, value]),
  );
}
