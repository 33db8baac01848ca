import type { SchemaObject } from 'ajv';

export type Schema = SchemaObject;

export function text(description: string, pattern?: string): Schema {
  return { type: 'string', description, ...(pattern ? { pattern } : { minLength: 1 }) };
}

export function whole(description: string, minimum: number, maximum = 1_000_000_000): Schema {
  return { type: 'integer', description, minimum, maximum };
}

export function choice(description: string, values: readonly string[]): Schema {
  return { description, enum: values };
}

export function list(description: string, items: Schema = { type: 'string', minLength: 1 }): Schema {
  return { type: 'array', description, items };
}

/** A mapping whose keys the user chooses. */
export function table(description: string, values: Schema): Schema {
  return { type: 'object', description, additionalProperties: values };
}

/** A mapping with a closed set of keys. */
export function record(description: string, properties: Record<string, Schema>, required?: string[]): Schema {
  return { type: 'object', description, properties, additionalProperties: false, ...(required && { required }) };
}

/** A section whose lines are all commented out is empty, and means what leaving it out means. */
export function orEmpty(schema: Schema): Schema {
  return { ...schema, type: [schema.type, 'null'].flat() };
}
