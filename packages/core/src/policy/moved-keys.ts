import type { KeyPath } from '../diagnostics/diagnostic.ts';
import { isMapping, type Mapping, removeAt, valueAt } from '../input/data.ts';

type Key = [section: string, name: string];

export interface Move {
  from: Key;
  to: Key;
  /** What the new key holds afterwards. Undefined when it stays unset. */
  value: unknown;
}

const unlessEmpty = (old: unknown): unknown =>
  old === null || (Array.isArray(old) && old.length === 0) ? undefined : old;

const MOVED_KEYS: (Omit<Move, 'value'> & { convert(old: unknown): unknown })[] = [
  { from: ['gh-actions', 'model'], to: ['model', 'name'], convert: unlessEmpty },
  { from: ['gh-actions', 'egress'], to: ['sandbox', 'allow_hosts'], convert: unlessEmpty },
  // An empty `required_for` means that no change needs a test, so it exempts every path. Any other list exempts none.
  {
    from: ['proof', 'required_for'],
    to: ['proof', 'exempt_paths'],
    convert: (old) => (Array.isArray(old) && old.length === 0 ? ['**'] : undefined),
  },
];

export function findNewKey(path: KeyPath): string | undefined {
  return MOVED_KEYS.find(({ from }) => from.join('.') === path.join('.'))?.to.join('.');
}

/** The keys of a policy that a later release moved. Where both are set, the new one wins. */
export function listMoves(layer: unknown): Move[] {
  return MOVED_KEYS.flatMap(({ from, to, convert }) => {
    const old = valueAt(layer, from);
    return old === undefined ? [] : [{ from, to, value: valueAt(layer, to) ?? convert(old) }];
  });
}

/**
 * A copy of a profile's `policy.box` with moved keys in their new places. `upgrade` cannot rewrite the profile, which
 * may be somebody else's.
 */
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
