import type { StartingPoint } from '@open-autonomy/runtime';
import { type Change, malformedChange } from './change-file.ts';
import type { Git } from './git.ts';
import { writeBlobs } from './objects.ts';
import { editedTree, isBlob, MODE } from './trees.ts';

const NO_OBJECT = '0'.repeat(40);

/** Builds an untrusted change's tree from its files, and checks that it is the tree that the agent's job saw. */
export async function treeOfChange(
  git: Git,
  change: Change,
  from: StartingPoint,
): Promise<{ tree: string; conflicted: string[] }> {
  const base = from.merge ?? from.start;
  if (change.base !== base) throw malformedChange(`it was not made on commit ${base}`);

  const blobs = change.files
    .filter(({ mode }) => isBlob(mode))
    .map((file) => ({ file, bytes: Buffer.from(file.content, 'base64') }));
  const ids = await writeBlobs(
    git,
    blobs.map(({ bytes }) => bytes),
  );
  const idOf = new Map(blobs.map(({ file }, at) => [file, ids[at]]));
  const edits = change.files.map((file) => ({
    ...file,
    id: idOf.get(file) ?? (file.mode === MODE.submodule ? file.content : NO_OBJECT),
  }));
  const tree = await editedTree(git, base, edits);
  if (tree !== change.tree) {
    throw malformedChange(
      'its files do not give the tree that it names, as when a path is not UTF-8 or git forbids it',
    );
  }
  const markers = [from.merge, from.kept].flatMap((commit) => (commit ? [`\n>>>>>>> ${commit}`] : []));
  const conflicted = blobs.filter(({ bytes }) => markers.some((marker) => bytes.includes(marker)));
  return { tree, conflicted: conflicted.map(({ file }) => file.path) };
}
