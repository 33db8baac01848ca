import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describeError, UserError } from './user-error.ts';

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Reads a file's text. Gives undefined only when there is no such file. */
export function readIfThere(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw new UserError(`${path} could not be read: ${describeError(error)}`);
  }
}

/** Writes a file atomically: a reader sees the old text or the new, whenever the writer is killed. */
export function writeWhole(path: string, text: string): void {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, text, { flush: true });
    renameSync(draft, path);
  } catch (error) {
    throw new UserError(`${path} could not be written: ${describeError(error)}`);
  }
}

function nameSchema(kind: string): string {
  return `open-autonomy.${kind}.v1`;
}

export function encodeState(kind: string, value: object, indent?: number): string {
  return `${JSON.stringify({ schema: nameSchema(kind), ...value }, undefined, indent)}\n`;
}

/** `place` names the text in a message. */
export function decodeState<T>(kind: string, text: string, place: string): T {
  let stored: { schema?: unknown } | null;
  try {
    stored = JSON.parse(text) as typeof stored;
  } catch (error) {
    throw new UserError(`${place} is damaged (${describeError(error)}). Restore it, or remove it.`);
  }
  const { schema, ...value } = stored ?? {};
  if (schema === nameSchema(kind)) return value as T;
  throw new UserError(
    `${place} has the format ${schema}, and this release reads ${nameSchema(kind)}. Upgrade open-autonomy.`,
  );
}

export function readState<T>(kind: string, path: string): T | undefined {
  const text = readIfThere(path);
  return text === undefined ? undefined : decodeState<T>(kind, text, path);
}

export function writeState(kind: string, path: string, value: object): void {
  writeWhole(path, encodeState(kind, value, 2));
}
