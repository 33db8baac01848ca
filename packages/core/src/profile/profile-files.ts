import type { Finding, KeyPath } from '../diagnostics/diagnostic.ts';
import { quote } from '../diagnostics/suggest.ts';
import { decodeText, undecodableAt } from '../input/decode.ts';
import type { PlannedFile } from '../install/planned-file.ts';
import {
  CONSTITUTION_PATH,
  REVIEW_RUBRIC_PATH,
  ROADMAP_PATH,
  SKILLS_DIR,
  STANDARDS_DIR,
  STRATEGY_RUBRIC_PATH,
} from '../paths.ts';
import { type DraftProfile, isScript, tidyPath } from './draft.ts';
import type { ProfileReader } from './layered-folder.ts';
import type { Fault } from './profile-folder.ts';

/** A file of the profile, with the place in `ir.yml` that asks for it. */
export interface ProfileFile extends PlannedFile {
  origin: KeyPath;
}

/** These steer the agents, and belong to the maintainer from the first compile on. */
const SEEDS = ['AGENTS.md', CONSTITUTION_PATH, ROADMAP_PATH, REVIEW_RUBRIC_PATH, STRATEGY_RUBRIC_PATH];

type Found = PlannedFile[] | Fault;

function readResource(folder: ProfileReader, path: string): Found {
  // npm leaves `.gitignore` out of a package, so a profile may store it without the dot.
  const undotted = path.replace(/(^|\/)\.gitignore$/, '$1gitignore');
  const stored = undotted !== path && folder.has(undotted) ? undotted : path;
  const found = folder.read(stored);
  if (!Array.isArray(found)) return found;
  if (found.length === 0) return { rule: 'missing-file', message: `the folder ${quote(path)} is empty` };
  return found.map((file) => {
    const installed = path + file.path.slice(stored.length);
    const isSeed = SEEDS.includes(installed) || installed.startsWith(`${STANDARDS_DIR}/`);
    return { ...file, path: installed, ownership: isSeed ? 'seeded' : 'managed' };
  });
}

function readOneFile(folder: ProfileReader, path: string, ownership: PlannedFile['ownership']): Found {
  const found = folder.read(path);
  if (!Array.isArray(found)) return found;
  return found[0]?.path === path
    ? [{ ...found[0], ownership }]
    : { rule: 'missing-file', message: `${quote(path)} is a folder, not a file` };
}

function readSkill(folder: ProfileReader, name: string): Found {
  if (!/^\w[\w.-]*$/.test(name) || /\.(md|py|sh|cjs)$/.test(name)) {
    const hint = 'write `name` for skills/name/SKILL.md, or the path of a .ts, .mjs or .js script';
    return {
      rule: name.includes('..') ? 'unsafe-path' : 'invalid-value',
      message: `${quote(name)} is neither a skill's name nor a script`,
      hint,
    };
  }
  const main = `skills/${name}/SKILL.md`;
  const found = folder.has(main) ? folder.read(`skills/${name}`) : folder.read(main);
  if (!Array.isArray(found)) return found;
  const text = decodeText(found.find(({ path }) => path === main)?.content ?? '');
  if (text.trim() === '') return { rule: 'missing-file', message: `${quote(main)} holds no instructions` };
  if (undecodableAt(text) >= 0)
    return { rule: 'encoding', message: `${quote(main)} is not UTF-8 text`, hint: 'save it as UTF-8' };
  return found.map((file) => ({
    path: SKILLS_DIR + file.path.slice('skills'.length),
    content: file.path === main ? text : file.content,
    executable: file.executable,
    ownership: 'managed',
  }));
}

/** The skills, scripts, documents and resources that a profile installs. */
export function profileFiles(
  { written, agents }: DraftProfile,
  folder: ProfileReader,
): { files: ProfileFile[]; findings: Finding[] } {
  const files = new Map<string, ProfileFile>();
  const findings: Finding[] = [];
  function add(found: Found, origin: KeyPath): void {
    if (!Array.isArray(found)) findings.push({ ...found, path: origin });
    else for (const file of found) if (!files.has(file.path)) files.set(file.path, { ...file, origin });
  }

  const behaviors = new Map<string, Found>();
  for (const { behavior, path, resources } of agents) {
    resources?.forEach((resource, index) => {
      add(readResource(folder, tidyPath(resource)), [...path, 'resources', index]);
    });
    if (behavior === undefined) continue;
    const found =
      behaviors.get(behavior) ??
      (isScript(behavior) ? readOneFile(folder, tidyPath(behavior), 'managed') : readSkill(folder, behavior));
    behaviors.set(behavior, found);
    add(found, [...path, 'behavior']);
  }
  for (const [role, path] of Object.entries(written.documents?.roles ?? {})) {
    add(readOneFile(folder, tidyPath(path), 'seeded'), ['documents', 'roles', role]);
  }
  written.resources?.forEach((path, index) => {
    add(readResource(folder, tidyPath(path)), ['resources', index]);
  });
  return { files: [...files.values()], findings };
}
