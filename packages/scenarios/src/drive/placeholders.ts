import { isMapping, UserError } from '@open-autonomy/core';

const PLACEHOLDER = /(?<!\$)\{\{(?:(head|short_head|first_head):(\d+)|(repo|github_url|proxy_url|scenario_dir))\}\}/g;

export interface Values {
  /** Every head that a pull request has had, oldest first. */
  headsOf(pull: number): string[];
  named: Record<'repo' | 'github_url' | 'proxy_url' | 'scenario_dir', string>;
}

export function expandText(text: string, { headsOf, named }: Values): string {
  return text.replace(PLACEHOLDER, (whole, kind?: string, pull?: string, name?: keyof Values['named']) => {
    if (name) return named[name];
    const head = headsOf(Number(pull)).at(kind === 'first_head' ? 0 : -1);
    if (head === undefined) throw new UserError(`${whole} has no value, because there is no pull request #${pull}`);
    return kind === 'short_head' ? head.slice(0, 7) : head;
  });
}

export function expand<T>(value: T, values: Values): T {
  if (typeof value === 'string') return expandText(value, values) as T;
  if (Array.isArray(value)) return value.map((inner) => expand(inner, values)) as T;
  if (!isMapping(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, expand(inner, values)])) as T;
}
