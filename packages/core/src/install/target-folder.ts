import { type Dirent, existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, posix, relative, sep } from 'node:path';
import { pathFault } from '../paths.ts';
import { UserError } from '../user-error.ts';

/** What stands at a path in the repository. */
export type Present =
  | { kind: 'nothing' }
  | { kind: 'file'; read(): Buffer; isExecutable(): boolean }
  /** A link, a folder, or a file whose name differs by letter case. */
  | { kind: 'other'; reason: string }
  /** A folder on the way cannot be entered, so nothing may be read or written there. */
  | { kind: 'blocked'; reason: string };

type Listing = { entries: Map<string, Dirent[]> } | { reason: string };

/** GitHub and the jobs' sparse checkouts do not follow links to these. */
const MUST_BE_REAL = /^\.(github|open-autonomy)(\/|$)/;

/** Looks into a repository without following a link out of it. Each folder is listed once. */
export class TargetFolder {
  readonly #root: string;
  readonly #listings = new Map<string, Listing>();

  constructor(dir: string | undefined) {
    const exists = dir !== undefined && existsSync(dir);
    if (exists && !statSync(dir).isDirectory()) throw new UserError(`${dir} is a file. Name the repository's folder.`);
    this.#root = exists ? realpathSync.native(dir) : '';
    this.#listings.set('.', exists ? this.#read('.') : { entries: new Map() });
  }

  at(path: string): Present {
    const listing = this.#list(posix.dirname(path));
    if ('reason' in listing) return { kind: 'blocked', reason: listing.reason };
    const entry = find(listing.entries, posix.basename(path));
    if (!entry) return { kind: 'nothing' };
    if (entry.name !== posix.basename(path)) return { kind: 'other', reason: `is already there as ${entry.name}` };
    if (!entry.isFile())
      return { kind: 'other', reason: entry.isDirectory() ? 'is a folder' : 'is a link or a special file' };
    const file = join(this.#root, path);
    return { kind: 'file', read: () => readFileSync(file), isExecutable: () => (statSync(file).mode & 0o100) !== 0 };
  }

  #read(folder: string): Listing {
    const entries = new Map<string, Dirent[]>();
    for (const entry of readdirSync(join(this.#root, folder), { withFileTypes: true })) {
      const key = entry.name.toLowerCase();
      entries.set(key, [...(entries.get(key) ?? []), entry]);
    }
    return { entries };
  }

  #list(folder: string): Listing {
    const listing = this.#listings.get(folder) ?? this.#enter(folder);
    this.#listings.set(folder, listing);
    return listing;
  }

  #enter(folder: string): Listing {
    const parent = this.#list(posix.dirname(folder));
    if ('reason' in parent) return parent;
    const entry = find(parent.entries, posix.basename(folder));
    const full = join(this.#root, folder);
    // Where letter case counts, `Docs` is not `docs`.
    if (!entry || (entry.name !== posix.basename(folder) && !existsSync(full))) return { entries: new Map() };
    if (entry.isDirectory()) return this.#read(folder);
    if (!entry.isSymbolicLink()) return { reason: `cannot be written, because ${folder} is a file` };
    const isInnerFolder =
      existsSync(full) &&
      statSync(full).isDirectory() &&
      !pathFault(relative(this.#root, realpathSync.native(full)).replaceAll(sep, '/'));
    if (!isInnerFolder) return { reason: `is behind the link ${folder}, which leads to no folder of this repository` };
    return MUST_BE_REAL.test(folder)
      ? { reason: `is behind the link ${folder}, which GitHub does not follow` }
      : this.#read(folder);
  }
}

function find(entries: Map<string, Dirent[]>, name: string): Dirent | undefined {
  const alike = entries.get(name.toLowerCase());
  return alike?.find((entry) => entry.name === name) ?? alike?.[0];
}
