/** Whether an event fires a trigger. The compiler, `admit`, the sweep and the local scheduler all ask here. */

import type { Trigger } from './profile.ts';

/** A trigger's `config`, or the entry of an event under a workflow's `on`. */
export type Filters = Readonly<Record<string, unknown>>;

export interface HostEvent {
  name: string;
  /** Its activity type, such as `opened`. */
  action?: string | undefined;
  /** The label that was just added or removed, or else those of the item. */
  labels?: string[] | undefined;
  /** The branch that was pushed to, and the paths that changed. */
  branch?: string | undefined;
  paths?: string[] | undefined;
}

const PULL_REQUEST_DEFAULTS = ['opened', 'synchronize', 'reopened'];

export function filterValues(filters: Filters, key: string): string[] | undefined {
  return filters[key] === undefined ? undefined : [filters[key]].flat().map(String);
}

/** GitHub's patterns are not globs: `?` and `+` apply to the character before them. Throws for a malformed one. */
export function filterPattern(pattern: string): RegExp {
  const translate = (part: string): string => {
    if (part.startsWith('*')) return part === '*' ? '[^/]*' : part === '**' ? '.*' : '(?:.*/)?';
    return part.length === 1 ? `\\${part}` : part;
  };
  return new RegExp(`^${pattern.replace(/^!/, '').replace(/\\.|\*\*\/?|[*.^$|(){}]/g, translate)}$`, 's');
}

/** The last pattern that matches decides, and one that starts with `!` excludes. */
function isListed(patterns: string[], name: string): boolean {
  return patterns.findLast((pattern) => filterPattern(pattern).test(name))?.startsWith('!') === false;
}

function passesNames(filters: Filters, key: 'branches' | 'paths', names: string[]): boolean {
  const [wanted, ignored] = [filterValues(filters, key), filterValues(filters, `${key}-ignore`)];
  if (!wanted && !ignored) return true;
  return names.some((name) => (!wanted || isListed(wanted, name)) && !(ignored && isListed(ignored, name)));
}

export function passesFilters(
  filters: Filters,
  { name, action = '', labels = [], branch, paths = [] }: HostEvent,
): boolean {
  const types =
    filterValues(filters, 'types') ?? (/^pull_request(?:_target)?$/.test(name) ? PULL_REQUEST_DEFAULTS : undefined);
  const present = labels.map((label) => label.toLowerCase());
  return (
    (!types || types.includes(action)) &&
    (filterValues(filters, 'labels')?.some((label) => present.includes(label.toLowerCase())) ?? true) &&
    passesNames(filters, 'branches', branch === undefined ? [] : [branch]) &&
    passesNames(filters, 'paths', paths)
  );
}

export function firesOn(trigger: Trigger, event: HostEvent): boolean {
  return trigger.kind === 'event' && trigger.event === event.name && passesFilters(trigger.config, event);
}

/**
 * A workflow has one entry for an event, and GitHub has no filter for labels. So the workflow gets filters that pass
 * whatever any of the triggers would, and `admit` applies each trigger's own.
 */
export function widestFilters(all: readonly Filters[]): Record<string, string[]> {
  const keys = Object.keys(all[0] ?? {}).filter((key) => key !== 'labels' && all.every((filters) => key in filters));
  const widest = (key: string): string[] => {
    const [first = [], ...others] = all.map((filters) => filterValues(filters, key) ?? []);
    if (others.length === 0) return first;
    const every = [...new Set([first, ...others].flat())];
    const isException = (pattern: string): boolean => pattern.startsWith('!');
    if (!key.endsWith('-ignore')) return every.filter((pattern) => !isException(pattern));
    return every.some(isException) ? [] : first.filter((pattern) => others.every((list) => list.includes(pattern)));
  };
  return Object.fromEntries(
    keys.map((key): [string, string[]] => [key, widest(key)]).filter(([, { length }]) => length > 0),
  );
}
