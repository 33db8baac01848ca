/** A file's text with some of its hunks taken back. */

import type { ChangedFile, Hunk } from '@open-autonomy/runtime';
import type { Source } from '../syntax/source.ts';

export function splitLines(text: string | undefined): string[] {
  return text?.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function rewrite(file: ChangedFile, hunks: readonly Hunk[], write: (old: string, now: string) => string): string {
  const [before, after] = [splitLines(file.before), splitLines(file.after)];
  for (const { oldStart, oldCount, start, count } of hunks.toReversed())
    after.splice(
      start,
      count,
      write(before.slice(oldStart, oldStart + oldCount).join(''), after.slice(start, start + count).join('')),
    );
  return after.join('');
}

export function undo(file: ChangedFile, hunks: readonly Hunk[]): string {
  return rewrite(file, hunks, (old) => old);
}

export function asComment(text: string, { language }: Source): string {
  // The dot keeps a backslash at the end from joining the next line to the comment.
  return splitLines(text)
    .map((line) => `${language.comment} ${line.trimEnd()} .\n`)
    .join('');
}

/**
 * One side of each hunk as code, and the other as a comment. A test that only looks for words in the source cannot tell
 * this from the other side. Where a comment would be part of a string, or there is no parser, the code stands alone.
 */
export function withOtherSideAsComment(
  file: ChangedFile,
  hunks: readonly Hunk[],
  runs: 'old' | 'new',
  source: Source | undefined,
): string {
  const plain = runs === 'old' ? undo(file, hunks) : (file.after ?? '');
  if (!source) return plain;
  const both = rewrite(file, hunks, (old, now) =>
    runs === 'old' ? asComment(now, source) + old : asComment(old, source) + now,
  );
  const isFirstLineKept =
    (!plain.startsWith('#!') && !plain.startsWith('\ufeff')) || both.startsWith(plain.slice(0, 2));
  return isFirstLineKept && source.with(both).code() === source.with(plain).code() ? both : plain;
}
