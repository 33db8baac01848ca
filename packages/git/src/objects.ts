import type { Commit } from '@open-autonomy/gates';
import type { Git, GitConfig, GitOptions } from './git.ts';

export interface GitObject {
  id: string;
  type: string;
  content: Buffer;
}

export interface TreeEntry {
  name: string;
  id: string;
  isFolder: boolean;
}

const ID_BYTES = 20;

/** Reads any number of objects with one process. One that is not here is undefined. */
export async function readObjects(git: Git, names: string[], options?: GitOptions): Promise<(GitObject | undefined)[]> {
  if (names.length === 0) return [];
  const { bytes } = await git(['cat-file', '--batch', '--buffer'], { ...options, input: `${names.join('\n')}\n` });
  let at = 0;
  return names.map(() => {
    const lineEnd = bytes.indexOf('\n', at);
    const [, id, type, size] = /^(\w+) (\w+) (\d+)$/.exec(bytes.toString('utf8', at, lineEnd)) ?? [];
    at = lineEnd + 1;
    if (!id || !type) return undefined;
    const content = bytes.subarray(at, at + Number(size));
    at += content.length + 1;
    return { id, type, content };
  });
}

export function treeEntries(tree: Buffer): TreeEntry[] {
  const entries: TreeEntry[] = [];
  for (let at = 0; at < tree.length; ) {
    const modeEnd = tree.indexOf(' ', at);
    const nameEnd = tree.indexOf(0, modeEnd);
    entries.push({
      isFolder: tree.toString('latin1', at, modeEnd) === '40000',
      name: tree.toString('utf8', modeEnd + 1, nameEnd),
      id: tree.toString('hex', nameEnd + 1, nameEnd + 1 + ID_BYTES),
    });
    at = nameEnd + 1 + ID_BYTES;
  }
  return entries;
}

/** A `data` command of git fast-import. */
export function importData(content: string | Buffer): Buffer {
  return Buffer.concat([Buffer.from(`data ${Buffer.byteLength(content)}\n`), Buffer.from(content), Buffer.from('\n')]);
}

/** Runs git fast-import, and gives the ids that its `get-mark` commands asked for. */
export async function fastImport(git: Git, commands: (string | Buffer)[], isCache = true): Promise<string[]> {
  const input = Buffer.concat(commands.map((command) => Buffer.from(command)));
  // In a cache, keep the import as a pack, which saves the process that would unpack it. Many packs would slow a user's
  // clone.
  const config: GitConfig = isCache ? { 'fastimport.unpackLimit': '0' } : {};
  const { text } = await git(['fast-import', '--quiet'], { input, config });
  return text.split('\n').filter(Boolean);
}

/** Stores the contents as blobs, and gives their ids. */
export async function writeBlobs(git: Git, contents: (string | Buffer)[]): Promise<string[]> {
  const commands = contents.flatMap((content, at) => [
    `blob\nmark :${at + 1}\n`,
    importData(content),
    `get-mark :${at + 1}\n`,
  ]);
  return commands.length > 0 ? fastImport(git, commands) : [];
}

export async function listCommits(git: Git, range: string[]): Promise<Commit[]> {
  const { text } = await git([
    'rev-list',
    '--no-commit-header',
    '--format=%H%n%T%n%P%n%an%n%ae%n%B%x00',
    ...range,
    '--',
  ]);
  return text
    .split('\0\n')
    .filter(Boolean)
    .map((entry) => {
      const [sha = '', tree = '', parents = '', name = '', email = '', ...message] = entry.split('\n');
      return {
        sha,
        tree,
        parents: parents.split(' ').filter(Boolean),
        author: { name, email },
        message: message.join('\n').trimEnd(),
      };
    });
}
