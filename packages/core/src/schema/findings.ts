import type { ErrorObject, SchemaObject } from 'ajv';
import type { Finding, KeyPath } from '../diagnostics/diagnostic.ts';
import { nearest, quote, quoteList, suggest } from '../diagnostics/suggest.ts';
import { isMapping, showPath, valueAt } from '../input/data.ts';
import { conforms, schemaErrors } from './check.ts';
import type { Static, TSchema } from './parts.ts';

export interface SchemaFinding extends Finding {
  /** For an unknown key, the known key that it is a slip of. */
  meant?: string | undefined;
}

const TYPE_NAMES: Record<string, string> = {
  object: 'a mapping',
  array: 'a list',
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  null: 'empty',
};

function toPath(pointer: string, data: unknown): KeyPath {
  const path: (string | number)[] = [];
  for (const part of pointer.split('/').slice(1)) {
    const key = part.replaceAll('~1', '/').replaceAll('~0', '~');
    path.push(Array.isArray(valueAt(data, path)) ? Number(key) : key);
  }
  return path;
}

function describe(value: unknown): string {
  if (value === null) return 'empty';
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'a mapping';
  return typeof value === 'string' ? `the text ${quote(value)}` : quote(String(value));
}

function typeHint(types: string[], value: unknown): string | undefined {
  if (value === null) return types.includes('array') ? 'write `[]` for none' : undefined;
  if (types.includes('array')) {
    return isMapping(value) ? 'start each item with `- `' : `write it as a list: ${quote(`[${value}]`)}`;
  }
  if (types.includes('string') && !Array.isArray(value)) return 'put it in quotes';
  if (typeof value !== 'string') return undefined;
  if (types.includes('boolean')) return 'write `true` or `false`, without quotes';
  return types.includes('integer') ? 'write digits only, without quotes or a unit' : undefined;
}

function toFinding(error: ErrorObject, path: KeyPath, base: KeyPath): SchemaFinding {
  const { keyword, params, data, parentSchema } = error;
  const subject = path.length + base.length > 0 ? quote(showPath([...base, ...path])) : 'the file';
  const invalid = (message: string, hint?: string): Finding => ({ rule: 'invalid-value', message, hint, path });
  switch (keyword) {
    case 'additionalProperties': {
      const key: string = params.additionalProperty;
      const known = Object.keys(parentSchema?.properties ?? {});
      const message = `unknown key ${quote(key)} in ${subject}`;
      return {
        rule: 'unknown-key',
        message,
        hint: suggest(key, known),
        meant: nearest(key, known),
        path: [...path, key],
        at: 'key',
      };
    }
    case 'required': {
      const key: string = params.missingProperty;
      const hint: string | undefined = parentSchema?.properties?.[key]?.description;
      return { rule: 'missing-key', message: `${subject} needs the key ${quote(key)}`, hint, path: [...path, key] };
    }
    case 'type': {
      const types: string[] = [params.type].flat();
      const expected = types.filter((type) => type !== 'null').map((type) => TYPE_NAMES[type]);
      const message = `${subject} must be ${expected.join(' or ')}, but is ${describe(data)}`;
      return { rule: 'wrong-type', message, hint: typeHint(types, data), path };
    }
    case 'const':
      return invalid(`${subject} must be ${quote(params.allowedValue)}, but is ${describe(data)}`);
    case 'enum': {
      const choices: string[] = params.allowedValues.map(String);
      const hint = typeof data === 'string' ? suggest(data, choices) : `expected one of ${quoteList(choices)}`;
      return invalid(`${subject} cannot be ${typeof data === 'string' ? quote(data) : describe(data)}`, hint);
    }
    case 'minimum':
    case 'maximum':
      return invalid(
        `${subject} must be at ${keyword === 'minimum' ? 'least' : 'most'} ${params.limit}, but is ${data}`,
        parentSchema?.description,
      );
    case 'pattern':
      return invalid(
        `${subject} cannot be ${quote(data)}`,
        parentSchema?.description ?? `it must match ${quote(params.pattern)}`,
      );
    default: {
      const mustHaveOne = /^min(Items|Length|Properties)$/.test(keyword) && params.limit === 1;
      return invalid(`${subject} ${mustHaveOne ? 'must not be empty' : error.message}`, parentSchema?.description);
    }
  }
}

/** One finding for each fault. `base` is where `data` stands in its file. */
export function schemaFindings(schema: SchemaObject, data: unknown, base: KeyPath = []): SchemaFinding[] {
  const byPlace = new Map<string, SchemaFinding>();
  for (const error of schemaErrors(schema, data)) {
    if (error.keyword === 'if') continue;
    const finding = toFinding(error, toPath(error.instancePath, data), base);
    const place = JSON.stringify(finding.path);
    if (!byPlace.has(place)) byPlace.set(place, finding);
  }
  // A misspelt key is one fault, not also a missing one.
  for (const { path, meant } of [...byPlace.values()]) {
    const place = JSON.stringify([...path.slice(0, -1), meant]);
    if (byPlace.get(place)?.rule === 'missing-key') byPlace.delete(place);
  }
  return [...byPlace.values()].map((finding) => ({ ...finding, path: [...base, ...finding.path] }));
}

const MOST_FAULTS = 5;

/** For data that has no file to point into. `subject` is its name, and `refuse` makes the error of its faults. */
export function checked<T extends TSchema>(
  schema: T,
  data: unknown,
  subject: string,
  refuse: (faults: string) => Error,
): Static<T> {
  if (conforms(schema, data)) return data;
  const faults = schemaFindings(schema, data, [subject]).slice(0, MOST_FAULTS);
  throw refuse(faults.map(({ message, hint }) => (hint ? `${message} (${hint})` : message)).join('; '));
}
