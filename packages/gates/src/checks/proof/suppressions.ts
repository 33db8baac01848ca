import type { FileDiff } from '../../facts.ts';

const SUPPRESSION =
  /\b(?:eslint|oxlint|tslint|stylelint)-disable[\w-]*|\b(?:biome|prettier|deno-lint)-ignore\b|@ts-(?:ignore|nocheck|expect-error)|\b(?:istanbul|[cv]8|node:coverage) (?:ignore|disable)|\b(?:type|pyright|mypy): ?ignore|\bpragma: ?no (?:cover|branch)|\b(?:noqa|nosec|nolint|NOLINT\w*|NOSONAR)\b|\b(?:pylint|rubocop): ?disable|#!?\[allow\(|@SuppressWarnings|shellcheck disable|phpcs:ignore|@phpstan-ignore/;

export interface Suppression {
  path: string;
  line: number;
  words: string;
}

/** The added lines that tell a linter, a type checker or a measure of coverage to look away. One that only moved is left out. */
export function listSuppressions(diff: readonly FileDiff[]): Suppression[] {
  return diff.flatMap(({ path, patch }) => {
    const lines = patch.slice(patch.search(/^@@/m)).split('\n');
    const removed = new Set(lines.filter((text) => text.startsWith('-')).map((text) => text.slice(1).trim()));
    let line = 0;
    return lines.flatMap((text) => {
      const start = /^@@ \S+ \+(\d+)/.exec(text)?.[1];
      line = start ? Number(start) - 1 : line + Number(/^[ +]/.test(text));
      const words = text.startsWith('+') && !removed.has(text.slice(1).trim()) && SUPPRESSION.exec(text)?.[0];
      return words ? [{ path, line, words }] : [];
    });
  });
}
