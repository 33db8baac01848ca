/** How a setting is declared. */

import {
  list,
  loose,
  mapOf,
  orNull,
  type Static,
  shaped,
  type TObject,
  type TProperties,
  type TSchema,
  type TUnsafe,
  Type,
  text,
} from '../../schema/parts.ts';

/** A file may leave any key out. The type is that of the resolved policy, in which each has a value. */
export function section<P extends TProperties>(description: string, keys: P): TUnsafe<Static<TObject<P>>> {
  return Type.Unsafe(orNull(loose(keys, description)));
}

export function setting<T extends TSchema>(schema: T, usual: Static<T>, description: string): T {
  return { ...schema, default: usual, description };
}

export function table<T extends TSchema>(value: T, description: string): TUnsafe<Record<string, Static<T>>> {
  return Type.Unsafe({ ...orNull(mapOf(value)), default: {}, description });
}

/** The same keys for one agent, with no defaults of their own. */
export function byAgent<P extends TProperties>(
  keys: P,
  description: string,
): TUnsafe<Record<string, Partial<Static<TObject<P>>>>> {
  const plain = Object.entries(keys).map(([key, { default: _, ...schema }]) => [key, schema]);
  return Type.Unsafe(table(section("One agent's settings.", Object.fromEntries(plain)), description));
}

export const texts = list(text);
export const globs = list(
  shaped(
    '^[^!\\\\][^\\\\]*$',
    "A path or glob from the repository's root, with `/` between folders and no leading `!`.",
  ),
);
export const hosts = list(shaped('^(\\*\\.)?[A-Za-z0-9.-]+(:\\d+)?$', 'A host, with a port unless it is 80 or 443.'));
