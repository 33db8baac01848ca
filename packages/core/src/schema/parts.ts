/** What every schema is built from. Each part gives a JSON Schema, and `Static` gives the type of what it accepts. */

import {
  type SchemaOptions,
  type Static,
  type TArray,
  type TInteger,
  type TObject,
  type TOptional,
  type TPartial,
  type TProperties,
  type TSchema,
  type TString,
  type TUnsafe,
  Type,
} from '@sinclair/typebox';

export { type Static, type TObject, type TOptional, type TProperties, type TSchema, type TUnsafe, Type };

export const anyText: TString = Type.String();
export const text: TString = Type.String({ minLength: 1 });
export const flag = Type.Boolean();
export const natural: TInteger = Type.Integer({ minimum: 0 });
export const positive: TInteger = Type.Integer({ minimum: 1 });
export const anyMapping: TUnsafe<Record<string, unknown>> = Type.Unsafe({ type: 'object' });

export function described<T extends TSchema>(description: string, schema: T): T {
  return { ...schema, description };
}

/** Text of a certain form. The description is the hint for an author who wrote something else. */
export function shaped(pattern: string, description: string): TString {
  return Type.String({ pattern, description });
}

export function whole(minimum: number, maximum = 1_000_000_000): TInteger {
  return Type.Integer({ minimum, maximum });
}

export function oneOf<const T extends string>(...values: readonly T[]): TUnsafe<T> {
  return Type.Unsafe({ type: 'string', enum: values });
}

/** One of several JSON types. Unlike `anyOf`, a mistake yields one error, from the type that the author chose. */
export function either<T extends TSchema[]>(...choices: T): TUnsafe<Static<T[number]>> {
  return Type.Unsafe(Object.assign({}, ...choices, { type: choices.flatMap((choice) => choice.type) }));
}

/** In YAML, a key whose lines are all commented out is null. */
export function orNull<T extends TSchema>(schema: T): TUnsafe<Static<T> | null> {
  return either(schema, Type.Null());
}

export function list<T extends TSchema>(items: T, options?: SchemaOptions): TArray<T> {
  return Type.Array(items, options);
}

/** A mapping whose keys the user chooses. */
export function mapOf<T extends TSchema>(value: T, keys?: TSchema): TUnsafe<Record<string, Static<T>>> {
  return Type.Unsafe({ type: 'object', additionalProperties: value, ...(keys && { propertyNames: keys }) });
}

/** Keys that may be left out, to spread among those that may not. */
export function optional<P extends TProperties>(properties: P): TPartial<TObject<P>>['properties'] {
  const entries = Object.entries(properties).map(([key, schema]) => [key, Type.Optional(schema)]);
  return Object.fromEntries(entries);
}

/** An object in which unknown keys pass, so that a later release may add some. */
export function having<P extends TProperties>(properties: P): TObject<P> {
  return Type.Object(properties);
}

/** An object that takes these keys only. */
export function closed<P extends TProperties>(properties: P, description?: string): TObject<P> {
  return Type.Object(properties, { additionalProperties: false, ...(description && { description }) });
}

/** A closed object, all of whose keys may be left out. */
export function loose<P extends TProperties>(
  properties: P,
  description?: string,
): TUnsafe<Partial<Static<TObject<P>>>> {
  return Type.Unsafe({ type: 'object', properties, additionalProperties: false, ...(description && { description }) });
}
