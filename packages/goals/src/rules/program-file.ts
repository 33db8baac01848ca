import { nearest } from '@open-autonomy/core';
import {
  Faults,
  type Line,
  looksLikeField,
  parseWholeNumber,
  readCommand,
  readField,
  readOutline,
  readProse,
  type Section,
  toLiteral,
} from './outline.ts';

export const PROGRAM_FILE = 'PROGRAM.md';

/** What the goal loop may do. */
export interface Program {
  /** Globs. A change must stay within `mutable` and out of `immutable`. */
  mutable: string[];
  immutable: string[];
  /** Commands that prepare a fresh checkout for the checks, such as an install. */
  setup: string[];
  /** Commands that must pass on a change, besides the goals. */
  validation: string[];
  /** The bounds of one experiment. */
  maxFiles: number;
  maxMinutes: number;
  maxCycles: number;
  /** Experiments in a row that are not kept. */
  maxFailures: number;
  /** Prose for the developer. Nothing enforces it. */
  guidance: string;
}

export const DEFAULT_PROGRAM: Program = {
  mutable: ['**'],
  immutable: [],
  setup: [],
  validation: [],
  maxFiles: 50,
  maxMinutes: 120,
  maxCycles: 10,
  maxFailures: 3,
  guidance: '',
};

type Part = 'mutable' | 'immutable' | 'setup' | 'validation' | 'experiment' | 'stop' | 'guidance';
type Limit = 'maxFiles' | 'maxMinutes' | 'maxCycles' | 'maxFailures';

const PARTS = new Map<string, Part>([
  ['objective', 'guidance'],
  ['mutable scope', 'mutable'],
  ['immutable scope', 'immutable'],
  ['experiment unit', 'experiment'],
  ['setup commands', 'setup'],
  ['validation commands', 'validation'],
  ['decision policy', 'guidance'],
  ['escalation rules', 'guidance'],
  ['stop conditions', 'stop'],
]);

const LIMITS = new Map<string, Limit>([
  ['max files', 'maxFiles'],
  ['max minutes', 'maxMinutes'],
  ['max cycles', 'maxCycles'],
  ['max failures', 'maxFailures'],
]);

const BULLET = /^\s*(?:[-*+•–]|\d+[.)])\s+(.*)$/s;

/** A path, a glob, a command in backticks, a table's row, or one word alone. */
const LOOKS_LIKE_ENTRY = /[`/*|\\]|\w\.\w|^\s*[\w.-]+\s*$/;

/** A sentence may stand beside the list. Anything that could be meant as an entry must be in it. */
function listEntries({ lines }: Section, faults: Faults): Line[] {
  const written = lines.filter(({ text }) => /[\p{L}\p{N}*`~]/u.test(text));
  const entries = written.flatMap((line) => {
    const entry = !line.fenced && BULLET.exec(line.text)?.[1]?.trim();
    return entry ? [{ ...line, text: entry }] : [];
  });
  const isNone = (text: string): boolean => /^\W*(?:none|nothing|n\/a)\W*$/i.test(text);
  for (const { text, number, fenced } of written) {
    const unlisted = fenced
      ? /^\s*(?:```|~~~)/.test(text)
      : !BULLET.test(text) && !isNone(text) && (entries.length === 0 || LOOKS_LIKE_ENTRY.test(text));
    if (unlisted)
      faults.add(
        number,
        'this line is not read. Write each entry as a list item, starting with "- ", and put notes in `<!-- -->`.',
      );
  }
  return entries;
}

function readGlobs(section: Section, faults: Faults): string[] {
  return listEntries(section, faults).flatMap(({ text, number }) => {
    const glob = toLiteral(text);
    if (glob && !/\\|^!|\ufffd/.test(glob) && (glob !== text || !/[\s,"'“‘]/.test(glob))) return [glob];
    return faults.add(number, 'write one path or glob alone, in backticks and with forward slashes.') ?? [];
  });
}

function readLimits({ lines }: Section, program: Program, seen: Set<Limit>, faults: Faults): void {
  for (const line of lines) {
    const field = readField(line);
    const limit = field && LIMITS.get(field.name);
    if (field && limit) {
      if (seen.has(limit)) faults.add(line.number, `"${field.name}" is set twice. Keep one.`);
      seen.add(limit);
      program[limit] = parseWholeNumber(field, 100_000, faults) ?? program[limit];
    } else if (field && looksLikeField(line, field, LIMITS.keys())) {
      faults.add(line.number, `"${field.name}" is not a limit. They are ${[...LIMITS.keys()].join(', ')}.`);
    }
  }
}

/** A missing file or section has the defaults. Throws a `UserError` that lists every fault with its line. */
export function parseProgram(text: string | undefined, file: string = PROGRAM_FILE): Program {
  if (text === undefined) return DEFAULT_PROGRAM;
  const faults = new Faults(file);
  const { preamble, sections } = readOutline(text, faults);
  const nameOf = (title: string): string =>
    title
      .toLowerCase()
      .replace(/[^a-z]+/g, ' ')
      .trim();
  for (const line of [...preamble, ...sections.flatMap(({ lines }) => lines)]) {
    if (line.fenced || BULLET.test(line.text) || !/^\s*[#*]/.test(line.text) || !PARTS.has(nameOf(line.text))) continue;
    faults.add(line.number, 'start this heading with "## ".');
  }

  const prose = sections.filter(({ title }) => PARTS.get(nameOf(title)) === 'guidance').flatMap(({ lines }) => lines);
  for (const { name, line } of [...preamble, ...prose].flatMap((one) => readField(one) ?? [])) {
    const part = PARTS.get(name);
    if (part && part !== 'guidance')
      faults.add(line, `this is not read. Give "${name}" a section, starting with "## ".`);
    if (nearest(name, LIMITS.keys()))
      faults.add(line, 'this limit is not read. Move it under "## Experiment unit" or "## Stop conditions".');
  }

  const program = { ...DEFAULT_PROGRAM };
  const names = new Set<string>();
  const limits = new Set<Limit>();
  const guidance: string[] = [];
  for (const section of sections) {
    const name = nameOf(section.title);
    const part = PARTS.get(name);
    if (names.has(name)) faults.add(section.firstLine, `"${section.title}" appears twice. Join the two.`);
    names.add(name);
    if (part === undefined) {
      faults.add(section.firstLine, `"${section.title}" is not a section. They are ${[...PARTS.keys()].join(', ')}.`);
    } else if (part === 'mutable' || part === 'immutable') {
      program[part] = readGlobs(section, faults);
      if (program.mutable.length === 0 && part === 'mutable') {
        faults.add(section.firstLine, 'the mutable scope lists no path. Add one, such as "- `src/**`".');
      }
    } else if (part === 'setup' || part === 'validation') {
      program[part] = listEntries(section, faults).flatMap(
        (entry) => readCommand(entry.text, entry.number, faults) ?? [],
      );
    } else {
      if (part !== 'guidance') readLimits(section, program, limits, faults);
      const prose = readProse(
        section.lines.filter((line) => !LIMITS.has(readField(line)?.name ?? '') || part === 'guidance'),
      );
      if (prose) guidance.push(`${section.title}: ${prose}`);
    }
  }
  faults.throwIfAny();
  return { ...program, guidance: guidance.join('\n\n') };
}
