import { type Filters, quoteList } from './workflow.ts';

const WILDCARDS: Record<string, string> = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*' };

/** Not a glob: `?` and `+` repeat the character before them, as in a regular expression. */
function toPattern(filter: string): RegExp {
  const source = filter.replace(
    /\\.|\*\*\/|\*\*?|[.^$(){}|]/g,
    (part) => WILDCARDS[part] ?? (part.length > 1 ? part : `\\${part}`),
  );
  return new RegExp(`^${source}$`);
}

/** The last pattern that matches decides, and `!` excludes. */
function matches(patterns: string | string[], name: string): boolean {
  const last = quoteList(patterns).findLast((pattern) => toPattern(String(pattern).replace(/^!/, '')).test(name));
  return last !== undefined && !String(last).startsWith('!');
}

export function hasFilter(filters: Filters, key: string): boolean {
  return key in filters || `${key}-ignore` in filters;
}

/** Whether any of the names passes `key` and `key-ignore`. */
export function passes(filters: Filters, key: 'branches' | 'tags' | 'paths', names: string[]): boolean {
  const [wanted, ignored] = [filters[key], filters[`${key}-ignore`]];
  if (!hasFilter(filters, key)) return true;
  return names.some((name) => (!wanted || matches(wanted, name)) && !(ignored && matches(ignored, name)));
}
