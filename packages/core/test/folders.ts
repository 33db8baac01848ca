import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { onTestFinished } from 'vitest';

export type Files = Record<string, string | Uint8Array>;

export function write(folder: string, files: Files): string {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** A folder called `name` that goes when the test ends. */
export function folderWith(files: Files = {}, name = 'repository'): string {
  const scratch = mkdtempSync(join(tmpdir(), 'open-autonomy-'));
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  mkdirSync(join(scratch, name));
  return write(join(scratch, name), files);
}

/** Every file's bytes, and every folder and link, outside `.git`. */
export function readContents(folder: string): Record<string, string> {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true })
    .map((entry) => ({ entry, path: relative(folder, join(entry.parentPath, entry.name)) }))
    .filter(({ path }) => !/^\.git(\/|$)/.test(path));
  return Object.fromEntries(
    entries.map(({ entry, path }) => [path, entry.isFile() ? readFileSync(join(folder, path), 'latin1') : '(no file)']),
  );
}

export const IR = `schema: autonomy.ir.v1
targets: [gh-actions, local]
agents:
  developer:
    behavior: developer
    capabilities: [code:propose, tasks:converse]
    review: reviewer
    triggers: [{ dispatch: true }]
  reviewer:
    behavior: reviewer
    capabilities: [code:review]
    triggers: [{ dispatch: true }]
`;

/** A valid profile of a developer and its reviewer, with `files` added or in the place of its own. */
export function profileWith(files: Files = {}): string {
  const skills = { 'skills/developer/SKILL.md': 'Develop.\n', 'skills/reviewer/SKILL.md': 'Review.\n' };
  return folderWith({ 'ir.yml': IR, ...skills, ...files }, 'profile');
}
