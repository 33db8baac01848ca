/** What the sandbox shows of the folders on the PATH: their programs, and what those need to run. */

import { closeSync, existsSync, lstatSync, openSync, readlinkSync, readSync, realpathSync, statSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { isWithin, keepOutermost } from './paths.ts';
import { findPrivateFiles, hasPrivateName, listEntries } from './private-files.ts';
import { isSystemPath, type System } from './system.ts';
import { listToolchainRoots } from './toolchains.ts';

export interface ProgramView {
  reads: string[];
  /** Links that are made anew, by their path, since their folder is not shown. */
  links: Map<string, string>;
  /** Credentials within `reads`. */
  hides: string[];
}

/** What lies beside the `bin` of any installed program. */
const BESIDE_BIN = ['lib', 'lib64', 'libexec', 'include', 'share'];
/** What else a toolchain needs, by the file that marks the folder above `bin` as that toolchain. */
const TOOLCHAINS: Record<string, string[]> = {
  'pyvenv.cfg': ['pyvenv.cfg'],
  'conda-meta': [
    'conda-meta',
    'ssl/cacert.pem',
    'ssl/cert.pem',
    'ssl/openssl.cnf',
    'x86_64-conda-linux-gnu',
    'aarch64-conda-linux-gnu',
  ],
  'lib/jvm.cfg': ['conf', 'jmods', 'release'],
  'bin/m2.conf': ['boot', 'conf'],
  'go.env': ['.'],
  'bin/flutter': ['.'],
  'lib/node_modules': [],
};
/** These mark a folder that needs all that is in it: .NET, Zig and pnpm's home. */
const SELF_CONTAINED = ['host/fxr', 'lib/std', 'global/5', '.tools/pnpm'];
const ROOT_DEPTH = 5;

function readStart(file: string): string {
  try {
    const [handle, start] = [openSync(file, 'r'), Buffer.alloc(200)];
    const length = readSync(handle, start);
    closeSync(handle);
    return start.toString('latin1', 0, length);
  } catch {
    return '';
  }
}

/**
 * Whether a file is a program or a shared library. Its name counts too, since some file systems mark every file as
 * executable.
 */
function isProgram(path: string): boolean {
  if (hasPrivateName(path) || !existsSync(path)) return false;
  const stats = statSync(path);
  const isData = /\.(?:json|ya?ml|toml|ini|conf|txt|csv|pem|md)$/i.test(path);
  return stats.isFile() && !isData && ((stats.mode & 0o111) !== 0 || /\.so(?:\.\d+)*$/.test(path));
}

function holdsMachineCode(folder: string): boolean {
  return listEntries(folder).some(
    (entry) => entry.isFile() && readStart(join(folder, entry.name)).startsWith('\x7fELF'),
  );
}

class ProgramFinder {
  readonly reads = new Set<string>();
  readonly links = new Map<string, string>();
  readonly #hides: string[] = [];
  readonly #seen = new Set<string>();
  readonly #examined = new Set<string>();
  readonly #system: System;
  readonly #home: string | undefined;

  constructor(system: System, home: string | undefined) {
    this.#system = system;
    this.#home = home;
  }

  #isShown(path: string): boolean {
    const isInRead = (inner: string): boolean => inner !== '/' && (this.reads.has(inner) || isInRead(dirname(inner)));
    return isInRead(path) || isSystemPath(this.#system, path);
  }

  /** Whether a folder holds a person's own files, or those of many programs. */
  #isShared(folder: string): boolean {
    const holdsHome = this.#home !== undefined && isWithin(folder, this.#home);
    return (
      holdsHome || basename(folder) === '.local' || ['/', '/opt', '/usr', '/usr/local', '/srv', '/tmp'].includes(folder)
    );
  }

  #isInProject(folder: string): boolean {
    return !this.#isShared(folder) && (existsSync(join(folder, '.git')) || this.#isInProject(dirname(folder)));
  }

  /** Shows all of a folder but its credentials. */
  showWhole(path: string, depth: number = ROOT_DEPTH): void {
    if (!existsSync(path) || this.#isShown(path) || this.#isShared(path)) return;
    this.reads.add(path);
    this.#hides.push(...findPrivateFiles(path, depth));
  }

  /** The folders that the programs of `folder` need, if that is where something was installed, and no project. */
  #findInstallation(folder: string): string[] | undefined {
    const modules = /^.*?\/node_modules(?=\/|$)/.exec(folder)?.[0];
    if (modules) return [modules];
    if (SELF_CONTAINED.some((mark) => existsSync(join(folder, mark)))) return [folder];
    if (!/^s?bin$/.test(basename(folder)))
      return /^\/(?:opt|usr)\//.test(folder) && !this.#isInProject(folder) && holdsMachineCode(folder)
        ? [folder]
        : undefined;
    const prefix = dirname(folder);
    if (this.#isShared(prefix)) return undefined;
    const known = Object.entries(TOOLCHAINS).filter(([mark]) => existsSync(join(prefix, mark)));
    const hasArchives = (): boolean => listEntries(join(prefix, 'lib')).some(({ name }) => name.endsWith('.jar'));
    const isInstalled = known.length > 0 || (!this.#isInProject(prefix) && (holdsMachineCode(folder) || hasArchives()));
    const parts = [...known.flatMap(([, needs]) => needs), basename(folder), ...BESIDE_BIN];
    return isInstalled ? parts.map((part) => join(prefix, part)) : undefined;
  }

  #showInstallation(folder: string): void {
    if (this.#examined.has(folder) || this.#isShown(folder)) return;
    this.#examined.add(folder);
    for (const part of this.#findInstallation(folder) ?? []) this.showWhole(part, 1);
  }

  /** Shows a program, with the program that it is a link to or that runs it. */
  #showProgram(path: string): void {
    if (this.#seen.has(path) || !isProgram(path)) return;
    this.#seen.add(path);
    this.#showInstallation(dirname(path));
    const isShown = this.#isShown(path);
    if (lstatSync(path).isSymbolicLink()) {
      const target = resolve(realpathSync(dirname(path)), readlinkSync(path));
      if (!isShown) this.links.set(path, target);
      this.#showProgram(target);
    } else if (isShown) {
      // Show the real path too, since a folder on the way may be a link, as `npm link` makes.
      this.#showProgram(realpathSync(path));
    } else {
      this.reads.add(path);
      const interpreter = /^#!\s*(\/\S+)/.exec(readStart(path))?.[1];
      if (interpreter) this.#showProgram(interpreter);
    }
  }

  showFolder(folder: string): void {
    this.#showInstallation(folder);
    const isShown = this.#isShown(folder);
    for (const entry of listEntries(folder)) {
      const path = join(folder, entry.name);
      const leadsOut = (): boolean => existsSync(path) && !this.#isShown(realpathSync.native(path));
      if (!isShown || (entry.isSymbolicLink() && leadsOut())) this.#showProgram(path);
    }
  }

  finish(): ProgramView {
    const links = [...this.links].filter(([path]) => !this.#isShown(path));
    return { reads: keepOutermost([...this.reads]), links: new Map(links), hides: keepOutermost(this.#hides) };
  }
}

export function findPrograms(env: Record<string, string>, system: System): ProgramView {
  const finder = new ProgramFinder(system, env.HOME && resolve(env.HOME));
  for (const root of listToolchainRoots(env)) finder.showWhole(resolve(root));
  const folders = [
    dirname(process.execPath),
    ...[env.PATH, env.LD_LIBRARY_PATH].flatMap((list) => list?.split(delimiter) ?? []),
  ]
    .filter((folder) => isAbsolute(folder) && existsSync(folder))
    .flatMap((folder) => [realpathSync(folder), resolve(folder)]);
  for (const folder of new Set(folders)) finder.showFolder(folder);
  return finder.finish();
}
