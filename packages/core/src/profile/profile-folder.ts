import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, posix, relative, sep } from 'node:path';
import type { Finding } from '../diagnostics/diagnostic.ts';
import { nearest, quote } from '../diagnostics/suggest.ts';
import { isAbsence } from '../input/read-folder.ts';
import { pathFault } from '../paths.ts';
import { describeError } from '../user-error.ts';

const MAX_FILES = 50_000;
const MAX_BYTES = 256 * 1024 * 1024;
const MAX_FILE_BYTES = 50 * 1024 * 1024;
const MAX_DEPTH = 32;
const LITTER = new Set(['.git', '.DS_Store', 'Thumbs.db', '__pycache__']);

export interface SourceFile {
  /** From the profile's folder. */
  path: string;
  content: Buffer;
  executable: boolean;
}

export type Fault = Omit<Finding, 'path'>;

/** Reads the files that a profile names, and nothing outside its folder. */
export class ProfileFolder {
  readonly #root: string;
  #files = 0;
  #bytes = 0;

  constructor(folder: string) {
    this.#root = realpathSync.native(folder);
  }

  has(path: string): boolean {
    return existsSync(join(this.#root, path));
  }

  /** The file at `path`, or every file below it. */
  read(path: string): SourceFile[] | Fault {
    const fault = pathFault(path);
    if (fault)
      return {
        rule: 'unsafe-path',
        message: `the path ${quote(path)} ${fault}`,
        hint: "write it from the profile's folder",
      };
    try {
      return this.#collect(path);
    } catch (error) {
      if (!isAbsence(error))
        return { rule: 'missing-file', message: `cannot read ${quote(path)}: ${describeError(error)}` };
      return { rule: 'missing-file', message: `the profile has no ${quote(path)}`, hint: this.#hintFor(path) };
    }
  }

  #collect(path: string): SourceFile[] | Fault {
    const real = realpathSync.native(join(this.#root, path));
    if (pathFault(relative(this.#root, real).replaceAll(sep, '/'))) {
      return {
        rule: 'unsafe-path',
        message: `a link leads ${quote(path)} out of the profile's files`,
        hint: 'copy the file into the profile',
      };
    }
    return this.#collectReal(path, real);
  }

  #collectReal(path: string, real: string): SourceFile[] | Fault {
    const stats = statSync(real);
    if (stats.isDirectory()) return this.#collectFolder(path, real);
    if (!stats.isFile()) return { rule: 'unsafe-path', message: `${quote(path)} is not a plain file` };
    if (stats.size > MAX_FILE_BYTES)
      return { rule: 'limit', message: `${quote(path)} is larger than ${MAX_FILE_BYTES >> 20} MB` };
    this.#bytes += stats.size;
    if (this.#bytes > MAX_BYTES) return { rule: 'limit', message: `the profile's files pass ${MAX_BYTES >> 20} MB` };
    return [{ path, content: readFileSync(real), executable: (stats.mode & 0o100) !== 0 }];
  }

  #collectFolder(path: string, real: string): SourceFile[] | Fault {
    const files: SourceFile[] = [];
    for (const entry of readdirSync(real, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const { name } = entry;
      if (LITTER.has(name)) continue;
      if (++this.#files > MAX_FILES || path.split('/').length > MAX_DEPTH) {
        return { rule: 'limit', message: `a profile has at most ${MAX_FILES} files, ${MAX_DEPTH} folders deep` };
      }
      const isPlain = entry.isFile() && !pathFault(name);
      const found = isPlain ? this.#collectReal(`${path}/${name}`, real + sep + name) : this.read(`${path}/${name}`);
      if (!Array.isArray(found)) return found;
      files.push(...found);
    }
    return files;
  }

  #hintFor(path: string): string {
    if (/[*?]/.test(path)) return 'a glob is not expanded: name each file, or their folder';
    let missing = path;
    while (!this.has(dirname(missing))) missing = dirname(missing);
    const parent = join(this.#root, dirname(missing));
    const meant = statSync(parent).isDirectory() ? nearest(basename(missing), readdirSync(parent)) : undefined;
    if (meant === undefined || meant === basename(missing)) return 'create it beside ir.yml, or correct the name';
    return `did you mean ${quote(posix.join(dirname(missing), meant) + path.slice(missing.length))}?`;
  }
}
