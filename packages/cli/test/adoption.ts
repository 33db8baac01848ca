import { execFile, execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PACKAGE_ROOT } from '@open-autonomy/install/package-files';
import { onTestFinished } from 'vitest';

export function write(dir: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
}

export function folderWith(files: Record<string, string> = {}): string {
  const dir = mkdtempSync(join(tmpdir(), 'adoption-'));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  write(dir, files);
  return dir;
}

export const read = (dir: string, path: string): string => readFileSync(join(dir, path), 'utf8');

export function listFilesIn(dir: string): Record<string, string> {
  const paths = readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter(
    (path) => !/^\.git(\/|$)/.test(path) && statSync(join(dir, path)).isFile(),
  );
  return Object.fromEntries(paths.map((path) => [path, read(dir, path)]));
}

export function git(dir: string, ...args: string[]): string {
  const identity = ['-c', 'user.name=owner', '-c', 'user.email=owner@example.com'];
  return execFileSync('git', [...identity, ...args], { cwd: dir, encoding: 'utf8' });
}

/** Runs the built program in `dir`, with no terminal, login or settings of the machine. */
export function cli(dir: string, args: string[], env: Record<string, string> = {}, root = PACKAGE_ROOT) {
  const options = { cwd: dir, env: { PATH: process.env.PATH, HOME: folderWith(), ...env }, maxBuffer: 2 ** 26 };
  return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
    execFile(process.execPath, [join(root, 'bin/open-autonomy.js'), ...args], options, (error, stdout, stderr) =>
      resolve({ code: error ? Number(error.code ?? -1) : 0, stdout, stderr }),
    );
  });
}

/** This build, as the package of another release. `edit` changes its files. */
export function releaseOf(version: string, edit: (root: string) => void = () => {}): string {
  const root = join(folderWith(), 'package');
  const manifest = JSON.parse(read(PACKAGE_ROOT, 'package.json'));
  for (const path of ['bin/open-autonomy.js', 'dist', 'profiles', 'CHANGELOG.md'])
    cpSync(join(PACKAGE_ROOT, path), join(root, path), { recursive: true });
  write(root, { 'package.json': JSON.stringify({ ...manifest, version }) });
  edit(root);
  return root;
}

export function replaceIn(dir: string, path: string, old: string | RegExp, now: string): void {
  const text = read(dir, path);
  if (text.replace(old, now) === text) throw new Error(`${path} does not hold ${old}`);
  write(dir, { [path]: text.replace(old, now) });
}
