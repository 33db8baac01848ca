import { Ajv, type Options, type SchemaObject } from 'ajv';
import { messageOf } from '../user-error.ts';
import type { Validator } from './schema-findings.ts';

// This module is an entry point of its own, so that commands which need no ajv start without loading it.

export const AJV_OPTIONS: Options = {
  allErrors: true,
  verbose: true,
  strict: false,
  validateSchema: false,
  logger: false,
};

/** A validator for `readData`. The schema is compiled at its first use. */
export function validatorFor<T>(schema: SchemaObject): Validator<T> {
  let compiled: Validator<T> | undefined;
  const validate: Validator<T> = (data: unknown): data is T => {
    // These validators run once or twice, so a short compile counts for more than quick code.
    compiled ??= new Ajv({ ...AJV_OPTIONS, inlineRefs: false, code: { optimize: false } }).compile<T>(schema);
    const isValid = compiled(data);
    validate.errors = compiled.errors;
    return isValid;
  };
  return validate;
}

/** Why a user's JSON Schema (draft 7) cannot be used, if it cannot. A misspelt keyword would check nothing. */
export function schemaFault(schema: SchemaObject): string | undefined {
  try {
    new Ajv({ strict: false, strictSchema: true, validateFormats: false, logger: false }).compile(schema);
    return undefined;
  } catch (error) {
    return messageOf(error).replace(/^(strict mode|schema is invalid): /, '');
  }
}
