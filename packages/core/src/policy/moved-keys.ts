import type { KeyPath } from '../diagnostics/diagnostic.ts';
import { isMapping, type Mapping, removeAt, valueAt } from '../input/data.ts';

type Key = [section: string, name: string];

export interface Move {
  from: Key;
  to: Key;
  /** What the new key holds afterwards. Undefined when it stays unset. */
  value: unknown;
}

const MOVED_KEYS: Omit<Move, 'value'>[] = [
  { from: ['gh-actions', 'model'], to: ['model', 'name'] },
  { from: ['gh-actions', 'egress'], to: ['sandbox', 'allow_hosts'] },
];

export function findNewKey(path: KeyPath): string | undefined {
  return MOVED_KEYS.find(({ from }) => from.join('.') === path.join('.'))?.to.join('.');
}

/** The keys of a policy that a later release moved. Where both are set, the new one wins. */
export function listMoves(layer: unknown): Move[] {
  return MOVED_KEYS.flatMap((move) => {
    const old = valueAt(layer, move.from);
    const isEmpty = old === null || (Array.isArray(old) && old.length === 0);
    return old === undefined ? [] : [{ ...move, value: valueAt(layer, move.to) ?? (isEmpty ? undefined : old) }];
  });
}

/** For a profile's `policy.box`, which `upgrade` cannot rewrite: the profile may be somebody else's. */
export function withKeysMoved(box: Mapping): Mapping {
  const moved = structuredClone(box);
  for (const {
    from,
    to: [section, name],
    value,
  } of listMoves(box)) {
    removeAt(moved, from);
    if (value !== undefined) moved[section] = { ...(isMapping(moved[section]) && moved[section]), [name]: value };
  }
  return moved;
}
