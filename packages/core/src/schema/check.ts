import { Ajv, type ErrorObject, type SchemaObject } from 'ajv';
import { describeError } from '../user-error.ts';
import type { Static, TSchema } from './parts.ts';

let ajv: Ajv | undefined;

/** What ajv finds wrong. It compiles each schema object once. */
export function schemaErrors(schema: SchemaObject, data: unknown): ErrorObject[] {
  // Most validators run once or twice, so a short compile counts for more than quick code.
  ajv ??= new Ajv({
    allErrors: true,
    verbose: true,
    discriminator: true,
    strict: false,
    meta: false,
    validateSchema: false,
    addUsedSchema: false,
    inlineRefs: false,
    logger: false,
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
    new Ajv({ strict: false, strictSchema: true, validateFormats: false, logger: false }).compile(schema);
    return undefined;
  } catch (error) {
    return describeError(error).replace(/^(strict mode|schema is invalid): /, '');
  }
}
