import { isAbsolute } from 'node:path';
import { HostError, INDEX_FILE, RECORDS_FOLDER } from '@open-autonomy/runtime';
import type { Git } from './git.ts';
import { readObjects, type TreeEntry, treeEntries } from './objects.ts';
import { fetchFrom, type GitRemote, partialConfig } from './remote.ts';
import { readInPlace } from './standing-reader.ts';

/** What a missing folder brings with it: everything under it, or only the folders. */
const FILTERS = { files: 'blob:limit=1g', listings: 'blob:none' };
type Bring = keyof typeof FILTERS;

/**
 * The paths that are read with the tip. Every job goes on to read them, and this way they cost no process of their own.
 */
const ALWAYS_READ = [INDEX_FILE, RECORDS_FOLDER];

function findRoot(commit: string): string {
  return `${commit}^{tree}`;
}

/** Reads parts of a large tree. Each level of folders costs one process, and at most one fetch. */
export interface LogObjects {
  /** The branch's tip with the top two levels of its tree, which hold the root's files and the list of threads. */
  fetchTip(branch: string): Promise<string | undefined>;
  rootFile(commit: string, name: string): Promise<string | undefined>;
  /** The ids of those folders that exist. Every folder on the way to them is here afterwards. */
  locate(commit: string, folders: string[], bring: Bring): Promise<{ path: string; id: string }[]>;
  filesUnder(folders: { path: string; id: string }[]): Promise<Map<string, string>>;
}

/**
 * The size at which the cache of objects is emptied. A process that lives for weeks must not keep every version of the
 * index.
 */
const MOST_KEPT_BYTES = 4_000_000;

/** `git` runs in the cache that a remote log is fetched into. A log on this machine is read where it lies. */
export function logObjects(git: Git, remote: GitRemote): LogObjects {
  const isHere = isAbsolute(remote.url);
  const read = (names: string[]): ReturnType<typeof readObjects> =>
    isHere ? readInPlace(remote.url, names) : readObjects(git, names);
  // Turn negotiation off, since telling the server what is here would make it walk every folder of the log.
  const config = !isHere && { ...partialConfig(remote), 'fetch.negotiationAlgorithm': 'noop' };
  const contents = new Map<string, Buffer>();
  const listings = new WeakMap<Buffer, Map<string, TreeEntry>>();

  const readPresent = async (names: string[]): Promise<string[]> => {
    const wanted = [...new Set(names)].filter((name) => !contents.has(name));
    const objects = await read(wanted);
    return wanted.filter((name, at) => {
      const object = objects[at];
      if (object) contents.set(name, object.content);
      return !object;
    });
  };

  const load = async (names: string[], bring: Bring): Promise<void> => {
    const missing = await readPresent(names);
    if (missing.length === 0) return;
    if (config) await fetchFrom(git, config, missing, [`--filter=${FILTERS[bring]}`]);
    const [lost] = await readPresent(missing);
    if (lost) throw new HostError('unavailable', `The decision log's object ${lost} could not be fetched.`);
  };

  const listing = (name: string): Map<string, TreeEntry> => {
    const tree = contents.get(name) ?? Buffer.alloc(0);
    const entries = listings.get(tree) ?? new Map(treeEntries(tree).map((entry) => [entry.name, entry]));
    listings.set(tree, entries);
    return entries;
  };

  return {
    async fetchTip(branch) {
      const size = [...contents.values()].reduce((sum, { length }) => sum + length, 0);
      if (size > MOST_KEPT_BYTES) contents.clear();
      const ref = `refs/heads/${branch}`;
      if (config && !(await fetchFrom(git, config, [ref], ['--depth=1', '--filter=tree:2']))) return undefined;
      const tip = config ? 'FETCH_HEAD' : ref;
      const [commit, root, ...wanted] = await read([
        tip,
        `${tip}^{tree}`,
        ...ALWAYS_READ.map((name) => `${tip}:${name}`),
      ]);
      if (!commit && !config) return undefined;
      if (!commit || !root) throw new HostError('unavailable', `The branch ${branch} could not be fetched.`);
      // Cache the root only if it is this commit's, since another process may have moved the branch between the two
      // reads.
      if (commit.content.toString('latin1').startsWith(`tree ${root.id}`))
        contents.set(findRoot(commit.id), root.content);
      for (const object of wanted) if (object) contents.set(object.id, object.content);
      return commit.id;
    },

    async rootFile(commit, name) {
      await load([findRoot(commit)], 'files');
      const entry = listing(findRoot(commit)).get(name);
      if (!entry || entry.isFolder) return undefined;
      await load([entry.id], 'files');
      return contents.get(entry.id)?.toString();
    },

    async locate(commit, folders, bring) {
      const found: { path: string; id: string }[] = [];
      let walks = folders.map((path) => ({ id: findRoot(commit), path: '', rest: path.split('/').filter(Boolean) }));
      while (walks.length > 0) {
        await load(
          walks.map(({ id }) => id),
          bring,
        );
        found.push(...walks.filter(({ rest }) => rest.length === 0));
        walks = walks.flatMap(({ id, path, rest: [name = '', ...rest] }) => {
          const entry = listing(id).get(name);
          return entry?.isFolder ? [{ id: entry.id, path: `${path}${name}/`, rest }] : [];
        });
      }
      return found;
    },

    async filesUnder(folders) {
      const files = new Map<string, string>();
      for (let level = folders; level.length > 0; ) {
        const children = level.flatMap(({ id, path }) =>
          [...listing(id).values()].map((entry) => ({ ...entry, path: `${path}${entry.name}` })),
        );
        await load(
          children.map(({ id }) => id),
          'files',
        );
        for (const { id, path, isFolder } of children) if (!isFolder) files.set(path, String(contents.get(id)));
        level = children.filter(({ isFolder }) => isFolder).map(({ id, path }) => ({ id, path: `${path}/` }));
      }
      return files;
    },
  };
}
