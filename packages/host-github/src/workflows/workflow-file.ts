import { describeError } from '@open-autonomy/core';
import { parse } from 'yaml';

export type Mapping = Record<string, unknown>;

const MAX_CHARACTERS = 1_000_000;

export function mapping(value: unknown): Mapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Mapping) : {};
}

export function strings(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(strings) : [];
}

export function parseWorkflow(yaml: string): Mapping | string {
  if (yaml.length > MAX_CHARACTERS) return 'The file is larger than GitHub accepts.';
  try {
    const workflow = mapping(parse(yaml, { logLevel: 'error', merge: true }));
    // Refuses an anchor that contains itself, which no walk would finish.
    JSON.stringify(workflow);
    return Object.keys(mapping(workflow.jobs)).length > 0
      ? workflow
      : 'The file has no `jobs`, so it is not a workflow.';
  } catch (error) {
    return `The file cannot be read as YAML: ${describeError(error).split('\n')[0]}`;
  }
}

/** The events that start a workflow. None if the file cannot be read. */
export function workflowEvents(yaml: string): string[] {
  const workflow = parseWorkflow(yaml);
  if (typeof workflow === 'string') return [];
  return typeof workflow.on === 'string' || Array.isArray(workflow.on)
    ? strings(workflow.on)
    : Object.keys(mapping(workflow.on));
}
