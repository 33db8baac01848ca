/** A record's `evidence` lists what it rests on, each as `kind:value`. Those that code reads back are spelled here. */

import type { DecisionRecord } from './record.ts';

/**
 * `text` is the digest of an item's text, `withdrawn` a pull request, `conflict` a head that conflicts with the base,
 * and `revert` the commit that took a merge back.
 */
type Citation = 'comment' | 'conflict' | 'label' | 'log' | 'path' | 'revert' | 'text' | 'withdrawn';

/** A record lists only the first paths of a large change. */
export const LISTED_PATHS = 50;

export function cite(kind: Citation, value: string | number): string {
  return `${kind}:${value}`;
}

export function citePaths(changes: readonly { path: string }[]): string[] {
  return changes.slice(0, LISTED_PATHS).map(({ path }) => cite('path', path));
}

export function listCited({ evidence }: Pick<DecisionRecord, 'evidence'>, kind: Citation): string[] {
  return evidence.filter((entry) => entry.startsWith(`${kind}:`)).map((entry) => entry.slice(kind.length + 1));
}
