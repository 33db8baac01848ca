/** The shapes that several parts of the scenario schema share. */

import type { TUnsafe } from '@open-autonomy/core';
import {
  anyText,
  either,
  flag,
  list,
  mapOf,
  orNull,
  type Static,
  shaped,
  type TSchema,
  Type,
  text,
} from '@open-autonomy/core';

/** The parts that the schema uses in several places. Each is compiled once, which shortens the start. */
export const DEFINITIONS: Record<string, TSchema> = {};

export function shared<T extends TSchema>(id: string, schema: T): TUnsafe<Static<T>> {
  DEFINITIONS[id] = schema;
  return Type.Unsafe({ $ref: `#/definitions/${id}` });
}

export const texts = list(text);
export const scalar = either(anyText, Type.Number(), flag);
export const oneOrMore = shared('oneOrMore', either(text, texts));
export const itemKey = shaped('^[1-9]\\d*$', 'each key is the number of an issue or pull request');
export const jobName = shaped('^[\\w.-]+/[\\w-]+$', 'name a workflow and one of its jobs, such as `reviewer/work`');
export const filePath = shaped(
  '^(?!(.*/)?(\\.|\\.\\.|\\.[gG][iI][tT])?(/|$))',
  'each key is a path inside the repository, such as `docs/usage.md`',
);

/** By path: the file's text, or null to delete it. */
export const files = shared('files', mapOf(orNull(anyText), filePath));
