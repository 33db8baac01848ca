import type { WholeLog } from '@open-autonomy/runtime';
import type { Git } from './git.ts';
import { readObjects } from './objects.ts';
import { treeFiles } from './trees.ts';

/** The log at one head, in a repository that holds all its files. */

const FILES_A_BATCH = 1000;

export async function wholeLog(git: Git, head: string): Promise<WholeLog> {
  const ids = new Map((await treeFiles(git, head)).map(({ path, id }) => [path, id]));
  const readBatch = async (paths: readonly string[], from: number): Promise<Map<string, string>> => {
    const batch = paths.slice(from, from + FILES_A_BATCH);
    const objects = await readObjects(
      git,
      batch.map((path) => ids.get(path) ?? ''),
    );
    return new Map(batch.map((path, at) => [path, String(objects[at]?.content)]));
  };
  return {
    paths: [...ids.keys()],
    async *read(paths) {
      let next = readBatch(paths, 0);
      for (let at = 0; at < paths.length; at += FILES_A_BATCH) {
        const files = await next;
        // Start reading the next batch while this one is used. A failure shows when that batch is awaited.
        next = readBatch(paths, at + FILES_A_BATCH);
        next.catch(() => {});
        yield files;
      }
    },
    async find(texts) {
      const { text } = await git(['grep', '--no-color', '-lzFi', ...texts.flatMap((one) => ['-e', one]), head], {
        allow: [1],
      });
      return text
        .split('\0')
        .filter(Boolean)
        .map((name) => name.slice(head.length + 1));
    },
  };
}
