/** The credentials that a change adds. One that its files held before is not the agent's doing, and may stay or move. */

import { isUtf8 } from 'node:buffer';
import { decodeText } from '@open-autonomy/core';
import { type Credential, codeSpan, findCredentials, redact } from '@open-autonomy/gates';
import type { Git, GitConfig } from './git.ts';
import { readObjects, writeBlobs } from './objects.ts';
import { editedTree, isBlob, MODE, type TreeDifference, treeDifferences } from './trees.ts';

export interface TaintedFile extends TreeDifference {
  bytes: Buffer;
  /** The lines that hold a credential, from 1. Empty when the credential is in the file's name. */
  lines: Set<number>;
  /** Where each credential is, in words that are safe to show. */
  places: string[];
}

interface Scan {
  base: string;
  tree: string;
  secrets?: readonly string[];
  config?: GitConfig;
}

const MAX_PLACES_A_FILE = 5;

async function readContents(git: Git, ids: string[], config?: GitConfig): Promise<Buffer[]> {
  return (await readObjects(git, ids, { config })).map((blob) => blob?.content ?? Buffer.alloc(0));
}

/** Adds each credential's first and last line. `credentials` are in the order of the text, so the text is read once. */
function withLines(text: string, credentials: Credential[]): (Credential & { first: number; last: number })[] {
  const breaks = (from: number, to: number): number => text.slice(from, to).split('\n').length - 1;
  let [first, counted] = [1, 0];
  return credentials.map((credential) => {
    first += breaks(counted, credential.start);
    counted = credential.start;
    return { ...credential, first, last: first + breaks(credential.start, credential.end - 1) };
  });
}

export async function taintedFiles(git: Git, { base, tree, secrets = [], config }: Scan): Promise<TaintedFile[]> {
  const differences = await treeDifferences(git, base, tree);
  const written = differences.filter(({ mode }) => isBlob(mode));
  const contents = await readContents(
    git,
    written.map(({ id }) => id),
    config,
  );
  const suspects = written.flatMap((file, at) => {
    const bytes = contents[at] ?? Buffer.alloc(0);
    const text = decodeText(bytes);
    const found = findCredentials(text, secrets, file.path);
    const inName = file.oldMode === MODE.absent ? findCredentials(file.path, secrets) : [];
    return found.length + inName.length > 0 ? [{ file, bytes, text, found, inName }] : [];
  });
  if (suspects.length === 0) return [];
  const oldIds = differences.filter(({ oldMode }) => isBlob(oldMode)).map(({ oldId }) => oldId);
  const before = (await readContents(git, oldIds, config)).map(decodeText).join('\n');
  return suspects.flatMap(({ file, bytes, text, found, inName }): TaintedFile[] => {
    const shown = redact(file.path, secrets);
    if (inName[0])
      return [{ ...file, bytes, lines: new Set(), places: [`the name ${codeSpan(shown)} (${inName[0].kind})`] }];
    const added = withLines(
      text,
      found.filter(({ start, end }) => !before.includes(text.slice(start, end))),
    );
    const lines = new Set(
      added.flatMap(({ first, last }) => Array.from({ length: last - first + 1 }, (_, at) => first + at)),
    );
    const places = new Set(added.map(({ first, kind }) => `${codeSpan(`${shown}:${first}`)} (${kind})`));
    return added.length > 0 ? [{ ...file, bytes, lines, places: [...places].slice(0, MAX_PLACES_A_FILE) }] : [];
  });
}

/** The file less its tainted lines. Empty where nothing is left, or lines cannot be taken out of it. */
function remainder({ bytes, lines, mode }: TaintedFile): string {
  if (lines.size === 0 || mode === MODE.link || !isUtf8(bytes) || bytes.includes(0)) return '';
  return bytes
    .toString()
    .split(/(?<=\n)/)
    .filter((_, at) => !lines.has(at + 1))
    .join('');
}

/** The tree without what it adds of credentials, so that the rest of the work can be saved. */
export async function withoutCredentials(git: Git, scan: Scan): Promise<{ tree: string; places: string[] }> {
  const tainted = await taintedFiles(git, scan);
  if (tainted.length === 0) return { tree: scan.tree, places: [] };
  const remainders = tainted.map(remainder);
  const ids = await writeBlobs(git, remainders);
  const cleaned = await editedTree(
    git,
    scan.tree,
    tainted.map(({ path, mode, oldMode, oldId }, at) =>
      remainders[at]?.trim() ? { path, mode, id: ids[at] ?? '' } : { path, mode: oldMode, id: oldId },
    ),
  );
  // Taking lines out can bring others together.
  const left = await taintedFiles(git, { ...scan, tree: cleaned });
  const tree = await editedTree(
    git,
    cleaned,
    left.map(({ path, oldMode, oldId }) => ({ path, mode: oldMode, id: oldId })),
  );
  return { tree, places: tainted.flatMap(({ places }) => places) };
}
