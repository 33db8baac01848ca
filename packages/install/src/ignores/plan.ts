/** The entries that keep our files away from a repository's linters and out of its packages. Each can be undone. */

import { isUtf8 } from 'node:buffer';
import { lstatSync } from 'node:fs';
import { join, posix } from 'node:path';
import {
  type Change,
  decodeText,
  folderReader,
  type GeneratedList,
  type IgnoreEntry,
  INSTALL_DIR,
  type InstallPlan,
  listCheckCommands,
  planRemovals,
  SKILLS_DIR,
  WORKFLOWS_DIR,
} from '@open-autonomy/core';
import { section } from '../compile/describe.ts';
import { openProject, type Project } from '../init/project.ts';
import { actionlint, biome, eslint, prettier, zizmor } from './linters.ts';
import { cargo, composer, gem, npm, python } from './packages.ts';
import type { Tool } from './tool.ts';

/** Linters come first, since a file that is made for one must stay out of the packages too. */
const TOOLS: Tool[] = [actionlint, zizmor, prettier, biome, eslint, npm, python, cargo, composer, gem];

const HOOK_FOLDERS = [WORKFLOWS_DIR, '.husky', '.githooks', '.git/hooks'];
const RUNS_TOOLS =
  /^(?:package\.json|(?:GNU)?makefile|\.?justfile|tox\.ini|noxfile\.py|\.?(?:pre-commit-config|lefthook|Taskfile|mise)\.\w+|.*\.sh)$/i;

export interface Ignores {
  entries: IgnoreEntry[];
  changes: Change[];
  /** For a person: each file that is edited, with the tool that needs it, and each step that is left to them. */
  told: string[];
}

/** The repository's files with the earlier entries taken out. An entry that somebody has changed stays theirs. */
class Originals {
  readonly texts = new Map<string, string | undefined>();
  readonly changedByHand: IgnoreEntry[] = [];
  readonly #dir: string;

  constructor(dir: string, earlier: readonly IgnoreEntry[]) {
    this.#dir = dir;
    for (const entry of earlier.toReversed()) {
      const text = this.read(entry.path);
      // Git may have checked the file out with other line ends.
      const written = [entry.to, entry.to.replace(/\r?\n/g, '\r\n')].find((form) => text?.includes(form));
      if (text === undefined || written === undefined) this.changedByHand.unshift(entry);
      else
        this.texts.set(
          entry.path,
          text.replace(written, () => entry.from ?? '') || (entry.from === null ? undefined : ''),
        );
    }
  }

  onDisk(path: string): string | undefined {
    const content = folderReader(this.#dir)(path);
    return content && Buffer.from(content).toString();
  }

  read(path: string): string | undefined {
    return this.texts.has(path) ? this.texts.get(path) : this.onDisk(path);
  }

  /**
   * Whether a file is absent, or is a plain UTF-8 file. A link may lead to a file that other projects share, and text
   * in another encoding would be spoilt.
   */
  mayEdit(path: string): boolean {
    const stats = lstatSync(join(this.#dir, path), { throwIfNoEntry: false });
    return !stats || (stats.isFile() && isUtf8(Buffer.from(folderReader(this.#dir)(path) ?? '')));
  }

  listChanges(): Change[] {
    return [...this.texts].flatMap(([path, content]): Change[] => {
      const [old, ownership] = [this.onDisk(path), 'seeded' as const];
      if (content === old) return [];
      if (content === undefined) return [{ path, ownership, action: 'remove' }];
      return [{ path, ownership, action: old === undefined ? 'create' : 'update', file: { path, content, ownership } }];
    });
  }
}

/** Our paths, with the folders that hold nothing else as one path each. `leaving` are the files that the plan removes. */
function listOurs({ files }: InstallPlan, project: Project, leaving: readonly string[]): string[] {
  const isLeaving = (path: string): boolean =>
    leaving.includes(path) ||
    (leaving.some((file) => file.startsWith(`${path}/`)) &&
      project.list(path).every((name) => isLeaving(`${path}/${name}`)));
  const paths = files
    .filter(({ path, ownership }) => ownership !== 'seeded' || path.startsWith(INSTALL_DIR))
    .map(({ path }) => path);
  const sharesSkills = project
    .list(SKILLS_DIR)
    .map((name) => `${SKILLS_DIR}/${name}`)
    .some((skill) => !paths.some((path) => path.startsWith(`${skill}/`)) && !isLeaving(skill));
  const shorten = (path: string): string => {
    if (path.startsWith(`${INSTALL_DIR}/`)) return `${INSTALL_DIR}/`;
    return path.startsWith(`${SKILLS_DIR}/`) ? `${path.split('/', sharesSkills ? 3 : 2).join('/')}/` : path;
  };
  return [...new Set(paths.map(shorten))];
}

export function planIgnores(plan: InstallPlan, dir: string, installed: GeneratedList | undefined): Ignores {
  const earlier = installed?.ignore_entries ?? [];
  const originals = new Originals(dir, earlier);
  const onDisk = openProject(dir);
  const exists = (path: string): boolean => !originals.texts.has(path) || originals.texts.get(path) !== undefined;
  const list = (folder: string): string[] => onDisk.list(folder).filter((name) => exists(posix.join(folder, name)));
  const project: Project = {
    list,
    has: (name) => list('.').includes(name),
    text: (path) => decodeText(originals.read(path) ?? ''),
  };
  const dropped = installed?.files.filter(({ path }) => !plan.files.some((file) => file.path === path)) ?? [];
  const removals = installed ? planRemovals({ ...installed, files: dropped, seeds: [] }, dir) : [];
  const ours = listOurs(
    plan,
    project,
    removals.flatMap(({ action, path }) => (action === 'remove' ? path : [])),
  );
  const hooks = HOOK_FOLDERS.flatMap((folder) => list(folder).map((name) => `${folder}/${name}`));
  // Skip our own files, since our workflows name linters too. The installed list adds those that the plan removes.
  const skipped = [...ours, ...(installed?.files ?? []).map(({ path }) => path)];
  const runners = [...list('.').filter((name) => RUNS_TOOLS.test(name)), ...hooks].filter(
    (path) => !skipped.includes(path) && !path.endsWith('.sample') && lstatSync(join(dir, path)).isFile(),
  );
  // Count the earlier entries as mentions, so that a tool that was found once stays on a machine that lacks it.
  const spoken = [
    ...listCheckCommands(plan.policy),
    ...runners.map(project.text),
    ...earlier.map(({ path }) => path),
  ].join('\n');

  const entries = [...originals.changedByHand];
  const told: string[] = [];
  for (const { name, needs } of TOOLS) {
    for (const need of needs({
      project,
      ours,
      exact: (path) => originals.read(path),
      mentions: (tool) => tool.test(spoken),
    })) {
      if ('note' in need || !originals.mayEdit(need.path)) {
        const note = 'note' in need ? need.note : `Add this to ${need.path}:\n${need.to.trim()}`;
        if (earlier.length === 0) told.push(`For ${name}, left to you. ${note}`);
      } else if (!originals.changedByHand.some(({ path }) => path === need.path)) {
        const text = originals.read(need.path) ?? '';
        originals.texts.set(need.path, need.from ? text.replace(need.from, () => need.to) : text + need.to);
        entries.push(need);
        if (need.from === null && !ours.some((path) => need.path.startsWith(path))) ours.push(need.path);
        const added = need.from && need.to.startsWith(need.from) ? need.to.slice(need.from.length) : need.to;
        if (!earlier.some(({ path, to }) => path === need.path && to === need.to))
          told.push(`${need.path}, for ${name}:\n${added.trim()}`);
      }
    }
  }
  return { entries, changes: originals.listChanges(), told };
}

/** Takes the entries out again. */
export function undoIgnores(dir: string, entries: readonly IgnoreEntry[]): Change[] {
  const originals = new Originals(dir, entries);
  const left = originals.changedByHand.filter(({ path }) => originals.onDisk(path) !== undefined);
  return [
    ...originals.listChanges(),
    ...left.map(
      ({ path }): Change => ({ path, ownership: 'seeded', action: 'keep', reason: 'you edited our entry in it' }),
    ),
  ];
}

export function describeIgnores(told: readonly string[]): string[] {
  const entries = told.map((entry) => entry.replace(/\r?\n/g, '\n      '));
  return section('To keep our files away from your linters and out of your packages:', entries);
}
