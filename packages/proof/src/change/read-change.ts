import { findFileKind } from '@open-autonomy/gates';
import type { ChangedFile, Proving } from '@open-autonomy/runtime';
import type { TestChanges } from '../weakening/compare.ts';
import { compareTests } from '../weakening/compare.ts';
import type { CodeFile } from './parts.ts';
import { readCodeFile } from './parts.ts';
import { splitLines } from './undo.ts';

export interface Change extends TestChanges {
  tests: ChangedFile[];
  code: CodeFile[];
  /** Prose with examples, which a doctest may run. */
  examples: ChangedFile[];
  manifests: ChangedFile[];
  hasOldTests: boolean;
}

/** Splits a move into a removal and an addition, so that a test which is renamed to be no test counts as removed. */
function splitMove({ path, isOpaque, before, after }: ChangedFile, oldPath: string): ChangedFile[] {
  const none = { oldStart: 0, oldCount: 0, start: 0, count: 0 };
  return [
    {
      path: oldPath,
      isOpaque,
      isAdded: false,
      isDeleted: true,
      before,
      hunks: [{ ...none, oldCount: splitLines(before).length }],
    },
    { path, isOpaque, isAdded: true, isDeleted: false, after, hunks: [{ ...none, count: splitLines(after).length }] },
  ];
}

export async function readChange({ workspace, policy, base, head }: Proving): Promise<Change> {
  await workspace.fetch({ start: base });
  const files = (await workspace.compare(base, head)).flatMap((file) =>
    file.oldPath && findFileKind(policy, file.oldPath) !== findFileKind(policy, file.path)
      ? splitMove(file, file.oldPath)
      : file,
  );
  const ofKind = (kind: ReturnType<typeof findFileKind>): ChangedFile[] =>
    files.filter(({ path }) => findFileKind(policy, path) === kind);
  const [tests, written] = [ofKind('test'), ofKind('code')];
  const code: CodeFile[] = [];
  for (const file of written) code.push(await readCodeFile(file));
  return {
    ...(await compareTests(tests, written)),
    tests,
    code,
    examples: ofKind('exempt').filter(({ before }) => before?.includes('>>> ')),
    manifests: ofKind('manifest'),
    // Without old tests there are none to run: many runners fail when they find no test, and a repository's first test
    // changes no expectation.
    hasOldTests:
      code.some(({ testHunks }) => testHunks.length > 0) ||
      (await workspace.listFiles(base)).some((path) => findFileKind(policy, path) === 'test'),
  };
}
