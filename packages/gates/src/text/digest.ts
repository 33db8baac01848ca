import { createHash } from 'node:crypto';
import type { FileDiff } from '../facts.ts';

export function digest(...parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 20);
}

/** What a change adds and removes, wherever in its files that is. */
export function digestChange(diff: readonly FileDiff[]): string {
  const kept = /^(?:[+-]|(?:new|old|deleted) (?:file )?mode|rename )/;
  return digest(
    diff.map(({ path, patch, unreadable }) => [
      path,
      unreadable ? patch : patch.split('\n').filter((line) => kept.test(line)),
    ]),
  );
}
