/** How two commits differ, file by file, with the texts on both sides. */

import { isUtf8 } from 'node:buffer';
import type { ChangedFile, Hunk } from '@open-autonomy/runtime';
import type { Git } from './git.ts';
import { readObjects } from './objects.ts';
import { isBlob, MODE } from './trees.ts';

const MAX_TEXT_BYTES = 2 ** 20;
/**
 * The most files whose texts are compared; the rest count as opaque. Each costs a process, and no larger change merges
 * unattended.
 */
const MAX_TEXTS = 500;
const ENTRY = /:(\d+) (\d+) (\w+) (\w+) (?:R\d+\0([^\0]+)|\w)\0([^\0]+)\0/g;

const countLines = (text = ''): number => text.match(/[^\n]*\n|[^\n]+/g)?.length ?? 0;

/** Reads the hunks from git's own diff, since a review comment must stand on a line of the diff that the host shows. */
async function readHunks(git: Git, oldId: string, id: string): Promise<Hunk[]> {
  const { text } = await git([
    'diff',
    '--text',
    '--no-ext-diff',
    '--no-textconv',
    '--no-color',
    '-U0',
    '--inter-hunk-context=0',
    oldId,
    id,
  ]);
  return [...text.matchAll(/(?<=\n)@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/g)].map(
    ([, from, oldCount = 1, to, count = 1]) => ({
      oldStart: Number(from) - Math.min(1, Number(oldCount)),
      oldCount: Number(oldCount),
      start: Number(to) - Math.min(1, Number(count)),
      count: Number(count),
    }),
  );
}

export async function compareCommits(git: Git, base: string, head: string): Promise<ChangedFile[]> {
  const { text } = await git(['diff-tree', '-r', '-z', '--find-renames', '--ignore-submodules=none', base, head]);
  const entries = [...text.matchAll(ENTRY)].map(
    ([, oldMode = '', mode = '', oldId = '', id = '', oldPath, path = '']) => ({
      oldMode,
      mode,
      oldId,
      id,
      oldPath,
      path,
    }),
  );
  const isFile = (mode: string): boolean => isBlob(mode) && mode !== MODE.link;
  const ids = entries
    .slice(0, MAX_TEXTS)
    .flatMap(({ oldMode, mode, oldId, id }) => [isFile(oldMode) ? oldId : [], isFile(mode) ? id : []].flat());
  const texts = new Map(
    (await readObjects(git, ids)).flatMap((blob) =>
      blob && blob.content.length <= MAX_TEXT_BYTES && isUtf8(blob.content) && !blob.content.includes(0)
        ? [[blob.id, String(blob.content)] as const]
        : [],
    ),
  );
  const files: ChangedFile[] = [];
  for (const { oldMode, mode, oldId, id, oldPath, path } of entries) {
    const [isAdded, isDeleted] = [oldMode === MODE.absent, mode === MODE.absent];
    const [before, after] = [texts.get(oldId), texts.get(id)];
    const isOpaque =
      (!isAdded && before === undefined) || (!isDeleted && after === undefined) || (oldId === id && !oldPath);
    const whole = { oldStart: 0, oldCount: countLines(before), start: 0, count: countLines(after) };
    const hunks =
      oldId === id && oldPath ? [] : isOpaque || isAdded || isDeleted ? [whole] : await readHunks(git, oldId, id);
    files.push({ path, oldPath, isAdded, isDeleted, isOpaque, hunks, ...(!isOpaque && { before, after }) });
  }
  return files;
}
