/** A change as text, file by file, with what cannot be shown as text marked as such. */

import { CONTROL_CHARACTERS, decodeText } from '@open-autonomy/core';
import type { FileDiff } from '@open-autonomy/gates';
import type { Git, GitConfig, GitOutput } from './git.ts';
import { readObjects, writeBlobs } from './objects.ts';
import { isBlob, splitListings } from './trees.ts';

/** The largest file and the largest patch that are shown as text. Each is far more than a reviewer is shown. */
const MAX_FILE_BYTES = 2 * 2 ** 20;
const MAX_PATCH_BYTES = 5 * 2 ** 20;
/** The most files that we decode where git calls them binary. Each costs a few processes. */
const MAX_DECODED_FILES = 100;

const COMMITS_A_BATCH = 50;

interface Step {
  sha: string;
  parent: string;
}

const RAW_ENTRY = /:(\d+) (\d+) (\w+) (\w+) (?:R\d+\0[^\0]+|(\w))\0([^\0]+)\0/g;
const PLAIN = ['--no-ext-diff', '--no-textconv', '--no-color'];

/**
 * Decodes a file, or gives undefined if it is no text. A stray NUL or UTF-16 makes git call a file binary, yet it may
 * still run as code.
 */
function asText(bytes: Buffer): string | undefined {
  const text = decodeText(bytes);
  const controls = text.match(CONTROL_CHARACTERS)?.length ?? 0;
  return text.includes('\ufffd') || controls > 1 + text.length / 20 ? undefined : text;
}

/** The hunks between two blobs that git would not compare, or why there are none. No id means no file. */
async function decodedHunks(
  git: Git,
  config: GitConfig,
  ids: (string | undefined)[],
): Promise<Pick<FileDiff, 'patch' | 'unreadable'>> {
  const present = ids.filter((id) => id !== undefined);
  const sizes = await git(['cat-file', '--batch-check=%(objectsize)'], { config, input: `${present.join('\n')}\n` });
  if (sizes.text.split('\n').some((size) => Number(size) > MAX_FILE_BYTES))
    return { patch: '', unreadable: 'too large' };
  const blobs = await readObjects(git, present, { config });
  const [before = '', after] = ids.map((id) =>
    asText(blobs.find((blob) => blob?.id === id)?.content ?? Buffer.alloc(0)),
  );
  if (after === undefined) return { patch: '', unreadable: 'binary' };
  const { text } = await git(['diff', '--text', ...PLAIN, ...(await writeBlobs(git, [before, after]))]);
  return { patch: `It is stored as UTF-16 or holds a NUL. As text:\n${text.slice(text.indexOf('\n@@') + 1)}` };
}

function changedLines(patch: string): number {
  const headings = patch.match(/\n--- [^\n]*\n\+\+\+ [^\n]*(?=\n@@)/g)?.length ?? 0;
  let count = 0;
  for (const changed = /\n[+-]/g; changed.test(patch); ) count += 1;
  return count - 2 * headings;
}

export async function fileDiffs(git: Git, config: GitConfig, from: string, head: string): Promise<FileDiff[]> {
  const args = ['diff-tree', '-r', '--find-renames', '--ignore-submodules=none', from, head];
  const listing = await git([...args, '-z'], { config });
  const { text, truncated } = await git([...args, '--patch', ...PLAIN], {
    config: { ...config, 'core.bigFileThreshold': String(MAX_FILE_BYTES) },
    maxBytes: MAX_PATCH_BYTES,
  });
  return splitPatch(git, config, listing.text, { text, truncated });
}

/** The file diffs of each of many commits, against its first parent. Few patches are in memory together. */
export async function* commitDiffs(git: Git, commits: readonly Step[]): AsyncGenerator<FileDiff[], undefined> {
  for (let at = 0; at < commits.length; at += COMMITS_A_BATCH)
    yield* batchDiffs(git, commits.slice(at, at + COMMITS_A_BATCH));
}

/** Diffs a batch of commits with two processes, or one by one if their patches are too large together. */
async function* batchDiffs(git: Git, commits: readonly Step[]): AsyncGenerator<FileDiff[]> {
  const args = ['diff-tree', '--stdin', '--always', '-r', '--find-renames', '--ignore-submodules=none'];
  const input = commits.map(({ sha, parent }) => `${sha} ${parent}\n`).join('');
  const patches = await git([...args, '--patch', ...PLAIN], {
    input,
    config: { 'core.bigFileThreshold': String(MAX_FILE_BYTES) },
    maxBytes: MAX_PATCH_BYTES,
  });
  if (patches.truncated) {
    for (const { sha, parent } of commits) yield await fileDiffs(git, {}, parent, sha);
    return;
  }
  const listings = splitListings((await git([...args, '-z'], { input })).text, commits);
  for (const [at, text] of patches.text
    .split(/(?<=^|\n)[0-9a-f]{40}\n/)
    .slice(1)
    .entries())
    yield await splitPatch(git, {}, listings[at] ?? '', { text, truncated: false });
}

async function splitPatch(
  git: Git,
  config: GitConfig,
  listing: string,
  { text, truncated }: Pick<GitOutput, 'text' | 'truncated'>,
): Promise<FileDiff[]> {
  const sections = text.split(/(?<=\n)(?=diff --git )/).slice(0, truncated ? -1 : undefined);
  const files: FileDiff[] = [];
  let [next, decoded] = [0, 0];
  for (const [, oldMode = '', mode = '', oldId, id, status, path = ''] of listing.matchAll(RAW_ENTRY)) {
    // A change of type, as from a file to a link, is shown as a deletion and an addition.
    const end = next + (status === 'T' ? 2 : 1);
    let patch = sections.slice(next, end).join('');
    let unreadable: FileDiff['unreadable'] = end > sections.length ? 'too large' : undefined;
    next = end;
    if (isBlob(mode) && /\nBinary files [^\n]* differ\n$/.test(patch)) {
      decoded += 1;
      const shown =
        decoded <= MAX_DECODED_FILES
          ? await decodedHunks(git, config, [isBlob(oldMode) ? oldId : undefined, id])
          : undefined;
      patch += shown?.patch ?? '';
      unreadable = shown ? shown.unreadable : 'binary';
    } else if (/\n\+oid sha256:[0-9a-f]{64}\n/.test(patch)) unreadable = 'stored in Git LFS';
    files.push({ path, lines: changedLines(patch), patch, ...(unreadable && { unreadable }) });
  }
  return files;
}
