/** A change as the template `diff` shows it. */

import type { Rendered } from '@open-autonomy/core';
import { type FileDiff, isLockfile } from '@open-autonomy/gates';
import { render } from '../render.ts';
import type { Tone } from '../tone.ts';
import { type Hunk, type Line, listPairs, readHunks } from './lines.ts';
import type { LineNote } from './notes.ts';

export interface DiffView {
  /** Sets its files' anchors apart from those of another diff on the page. */
  id: string;
  notes: LineNote[];
  isSplit?: boolean;
  takesComments?: boolean;
  /** The most lines of diff on the page. A file that does not fit is only named. */
  maxLines: number;
  /** Files as they are after the change. Their unchanged lines are shown around the notes, or all if `isWhole`. */
  texts?: Map<string, string>;
  isWhole?: boolean;
  /** Where a file can be seen alone, and where a picture is. A page that is a file has neither. */
  linkFile?(path: string): string;
  linkPicture?(side: 'before' | 'after', path: string): string;
}

/** The most lines that a folded file may have on the page, since hidden lines cost as much to render as any. */
const MAX_FOLDED_LINES = 300;
/** Files past this many rows are coloured only on their own page, because colours take most of a page's time. */
const MAX_COLOURED_ROWS = 4000;
const MAX_CHARS_A_LINE = 200;
const LINES_AROUND_A_NOTE = 3;
const PICTURE = /\.(?:png|jpe?g|gif|webp|avif|ico|svg)$/i;
const WORST_FIRST: Tone[] = ['bad', 'wait', 'info', 'good'];

interface Row {
  /** The row's lines: one in the unified view, and two in the split one. */
  lines?: (Line | undefined)[];
  skipped?: number;
  tone?: Tone | undefined;
  notes: LineNote[];
}

function toRows(hunks: Hunk[], isSplit: boolean): Row[] {
  return hunks.flatMap(({ skipped, blocks }): Row[] => [
    ...(skipped > 0 ? [{ skipped, notes: [] }] : []),
    ...blocks
      .flatMap((block): (Line | undefined)[][] =>
        isSplit ? listPairs(block) : [...new Set([...block.before, ...block.after])].map((one) => [one]),
      )
      .map((lines) => ({ lines, notes: [] })),
  ]);
}

/** Finds the last row of a deletion. A deletion has no line in the new file, so the evidence names a neighbour. */
function findDeletion(rows: Row[], neighbour: number): Row | undefined {
  const isRemoved = (at: number): boolean => rows[at]?.lines?.[0]?.kind === 'removed';
  let last = isRemoved(neighbour - 1) ? neighbour - 1 : neighbour;
  while (isRemoved(last + 1)) last++;
  return rows[last];
}

/** Puts each note under the last of its lines, and gives those whose lines are not shown. */
function placeNotes(rows: Row[], notes: LineNote[]): LineNote[] {
  const numberOf = (row: Row): number => row.lines?.at(-1)?.after ?? -1;
  return notes.filter((note) => {
    const [first, ...others] = rows.filter((row) => numberOf(row) >= note.start && numberOf(row) <= note.end);
    if (!first) return true;
    const added = [first, ...others].filter((row) => row.lines?.at(-1)?.kind === 'added');
    for (const row of added) row.tone ??= note.tone;
    const under = added.at(-1) ?? (note.isFinding ? first : findDeletion(rows, rows.indexOf(first)));
    if (!under?.notes.some(({ title, text }) => title === note.title && text === note.text)) under?.notes.push(note);
    return false;
  });
}

/** A line with its numbers. In the unified view it has two, and the inner one takes comments. */
function toCells({ lines = [] }: Row, { isSplit, takesComments }: DiffView): object[] {
  return lines.map((line, side) => {
    const shown = isSplit && side === 0 ? line?.before : line?.after;
    const isButton = takesComments && line && !(isSplit && side === 0 && line.kind === 'same');
    const outer = !isSplit && { number: line?.before };
    return { ...line, kind: line?.kind ?? 'absent', shown, outer, isButton, number: line?.after ?? line?.before };
  });
}

function describeHeading(patch: string): { status: string; from: string | undefined; mode: string | undefined } {
  const heading = patch.split(/^@@ /m, 1)[0] ?? '';
  const from = /^rename from "?(.*?)"?$/m.exec(heading)?.[1];
  const [, oldMode, mode] =
    /^old mode (\d+)\nnew mode (\d+)/m.exec(heading) ?? /^(?:new file) mode ()(1[26]0000|100755)/m.exec(heading) ?? [];
  const kinds: Record<string, string> = {
    100755: 'executable',
    100644: 'not executable',
    120000: 'link',
    160000: 'submodule',
  };
  const isReplaced = /^deleted file/m.test(heading) && /^new file mode/m.test(patch);
  const status = from
    ? 'renamed'
    : /^new file/m.test(heading)
      ? 'added'
      : /^deleted file/m.test(heading) && !isReplaced
        ? 'deleted'
        : '';
  return {
    status,
    from,
    mode: isReplaced ? 'changes its type' : mode && `${oldMode ? 'now ' : ''}${kinds[mode] ?? mode}`,
  };
}

function countLines(patch: string, sign: '+' | '-'): number {
  return patch.slice(patch.search(/^@@ /m)).split(`\n${sign}`).length - 1;
}

export function renderDiff(diff: readonly FileDiff[], view: DiffView): Rendered {
  const { id, isSplit = false, linkFile, linkPicture } = view;
  let [left, rowCount] = [view.maxLines, 0];
  const files = diff.map(({ path, patch, lines, unreadable }, at) => {
    const heading = describeHeading(patch);
    const isFolded = isLockfile(path) && diff.length > 1;
    const size = Math.max(lines, patch.length / MAX_CHARS_A_LINE);
    const fits = size <= (isFolded ? Math.min(left, MAX_FOLDED_LINES) : left);
    if (fits) left -= size;
    const notes = view.notes.filter((note) => note.path === path);
    const text = unreadable ? undefined : view.texts?.get(path);
    const isWanted = (line: number): boolean =>
      (!!view.isWhole && line <= view.maxLines) ||
      notes.some(({ start, isFinding }) => isFinding && start > 0 && Math.abs(line - start) <= LINES_AROUND_A_NOTE);
    const context = text === undefined ? undefined : { text, isWanted };
    const rows = fits ? toRows(readHunks(rowCount < MAX_COLOURED_ROWS ? path : '', patch, context), isSplit) : [];
    rowCount += rows.length;
    const unplaced = placeNotes(rows, notes);
    const pictures = linkPicture &&
      PICTURE.test(path) && {
        before: heading.status !== 'added' && linkPicture('before', heading.from ?? path),
        after: heading.status !== 'deleted' && linkPicture('after', path),
      };
    return {
      ...heading,
      path,
      rows: rows.map((row) => ({ ...row, cells: toCells(row, view) })),
      isFolded,
      pictures,
      anchor: `${id}-${at}`,
      whole: !view.isWhole && rows.length > 0 && !['added', 'deleted'].includes(heading.status) && linkFile?.(path),
      hasLines: lines > 0,
      added: countLines(patch, '+'),
      removed: countLines(patch, '-'),
      unplaced,
      worst: WORST_FIRST.flatMap((tone) => notes.find((note) => note.tone === tone) ?? [])[0],
      unreadable: pictures && unreadable === 'binary' ? undefined : unreadable,
      leftOut: !fits && { link: !view.isWhole && linkFile?.(path) },
    };
  });
  return render('diff', { files, isSplit, hasList: files.length > 1 });
}
