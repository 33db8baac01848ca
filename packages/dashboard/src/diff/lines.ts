/** A file's patch as numbered, coloured lines. */

import { diffWordsWithSpace, parsePatch } from 'diff';
import { colourLines, type Token } from './colours.ts';
import { type Context, type PatchHunk, withContext } from './context.ts';

export interface Line {
  kind: 'same' | 'removed' | 'added';
  /** The line's number in the old file and in the new, where it has one. */
  before?: number;
  after?: number;
  tokens: Token[];
  lacksNewline?: boolean;
}

/** Lines that stand side by side. Either may be absent. */
export type Pair = [before: Line | undefined, after: Line | undefined];

/** One run of unchanged lines, or the removed lines with those that replace them. */
export interface Block {
  before: Line[];
  after: Line[];
}

export interface Hunk {
  /** The unchanged lines that are left out above it. */
  skipped: number;
  blocks: Block[];
}

/** The most changed words that are marked in a line. More marks would only be noise. */
const MAX_WORD_EDITS = 20;

function textOf({ tokens }: Line): string {
  return tokens.map(({ text }) => text).join('');
}

/** Cuts the tokens where the parts end. */
function markParts(tokens: Token[], parts: { value: string; added: boolean; removed: boolean }[]): Token[] {
  const rest = tokens.toReversed();
  const marked: Token[] = [];
  for (const { value, added, removed } of parts)
    for (let left = value.length; left > 0 && rest.length > 0; ) {
      const { text, syntax } = rest.pop() as Token;
      marked.push({ text: text.slice(0, left), syntax, isChanged: added || removed });
      if (text.length > left) rest.push({ text: text.slice(left), syntax });
      left -= text.length;
    }
  return marked;
}

function markChanges(before: Line, after: Line): void {
  const [old, now] = [textOf(before), textOf(after)];
  const parts = diffWordsWithSpace(old, now, { maxEditLength: MAX_WORD_EDITS }) ?? [];
  const kept = parts.reduce((sum, { added, removed, value }) => sum + (added || removed ? 0 : value.trim().length), 0);
  if (parts.length === 0 || kept * 2 < Math.min(old.trim().length, now.trim().length)) return;
  before.tokens = markParts(
    before.tokens,
    parts.filter(({ added }) => !added),
  );
  after.tokens = markParts(
    after.tokens,
    parts.filter(({ removed }) => !removed),
  );
}

export function listPairs({ before, after }: Block): Pair[] {
  return Array.from({ length: Math.max(before.length, after.length) }, (_, at) => [before[at], after[at]]);
}

function toBlocks(path: string, hunk: PatchHunk): Block[] {
  const side = (other: string): Token[][] =>
    colourLines(
      path,
      hunk.lines.filter((line) => line[0] !== other && line[0] !== '\\').map((line) => line.slice(1)),
    );
  const [old, now] = [side('+'), side('-')];
  const blocks: Block[] = [];
  let [before, after] = [hunk.oldStart, hunk.newStart];
  let last: Line | undefined;
  for (const [sign] of hunk.lines) {
    if (sign === '\\') {
      if (last && last.kind !== 'same') last.lacksNewline = true;
      continue;
    }
    const kind = sign === '-' ? 'removed' : sign === '+' ? 'added' : 'same';
    if (!last || (kind === 'same') !== (last.kind === 'same')) blocks.push({ before: [], after: [] });
    last = {
      kind,
      tokens: (kind === 'removed' ? old[before - hunk.oldStart] : now[after - hunk.newStart]) ?? [],
      ...(kind !== 'added' && { before: before++ }),
      ...(kind !== 'removed' && { after: after++ }),
    };
    if (kind !== 'added') blocks.at(-1)?.before.push(last);
    if (kind !== 'removed') blocks.at(-1)?.after.push(last);
  }
  for (const [one, other] of blocks.flatMap(listPairs)) if (one && other && one !== other) markChanges(one, other);
  return blocks;
}

/** Spells out what takes no room beside ASCII. In other scripts and in emoji such characters have a use. */
function showInvisible(text: string): string {
  return text.replace(/(?<=^|\p{ASCII})\p{Default_Ignorable_Code_Point}+/gu, (found) =>
    [...found].map((one) => `\\u{${one.codePointAt(0)?.toString(16)}}`).join(''),
  );
}

/** The extension of `path` chooses the colours. */
export function readHunks(path: string, patch: string, context?: Context): Hunk[] {
  const start = patch.search(/^@@ /m);
  const body = start < 0 ? '' : patch.slice(start);
  // A carriage return is shown only where it is not how every line ends.
  const isMixed = /(?:^|\n)[ +-][^\n]*(?<!\r)\n(?!\\)/.test(body);
  const shown = showInvisible((isMixed ? body : body.replaceAll('\r\n', '\n')).replaceAll('\r', '\\r'));
  const hunks = parsePatch(shown).flatMap((file) => file.hunks);
  let next = 1;
  return (context ? withContext(hunks, { ...context, text: showInvisible(context.text) }) : hunks).map((hunk) => {
    const skipped = Math.max(0, hunk.newStart - next);
    next = hunk.newStart + hunk.newLines;
    return { skipped, blocks: toBlocks(path, hunk) };
  });
}
