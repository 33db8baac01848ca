/** Cuts a file's change into the parts that the tests must notice. */

import type { SyntaxNode } from '@lezer/common';
import type { ChangedFile, Hunk } from '@open-autonomy/runtime';
import { NODES } from '../syntax/languages.ts';
import { enclosing, findName, Source } from '../syntax/source.ts';
import { listBranches } from './branches.ts';
import { listMutants, listMutantsAround, type Mutant } from './mutants.ts';
import { splitLines, undo } from './undo.ts';

export interface CodeFile extends ChangedFile {
  /** The parsed new text. Undefined without a parser. */
  source: Source | undefined;
  /** The hunks that change what runs, and those that change only tests or examples inside the file. */
  codeHunks: Hunk[];
  testHunks: Hunk[];
}

/** A hunk, or one of the functions in a hunk that has several, or a new branch in either. */
export interface Part {
  file: CodeFile;
  /** Its lines in the new text, from 1. */
  start: number;
  end: number;
  /** Undefined for a piece of a hunk, which cannot be undone alone. */
  hunk: Hunk | undefined;
  mutants: Mutant[];
  onlyDeletes: boolean;
  /** The part defines a name that the old code lacks, so no test of it could run there. */
  isNewName: boolean;
  /**
   * The part only gives things names or values. If the rest cannot do without it, the tests of the rest vouch for it.
   */
  onlyDeclares: boolean;
  /** A new branch inside another part. It is reported only if no test notices it. */
  isBranch?: boolean;
}

/**
 * The most hunks of a file that are compared as syntax trees, since each costs a whole tree. Later hunks are compared
 * as text.
 */
const MOST_HUNKS_READ = 100;
const EXAMPLE = /^\s*(?:>>>|\/\/[/!] ?```)/m;

export async function readCodeFile(file: ChangedFile): Promise<CodeFile> {
  const source = file.isOpaque ? undefined : await Source.open(file.path, file.after ?? '');
  const [codeHunks, testHunks]: [Hunk[], Hunk[]] = [[], []];
  const [code, all] = [source?.code(), source?.words().join(' ')];
  const hasExamples = EXAMPLE.test(`${file.before}\n${file.after}`);
  const withoutBlankLines = (text: string | undefined): string => text?.replace(/\r$|^\s*\n/gm, '') ?? '';
  for (const [at, hunk] of file.hunks.entries()) {
    const text = undo(file, [hunk]);
    const undone = at < MOST_HUNKS_READ ? source?.with(text) : undefined;
    if (undone ? undone.code() !== code : file.isOpaque || withoutBlankLines(text) !== withoutBlankLines(file.after))
      codeHunks.push(hunk);
    else if (undone && (hasExamples || undone.words().join(' ') !== all)) testHunks.push(hunk);
  }
  // Compare the whole file too, since a formatter's hunks can depend on each other.
  const isReformatted = source && source.with(file.before ?? '').code() === code;
  return { ...file, source, codeHunks: isReformatted ? [] : codeHunks, testHunks };
}

/** The named function that a node is in. */
function findOwner(node: SyntaxNode): SyntaxNode | undefined {
  const owner = NODES.function.test(node.parent?.name ?? '')
    ? (node.parent ?? undefined)
    : enclosing(node, NODES.function);
  return owner && !findName(owner) ? findOwner(owner) : owner;
}

function isNew({ before = '', source }: CodeFile, node: SyntaxNode): boolean {
  const holders = [
    findOwner(node),
    enclosing(node, NODES.class),
    enclosing(node, /^(?:VariableDeclaration|AssignStatement)$/),
  ];
  const names = holders.flatMap(
    (holder, at) =>
      (holder && (at < 2 || !findOwner(node)) && source?.text(findName(holder)).match(/[\w$]+/)?.[0]) || [],
  );
  const known = new Set(before.match(/[\w$]+/g));
  return known.size === 0 || names.some((name) => !known.has(name));
}

/** Whether a hunk adds nothing new, as when it takes a name out of an import or sorts imports. */
function addsNothing(file: CodeFile, hunk: Hunk, source: Source): boolean {
  const [from, to] = [source.offsetOf(hunk.start), source.offsetOf(hunk.start + hunk.count)];
  const old = new Set(file.before?.match(/[\w$]+/g));
  let adds = false;
  source.tree.iterate({
    from,
    to,
    enter({ node }) {
      if (source.isInert(node) || node.to <= from || node.from >= to) return false;
      const isImport = NODES.import.test(node.name);
      if (isImport)
        adds ||= !source
          .text(node)
          .match(/[\w$]+/g)
          ?.every((word) => old.has(word));
      else adds ||= !node.firstChild && node.from < node.to;
      return !isImport;
    },
  });
  return !adds;
}

function cutHunk(file: CodeFile, hunk: Hunk): Part[] {
  const { source } = file;
  const last = Math.max(1, splitLines(file.after).length);
  const whole = {
    file,
    hunk,
    start: Math.min(hunk.start + 1, last),
    end: Math.min(hunk.start + Math.max(1, hunk.count), last),
  };
  const onlyDeletes = file.isOpaque
    ? file.isDeleted
    : hunk.count === 0 || (!!source && addsNothing(file, hunk, source));
  if (!source || onlyDeletes) return [{ ...whole, mutants: [], onlyDeletes, isNewName: false, onlyDeclares: !!source }];

  const [from, to] = [source.offsetOf(hunk.start), source.offsetOf(hunk.start + hunk.count)];
  const own = listMutants(source, from, to);
  const byOwner = new Map<number | undefined, Mutant[]>();
  for (const mutant of own) {
    const key = findOwner(mutant.node)?.from;
    byOwner.set(key, [...(byOwner.get(key) ?? []), mutant]);
  }
  const describe = (mutants: Mutant[]): Pick<Part, 'mutants' | 'onlyDeletes' | 'isNewName' | 'onlyDeclares'> => ({
    onlyDeclares: own.every(({ isValue, node }) => isValue && !/Binary/.test(node.parent?.name ?? '')),
    mutants,
    onlyDeletes: false,
    isNewName: mutants.length > 0 && mutants.every(({ node }) => isNew(file, node)),
  });
  const toPiece = (mutants: Mutant[], nodes: Pick<SyntaxNode, 'from' | 'to'>[]): Part => ({
    file,
    hunk: undefined,
    start: Math.max(whole.start, source.lineOf(Math.min(...nodes.map((node) => node.from))) + 1),
    end: Math.min(whole.end, source.lineOf(Math.max(...nodes.map((node) => node.to)) - 1) + 1),
    ...describe(mutants),
  });
  const parts =
    byOwner.size <= 1
      ? [{ ...whole, ...describe(own.length > 0 ? own : listMutantsAround(source, from, to)) }]
      : [...byOwner.values()].map((mutants) =>
          toPiece(
            mutants,
            mutants.map(({ node }) => findOwner(node) ?? node),
          ),
        );
  // Make each new branch a part of its own, or one that no test takes could hide beside a line that the tests do need.
  const branches = listBranches(source, from, to)
    .filter(({ mutants, hasTrap }) => hasTrap || mutants.length < own.length)
    .map((branch): Part => {
      const piece = toPiece(branch.mutants, [branch]);
      return { ...piece, isBranch: true, onlyDeclares: false, isNewName: piece.isNewName && !branch.hasTrap };
    });
  return [...parts, ...branches];
}

export function listParts(file: CodeFile): Part[] {
  return file.codeHunks.flatMap((hunk) => cutHunk(file, hunk).sort((one, other) => one.start - other.start));
}
