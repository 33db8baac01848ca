/** Every rule's id is also its anchor in docs/contributing/diagnostics.md. */
export const RULES = [
  'encoding',
  'limit',
  'yaml-syntax',
  'duplicate-key',
  'typography',
  'unknown-key',
  'missing-key',
  'wrong-type',
  'invalid-value',
  'agents',
  'agent-name',
  'unknown-agent',
  'capability',
  'merge-boundary',
  'review',
  'trigger',
  'cron',
  'event',
  'param',
  'result-schema',
  'missing-file',
  'unsafe-path',
  'path-clash',
  'target',
  'policy',
  'setup-step',
  'acts-directly',
] as const;
export type Rule = (typeof RULES)[number];

export type KeyPath = readonly (string | number)[];

/** What a rule reports. It points at a key path, and the file turns that into a position. */
export interface Finding {
  rule: Rule;
  message: string;
  hint?: string | undefined;
  path: KeyPath;
  /** Whether the fault is in the last key of `path` or, by default, in its value. */
  at?: 'key' | 'value';
  severity?: 'error' | 'warning';
}

export interface Diagnostic {
  severity: 'error' | 'warning';
  rule: Rule;
  message: string;
  hint?: string | undefined;
  file: string;
  /** Lines and columns count from 1. */
  line: number;
  column: number;
  /** How many characters of `source` are at fault. */
  length: number;
  /** The text of the line. */
  source: string;
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === 'error');
}

export function inReadingOrder(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const files = [...new Set(diagnostics.map(({ file }) => file))];
  // Drop duplicates, since a fault under a YAML anchor is found once for each alias.
  const distinct = new Map(diagnostics.map((one) => [`${one.file}:${one.line}:${one.column}:${one.message}`, one]));
  return [...distinct.values()].sort(
    (a, b) => files.indexOf(a.file) - files.indexOf(b.file) || a.line - b.line || a.column - b.column,
  );
}
