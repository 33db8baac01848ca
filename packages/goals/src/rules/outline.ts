/** The shape that GOALS.md and PROGRAM.md share: `##` sections that hold `- **name:** value` lines and prose. */
import { nearest, UserError } from '@open-autonomy/core';
import { parseMarkdown, splitLines, type Token } from '@open-autonomy/gates';

const MAX_CHARS = 200_000;
const MAX_LINE_CHARS = 10_000;
const FIELD =
  /^\s*(?:(?:[-*+•–]|\d+[.)])\s+)?[*_]{0,2}([a-z][a-z _-]{0,30}?)[*_]{0,2}\s*[:：=](?:\*\*|__|[*_](?=\s))?(.*)$/is;

export interface Line {
  /** From 1. */
  number: number;
  text: string;
  /** In a fenced block, where nothing is a heading or a field. */
  fenced: boolean;
}

export interface Section {
  title: string;
  firstLine: number;
  lastLine: number;
  /** Without the heading and without comments. */
  lines: Line[];
}

export interface Field {
  /** In lower case, with spaces between its words. */
  name: string;
  value: string;
  line: number;
}

/** Collects a file's faults, so that all are reported in one run. */
export class Faults {
  readonly #file: string;
  readonly #found: { line: number; message: string }[] = [];

  constructor(file: string) {
    this.#file = file;
  }

  add(line: number, message: string): undefined {
    this.#found.push({ line, message });
  }

  throwIfAny(): void {
    const sorted = this.#found.toSorted((one, other) => one.line - other.line);
    const shown = sorted.slice(0, 50).map(({ line, message }) => `${this.#file}:${line}: error: ${message}`);
    if (shown.length > 0) throw new UserError(shown.join('\n'));
  }
}

function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

/** A block's lines, with spaces in the place of its comments. */
function withoutComments({ type, children }: Token, written: string): string {
  if (type === 'html_block') return written.replace(/<!--.*?(?:-->|$)/gs, blank);
  const comments = (children ?? []).filter((part) => part.type === 'html_inline' && part.content.startsWith('<!--'));
  const openings = new Set(comments.map(({ content }) => content.split('\n', 1)[0]));
  if (openings.size === 0) return written;
  return written.replace(/<!--.*?-->/gs, (comment) =>
    openings.has(comment.split('\n', 1)[0]) ? blank(comment) : comment,
  );
}

/** The lines before the first `##`, and the sections. */
export function readOutline(source: string, faults: Faults): { preamble: Line[]; sections: Section[] } {
  if (source.length > MAX_CHARS) faults.add(1, `the file is longer than ${MAX_CHARS} characters. Shorten it.`);
  if (source.trim() === '') faults.add(1, 'the file is empty. Restore it, or delete it.');
  if (source.includes('\0')) faults.add(1, 'the file is not UTF-8 text. Save it as UTF-8.');
  faults.throwIfAny();
  const lines = splitLines(source);
  const overlong = lines.findIndex(({ length }) => length > MAX_LINE_CHARS);
  if (overlong >= 0) faults.add(overlong + 1, `the line is longer than ${MAX_LINE_CHARS} characters. Break it up.`);
  faults.throwIfAny();

  const titles = new Map<number, { title: string; lastLine: number }>();
  const fenced = new Set<number>();
  const tokens = parseMarkdown(source);
  for (const [at, token] of tokens.entries()) {
    if (!token.map) continue;
    const [from, to] = token.map;
    const written = (): string => lines.slice(from, to).join('\n');
    if (token.type === 'heading_open' && token.tag === 'h2') {
      const words = (tokens[at + 1]?.children ?? []).filter(({ type }) => type === 'text' || type === 'code_inline');
      const title = words.map(({ content }) => content).join('');
      titles.set(from + 1, { title: title.replace(/\s+/g, ' ').trim(), lastLine: to });
    } else if (token.type === 'fence') {
      const isClosed = to - from > 1 && /^[\s>]*(?:```|~~~)[`~\s]*$/.test(lines[to - 1] ?? '');
      if (!isClosed) faults.add(from + 1, 'this code block is never closed. Close it.');
      for (let line = from + 1; line <= to; line += 1) fenced.add(line);
    } else if (token.type === 'html_block' || token.type === 'inline') {
      if (token.type === 'html_block' && /^\s*<!--/.test(token.content) && !token.content.includes('-->'))
        faults.add(from + 1, 'this comment is never closed. End it with `-->`.');
      for (const [offset, line] of withoutComments(token, written()).split('\n').entries()) lines[from + offset] = line;
    }
  }

  const preamble: Line[] = [];
  const sections: Section[] = [];
  let headingEnd = 0;
  for (const [index, content] of lines.entries()) {
    const number = index + 1;
    const heading = titles.get(number);
    if (heading) sections.push({ title: heading.title, firstLine: number, lastLine: number, lines: [] });
    headingEnd = heading?.lastLine ?? headingEnd;
    const section = sections.at(-1);
    if (section) section.lastLine = number;
    if (number > headingEnd) (section?.lines ?? preamble).push({ number, text: content, fenced: fenced.has(number) });
  }
  return { preamble, sections };
}

export function readField({ text, number, fenced }: Line): Field | undefined {
  const [, name, value = ''] = (!fenced && FIELD.exec(text)) || [];
  if (name === undefined) return undefined;
  return {
    name: name
      .toLowerCase()
      .replace(/[ _-]+/g, ' ')
      .trim(),
    value: value.trim(),
    line: number,
  };
}

/** Whether a line is meant as a field, and is no sentence with a colon: it has a bold name, a number, or nearly one of `names`. */
export function looksLikeField({ text }: Line, { name, value }: Field, names: Iterable<string>): boolean {
  const isBold = /^\s*[-*+]\s+(?:\*\*|__)[a-z _-]+(?::(?:\*\*|__)|(?:\*\*|__):)/i.test(text);
  return isBold || /^`?\d+ ?[a-z%]{0,7}`?$/i.test(value) || nearest(name, names) !== undefined;
}

/** The text of a value that is one code span, or that has no backtick. Undefined when it is anything between. */
export function toLiteral(value: string): string | undefined {
  if (!value.includes('`')) return value;
  const [block, inline] = parseMarkdown(value);
  const [only, ...rest] = (block?.type === 'paragraph_open' && inline?.children) || [];
  return only?.type === 'code_inline' && rest.length === 0 ? only.content.trim() : undefined;
}

/** Editors put these in for quotes and spaces. A shell reads them as part of a word. */
const TYPESET = /[\u00a0\u200b\u2018\u2019\u201c\u201d\ufeff\ufffd]/u;

export function readCommand(value: string, line: number, faults: Faults): string | undefined {
  const command = toLiteral(value);
  if (!command) return faults.add(line, 'write the command alone, in backticks, such as `make test`.');
  return plainCommand(command, line, faults);
}

export function plainCommand(command: string, line: number, faults: Faults): string | undefined {
  const odd = TYPESET.exec(command)?.[0];
  if (odd === undefined) return command;
  if (odd === '\ufffd') return faults.add(line, 'the command is not UTF-8 text. Save the file as UTF-8.');
  const code = `U+${odd.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
  return faults.add(line, `the command holds a typeset quote or space (${code}). Type a plain one.`);
}

export function parseWholeNumber({ name, value, line }: Field, max: number, faults: Faults): number | undefined {
  const digits = toLiteral(value) ?? '';
  const number = /^\d+$/.test(digits) ? Number(digits) : 0;
  if (number >= 1 && number <= max) return number;
  return faults.add(line, `the ${name} "${value}" is not a whole number from 1 to ${max}.`);
}

export function readProse(lines: readonly Line[]): string {
  return lines
    .map(({ text }) => text.trimEnd())
    .join('\n')
    .trim();
}
