import { NoOperationTraceWriter, parseWorkflow } from '@actions/workflow-parser';
import { isMapping, type Mapping, parseDataFile } from '@open-autonomy/core';
import { parseDocument } from 'yaml';

/** Parser errors that are ignored, because GitHub adds keys sooner than its published parser learns them. */
const MAY_BE_NEW = /Unexpected value/;

export function toMapping(value: unknown): Mapping {
  return isMapping(value) ? value : {};
}

/** A workflow or an action, or else what is wrong with it and where. */
export function readDefinition(path: string, text: string, isWorkflow: boolean): Mapping | string {
  const [fault] = parseDataFile(path, text).diagnostics;
  if (fault) return `line ${fault.line}: ${fault.message}`;
  const errors = isWorkflow
    ? parseWorkflow({ name: path, content: text }, new NoOperationTraceWriter()).context.errors
    : undefined;
  const [refusal] = errors?.getErrors().filter(({ rawMessage }) => !MAY_BE_NEW.test(rawMessage)) ?? [];
  if (refusal) return `line ${refusal.range?.start.line ?? 1}: ${refusal.rawMessage}`;
  // Read numbers as text, or the version `3.10` would become 3.1.
  const document = parseDocument(text, {
    schema: 'failsafe',
    customTags: ['bool', 'null'],
    merge: true,
    logLevel: 'error',
  });
  return toMapping(document.toJS({ maxAliasCount: -1 }));
}

export function listEvents({ on }: Mapping): Mapping {
  return isMapping(on) ? on : Object.fromEntries([on].flat().map((name) => [name, null]));
}
