/** The small rules that expectations are made of. Each gives its faults, in words that complete "<key path>: …". */
import type { CountRule, SetRule, TextRule } from '../file/expect-schema.ts';

const EXCERPT_LENGTH = 300;
const CONTEXT_LENGTH = 60;

export function quoteList(value: string | string[] | undefined): string[] {
  return [value ?? []].flat();
}

export function excerpt(text: string, length: number = EXCERPT_LENGTH): string {
  return JSON.stringify(text.length > length ? `${text.slice(0, length)}…` : text);
}

export function equalityFaults<T>(expected: T | undefined, actual: T): string[] {
  if (expected === undefined || expected === actual) return [];
  return [`expected ${JSON.stringify(expected)}, found ${JSON.stringify(actual)}`];
}

export function absenceFaults(absent: string | string[] | undefined, text: string): string[] {
  return quoteList(absent)
    .filter((part) => text.includes(part))
    .map((part) => {
      const around = text.slice(Math.max(0, text.indexOf(part) - CONTEXT_LENGTH));
      return `expected no ${excerpt(part)}, found it in ${excerpt(around, part.length + 2 * CONTEXT_LENGTH)}`;
    });
}

export function textFaults(rule: TextRule | undefined, text: string): string[] {
  if (typeof rule !== 'object') return equalityFaults(rule, text);
  const missing = quoteList(rule.contains).filter((part) => !text.includes(part));
  const unmatched = rule.matches !== undefined && !new RegExp(rule.matches, 'm').test(text);
  return [
    ...missing.map((part) => `expected to contain ${excerpt(part)}, found ${excerpt(text)}`),
    ...(unmatched ? [`expected to match /${rule.matches}/, found ${excerpt(text)}`] : []),
    ...absenceFaults(rule.absent, text),
  ];
}

export function countFaults(rule: CountRule | undefined, count: number): string[] {
  if (typeof rule !== 'object') return equalityFaults(rule, count);
  if (rule.min !== undefined && count < rule.min) return [`expected at least ${rule.min}, found ${count}`];
  if (rule.max !== undefined && count > rule.max) return [`expected at most ${rule.max}, found ${count}`];
  return [];
}

export function setFaults(rule: SetRule | undefined, members: string[]): string[] {
  if (rule === undefined) return [];
  const wanted = Array.isArray(rule) ? rule : quoteList(rule.contains);
  const unwanted = Array.isArray(rule) ? members.filter((member) => !rule.includes(member)) : quoteList(rule.absent);
  const found = `found [${members.join(', ')}]`;
  return [
    ...wanted.filter((member) => !members.includes(member)).map((member) => `expected ${excerpt(member)}, ${found}`),
    ...unwanted
      .filter((member) => members.includes(member))
      .map((member) => `expected no ${excerpt(member)}, ${found}`),
  ];
}

/** Whether a filter that may have been left out lets the value through. */
export function admits<T>(filter: T | undefined, value: T): boolean {
  return filter === undefined || filter === value;
}
