import { convertWorkflowTemplate, NoOperationTraceWriter, parseWorkflow } from '@actions/workflow-parser';
import { parse } from 'yaml';
import type { Permissions } from '../model/access.ts';

/** A value in which strings may still hold `${{ }}`. */
export type Template = unknown;

export interface StepDefinition {
  id?: string;
  name?: Template;
  if?: Template;
  uses?: string;
  with?: Template;
  run?: Template;
  shell?: Template;
  env?: Template;
  'working-directory'?: Template;
  'continue-on-error'?: Template;
  'timeout-minutes'?: Template;
}

interface Shared {
  permissions?: Permissions | 'read-all' | 'write-all';
  concurrency?: Template;
  env?: Template;
  defaults?: { run?: Pick<StepDefinition, 'shell' | 'working-directory'> };
}

export interface JobDefinition extends Shared {
  name?: Template;
  needs?: string | string[];
  if?: Template;
  'runs-on'?: Template;
  environment?: Template;
  strategy?: Template;
  outputs?: Record<string, Template>;
  steps?: StepDefinition[];
  'timeout-minutes'?: Template;
  'continue-on-error'?: Template;
  uses?: string;
  container?: Template;
  services?: Template;
}

export interface DispatchInput {
  type?: string;
  required?: boolean;
  default?: string | number | boolean;
  options?: unknown[];
}

export type Filters = Record<string, string | string[] | undefined>;

export interface Workflow extends Shared {
  name?: string;
  'run-name'?: string;
  events: Map<string, Filters>;
  schedules: { cron: string; timezone?: string }[];
  inputs: Record<string, DispatchInput | null>;
  jobs: Record<string, JobDefinition>;
}

const MAX_BYTES = 500 * 1024;
/** GitHub accepts these. Its published parser lacks the first, and misspells the second in a list of events. */
const PARSER_GAPS = /Unexpected value '(?:cache-mode|repository_dispatch)'/;

export function quoteList<T>(value: T | T[] | undefined): T[] {
  return value === undefined ? [] : Array.isArray(value) ? value : [value];
}

async function faultsIn(name: string, content: string): Promise<string[]> {
  if (Buffer.byteLength(content) > MAX_BYTES) return [`${name} is larger than 500 KB`];
  const { context, value } = parseWorkflow({ name, content }, new NoOperationTraceWriter());
  const faults = (): string[] =>
    context.errors
      .getErrors()
      .map(({ message }) => message)
      .filter((message) => !PARSER_GAPS.test(message));
  if (!value || faults().length > 0) return faults();
  context.errors.clear();
  await convertWorkflowTemplate(context, value);
  return faults();
}

/** GitHub's parser judges the file. Its model drops `permissions` and timeouts, so the values come from the YAML. */
export async function readWorkflow(name: string, content: string): Promise<Workflow> {
  const faults = await faultsIn(name, content);
  if (faults.length > 0) throw new Error(`Invalid workflow file: ${faults.join('; ')}`);
  const { on, ...rest } = parse(content);
  const events =
    typeof on === 'object' && !Array.isArray(on) ? on : Object.fromEntries(quoteList(on).map((event) => [event, {}]));
  return {
    ...rest,
    events: new Map(Object.entries(events).map(([event, filters]) => [event, filters ?? {}])),
    schedules: events.schedule ?? [],
    inputs: events.workflow_dispatch?.inputs ?? {},
  };
}
