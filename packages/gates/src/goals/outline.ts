/** The shape that GOALS.md and PROGRAM.md share: `##` sections that hold `- **name:** value` lines and prose. */
import { UserError } from '@open-autonomy/core';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { visit } from 'unist-util-visit';

const MAX_CHARS = 200_000;
const FIELD =
  /^\s*(?:(?:[-*+•–]|\d+[.)])\s+)?[*_]{0,2}([a-z][a-z _-]{0,30}?)[*_]{0,2}\s*[:：](?:\*\*|__|[*_](?=\s))?(.*)$/is;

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

export function splitLines(text: string): string[] {
  return text.replace(/^\ufeff/, '').split(/\r\n?|\n/);
}

/** The lines before the first `##`, and the sections. */
export function outlineOf(source: string, faults: Faults): { preamble: Line[]; sections: Section[] } {
  if (source.length > MAX_CHARS) faults.add(1, `the file is longer than ${MAX_CHARS} characters. Shorten it.`);
  if (source.trim() === '') faults.add(1, 'the file is empty. Restore it, or delete it.');
  if (source.includes('\0')) faults.add(1, 'the file is not UTF-8 text. Save it as UTF-8.');
  faults.throwIfAny();

  const text = splitLines(source).join('\n');
  const titles = new Map<number, { title: string; lastLine: number }>();
  const fenced = new Set<number>();
  let visible = '';
  visit(fromMarkdown(text), (node) => {
    if (!node.position) return;
    const { start, end } = node.position;
    const raw = text.slice(start.offset, end.offset);
    if (node.type === 'heading' && node.depth === 2) {
      let title = '';
      visit(node, ['text', 'inlineCode'], (part) => {
        title += 'value' in part ? part.value : '';
      });
      titles.set(start.line, { title: title.replace(/\s+/g, ' ').trim(), lastLine: end.line });
    } else if (node.type === 'code' && /^(?:```|~~~)/.test(raw)) {
      if (!/\n[\s>]*(?:```|~~~)[`~\s]*$/.test(raw))
        faults.add(start.line, 'this code block is never closed. Close it.');
      for (let line = start.line; line <= end.line; line += 1) fenced.add(line);
    } else if (node.type === 'html' && raw.trimStart().startsWith('<!--')) {
      if (!raw.includes('-->')) faults.add(start.line, 'this comment is never closed. End it with `-->`.');
      visible += text.slice(visible.length, start.offset);
      visible += raw.replace(/<!--.*?(?:-->|$)/gs, (comment) => comment.replace(/[^\n]/g, ' '));
    }
  });

  const preamble: Line[] = [];
  const sections: Section[] = [];
  let headingEnd = 0;
  for (const [index, content] of (visible + text.slice(visible.length)).split('\n').entries()) {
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

export function fieldOf({ text, number, fenced }: Line): Field | undefined {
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

/** Whether a line is set as a field, with a bullet and a bold name, rather than being a sentence with a colon. */
export function looksLikeField({ text, fenced }: Line): boolean {
  return !fenced && /^\s*[-*+]\s+(?:\*\*|__)[a-z _-]+(?::(?:\*\*|__)|(?:\*\*|__):)/i.test(text);
}

/** The text of a value that is one code span, or that has no backtick. Undefined when it is anything between. */
export function literalOf(value: string): string | undefined {
  if (!value.includes('`')) return value;
  const [paragraph] = fromMarkdown(value).children;
  const [only, ...rest] = paragraph?.type === 'paragraph' ? paragraph.children : [];
  return only?.type === 'inlineCode' && rest.length === 0 ? only.value.trim() : undefined;
}

/** Editors put these in for quotes and spaces. A shell reads them as part of a word. */
const TYPESET = /[\u00a0\u200b\u2018\u2019\u201c\u201d\ufeff\ufffd]/u;

export function commandOf(value: string, line: number, faults: Faults): string | undefined {
  const command = literalOf(value);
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

export function wholeNumberOf({ name, value, line }: Field, max: number, faults: Faults): number | undefined {
  const digits = literalOf(value) ?? '';
  const number = /^\d+$/.test(digits) ? Number(digits) : 0;
  if (number >= 1 && number <= max) return number;
  return faults.add(line, `the ${name} "${value}" is not a whole number from 1 to ${max}.`);
}

export function proseOf(lines: readonly Line[]): string {
  return lines
    .map(({ text }) => text.trimEnd())
    .join('\n')
    .trim();
}
