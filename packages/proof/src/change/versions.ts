import type { ChangedFile, FileVersions } from '@open-autonomy/runtime';
import type { Change } from './read-change.ts';
import { undo, withOtherSideAsComment } from './undo.ts';

export function asIn(commit: string, files: readonly ChangedFile[]): FileVersions {
  return new Map(
    files.flatMap(({ path, oldPath = path }) => [path, oldPath].map((one) => [one, { asIn: commit }] as const)),
  );
}

export function withOldTests({ tests, examples, code }: Change, base: string): FileVersions {
  const inner = code.filter(({ testHunks, isAdded }) => testHunks.length > 0 && !isAdded);
  return new Map([
    ...asIn(base, [...tests, ...examples]),
    ...inner.map((file) => [file.path, undo(file, file.testHunks)] as const),
  ]);
}

/** The files' versions with the old code back. With `disguised`, the new lines stay as comments. */
export function withOldCode({ code }: Change, base: string, disguised: boolean): FileVersions {
  const versions = code.map((file) => {
    const isEdited = !file.isOpaque && !file.isDeleted && !file.oldPath && (disguised ? !!file.source : !file.isAdded);
    if (!isEdited) return asIn(base, [file]);
    return new Map([
      [
        file.path,
        disguised
          ? withOtherSideAsComment(file, file.codeHunks, 'old', file.source)
          : undo(
              file,
              file.hunks.filter((hunk) => !file.testHunks.includes(hunk)),
            ),
      ],
    ]);
  });
  return new Map(versions.flatMap((one) => [...one]));
}

export function withOldCodeAsComments({ code }: Change): FileVersions {
  const edited = code.filter(
    ({ source, isDeleted, codeHunks }) => source && !isDeleted && codeHunks.some(({ oldCount }) => oldCount > 0),
  );
  return new Map(edited.map((file) => [file.path, withOtherSideAsComment(file, file.codeHunks, 'new', file.source)]));
}
