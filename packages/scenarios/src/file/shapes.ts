/** Building blocks of the scenario schema. Each gives a JSON Schema and the type of what it accepts. */
import {
  type Static,
  type TObject,
  type TProperties,
  type TSchema,
  type TString,
  type TUnsafe,
  Type,
} from '@sinclair/typebox';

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

/** One of several JSON types. Unlike `anyOf`, a mistake yields one error, from the type that the author chose. */
export function either<T extends TSchema[]>(...choices: T): TUnsafe<Static<T[number]>> {
  return Type.Unsafe(Object.assign({}, ...choices, { type: choices.flatMap((choice) => choice.type) }));
}

export function oneOf<const T extends string>(...values: T[]): TUnsafe<T> {
  return Type.Unsafe({ type: 'string', enum: values });
}

export function mapOf<T extends TSchema>(value: T, keys?: TSchema): TUnsafe<Record<string, Static<T>>> {
  return Type.Unsafe({ type: 'object', additionalProperties: value, ...(keys && { propertyNames: keys }) });
}

/** The parts that the schema uses in several places. Each is compiled once, which shortens the start. */
export const DEFINITIONS: Record<string, TSchema> = {};

export function shared<T extends TSchema>(id: string, schema: T): TUnsafe<Static<T>> {
  DEFINITIONS[id] = schema;
  return Type.Unsafe({ $ref: `#/definitions/${id}` });
}

/** Text of a certain form. The description is the hint for an author who wrote something else. */
export function shaped(pattern: string, description: string): TString {
  return Type.String({ pattern, description });
}

export const text = Type.String();
export const name = Type.String({ minLength: 1 });
export const names = Type.Array(name);
export const flag = Type.Boolean();
export const item = Type.Integer({ minimum: 1 });
export const natural = Type.Integer({ minimum: 0 });
export const scalar = either(text, Type.Number(), flag);
export const oneOrMore = shared('oneOrMore', either(name, names));
export const itemKey = shaped('^[1-9]\\d*$', 'each key is the number of an issue or pull request');
export const jobName = shaped('^[\\w.-]+/[\\w-]+$', 'name a workflow and one of its jobs, such as `reviewer/work`');
export const filePath = shaped(
  '^(?!(.*/)?(\\.|\\.\\.|\\.[gG][iI][tT])?(/|$))',
  'each key is a path inside the repository, such as `docs/usage.md`',
);

/** By path: the file's text, or null to delete it. */
export const files = shared('files', mapOf(either(text, Type.Null()), filePath));
