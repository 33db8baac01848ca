import { createHash } from 'node:crypto';
import type { Ajv, ErrorObject, SchemaObject } from 'ajv';
import { describeError } from '../user-error.ts';
import loadAjv from './load-ajv.cjs';
import type { Static, TSchema } from './parts.ts';
import { PRECOMPILED } from './precompiled.ts';

let ajv: Ajv | undefined;

export const AJV_OPTIONS = {
  discriminator: true,
  strict: false,
  meta: false,
  validateSchema: false,
  logger: false,
} as const;

const precompiled = new WeakMap<SchemaObject, ((data: unknown) => boolean) | undefined>();

/** Names a schema by a hash of its content, so that no validator is ever used for another schema than its own. */
export function nameSchema(schema: SchemaObject): string {
  return `schema_${createHash('sha256').update(JSON.stringify(schema)).digest('hex').slice(0, 16)}`;
}

/** What ajv finds wrong. It is started only to explain a fault, or for a schema that the build did not know. */
export function schemaErrors(schema: SchemaObject, data: unknown): ErrorObject[] {
  if (!precompiled.has(schema)) precompiled.set(schema, PRECOMPILED[nameSchema(schema)]);
  if (precompiled.get(schema)?.(data)) return [];
  // Tune ajv for a short compile and not for quick code, since most validators run once or twice.
  ajv ??= new (loadAjv())({
    ...AJV_OPTIONS,
    allErrors: true,
    verbose: true,
    addUsedSchema: false,
    inlineRefs: false,
    code: { optimize: false },
  });
  const validate = ajv.compile(schema);
  return validate(data) ? [] : (validate.errors ?? []);
}

export function conforms<T extends TSchema>(schema: T, data: unknown): data is Static<T> {
  return schemaErrors(schema, data).length === 0;
}

/** Why a user's JSON Schema (draft 7) cannot be used, if it cannot. A misspelt keyword would check nothing. */
export function schemaFault(schema: SchemaObject): string | undefined {
  try {
    new (loadAjv())({ strict: false, strictSchema: true, validateFormats: false, logger: false }).compile(schema);
    return undefined;
  } catch (error) {
    return describeError(error).replace(/^(strict mode|schema is invalid): /, '');
  }
}
