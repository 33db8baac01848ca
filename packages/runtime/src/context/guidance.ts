/** The repository's own rules for an agent, read from a checkout of the default branch. */

import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import {
  type Agent,
  CONSTITUTION_PATH,
  decodeText,
  FRONT_MATTER,
  isMapping,
  OUR_CONSTITUTION_PATH,
  type Profile,
  parseFrontMatter,
  pathFault,
  REVIEW_RUBRIC_PATH,
  STANDARDS_DIR,
  STRATEGY_RUBRIC_PATH,
  UserError,
} from '@open-autonomy/core';
import {
  bullets,
  clipMiddle,
  codeSpan,
  isPlanner,
  isProposer,
  isReviewer,
  isStrategist,
  isTriager,
  pathMatcher,
  readRubric,
} from '@open-autonomy/gates';
import { fragmentSections } from './fragments.ts';
import { CHARS } from './limits.ts';
import { quoted, type Section, section, withUnseen } from './section.ts';

export interface Standard {
  section: Section;
  /** The globs that the standard is for. Undefined when it applies to every path. */
  appliesTo: string[] | undefined;
  /** For the notes of one folder, in place of `appliesTo`. */
  folder?: string;
}

export interface Guidance {
  /** The skill, and the documents that always apply. */
  rules: Section[];
  standards: Standard[];
}

const AGENT_NOTES = /(?:^|\/)(?:AGENTS|CLAUDE|GEMINI)\.md$/i;
/** Where other coding agents keep the rules of a whole repository, and those for some of its paths. */
const OTHERS_NOTES = /^(?:\.github\/copilot-instructions\.md|\.(?:cursor|windsurf|cline)rules)$/i;
const OTHERS_STANDARDS =
  /^(?:\.github\/instructions\/.+\.instructions\.md|\.cursor\/rules\/.+\.mdc|\.claude\/rules\/.+\.md)$/i;
/** The front matter keys in which we and other coding agents list the paths that a file is for. */
const SCOPE_KEYS = ['applies_to', 'applyTo', 'globs', 'paths'];
/** The places in which GitHub looks for the guide for contributors. */
const CONTRIBUTING = /^(?:\.github\/|docs\/)?CONTRIBUTING\.md$/i;

const PULL_TEMPLATE = /^(?:\.github\/|docs\/)?pull_request_template(?:\/[^/]+)?(?:\.md|\.txt)?$/i;

/**
 * Resolves a path to a real file inside the checkout. A link out of it could put this job's own secrets into a prompt.
 */
function locate(root: string, path: string): string | undefined {
  if (!existsSync(join(root, path))) return undefined;
  const file = realpathSync(join(root, path));
  return !pathFault(relative(realpathSync(root), file)) && statSync(file).isFile() ? file : undefined;
}

/** Keeps one path for each real file, since one notes file is often a link to another. */
function distinctFiles(root: string, paths: string[]): string[] {
  const files = paths.map((path) => locate(root, path));
  return paths.filter((_, at) => files[at] !== undefined && files.indexOf(files[at]) === at);
}

export function readText(root: string, path: string): string | undefined {
  const file = locate(root, path);
  return file === undefined ? undefined : decodeText(readFileSync(file));
}

function fileSection(path: string, text: string): Section[] {
  const sections = section(path, clipMiddle(text.trim(), CHARS.document), `file:${path}`);
  return withUnseen(sections, text.trim().length > CHARS.document ? [codeSpan(path)] : []);
}

function documents(root: string, paths: (string | undefined | false)[]): Section[] {
  const sections = [...new Set(paths)].map((path) => {
    const text = path && readText(root, path);
    return path && text ? fileSection(path, text) : [];
  });
  return sections.flat();
}

function readScope(header: unknown): string[] | undefined {
  if (!isMapping(header) || header.alwaysApply === true) return undefined;
  const written = SCOPE_KEYS.map((key) => header[key]).find(Boolean);
  // A comma in braces is part of one glob.
  return written ? [written].flat().flatMap((globs) => String(globs).split(/\s*,\s*(?![^{]*\})/)) : undefined;
}

function readStandards(root: string, files: string[]): Standard[] {
  const isOurs = (path: string): boolean => posix.dirname(path) === STANDARDS_DIR && /\.md$/i.test(path);
  const standards = [...files.filter(isOurs), ...files.filter((path) => OTHERS_STANDARDS.test(path))].map((path) => {
    const text = readText(root, path) ?? '';
    const parsed = parseFrontMatter(text);
    // A standard whose front matter cannot be read applies to everything.
    const header: unknown = 'fault' in parsed ? undefined : parsed.toJS();
    const appliesTo = readScope(header);
    return fileSection(path, text.replace(FRONT_MATTER, '')).map((one) => ({ section: one, appliesTo }));
  });
  return standards.flat();
}

function readFolderNotes(root: string, files: string[]): Standard[] {
  const paths = distinctFiles(
    root,
    files.filter((path) => path.includes('/') && AGENT_NOTES.test(path)),
  );
  return paths.flatMap((path) =>
    documents(root, [path]).map((one) => ({ section: one, appliesTo: undefined, folder: `${posix.dirname(path)}/` })),
  );
}

function templateSections(root: string, files: string[]): Section[] {
  const path = files.find((name) => PULL_TEMPLATE.test(name));
  const text = path && readText(root, path)?.trim();
  const body = text && quoted('Write your `summary` in this form:', text, CHARS.comment);
  return section("The repository's pull request template", body, `file:${path}`);
}

function rubricSections(root: string, path: string): Section[] {
  const text = readText(root, path);
  if (text === undefined) return [];
  const criteria = readRubric(path, text).criteria.map(
    ({ id, title = id, pass, fail }) => `\`${id}\`: ${title}. Passes: ${pass}${fail ? ` Fails: ${fail}` : ''}`,
  );
  return section(
    'Rubric',
    `Give each finding the id of the criterion that failed as its \`rule\`.\n\n${bullets(criteria)}`,
    `file:${path}`,
  );
}

function listGeneralNotes(root: string, files: string[]): string[] {
  return distinctFiles(root, [
    ...files.filter((name) => !name.includes('/') && AGENT_NOTES.test(name)),
    ...files.filter((name) => OTHERS_NOTES.test(name) || CONTRIBUTING.test(name)),
  ]);
}

/** What the repository tells every agent and every contributor. */
export function readGeneralNotes(root: string, files: string[]): Section[] {
  return documents(root, listGeneralNotes(root, files));
}

export function readGuidance(root: string, files: string[], profile: Profile, agent: Agent): Guidance {
  const { kind, path } = agent.behavior;
  if (kind === 'script') return { rules: [], standards: [] };
  const skill = readText(root, path);
  if (skill === undefined)
    throw new UserError(
      `The skill ${path} is not on the default branch. Run \`open-autonomy compile\`, and commit what it writes.`,
    );

  const { constitution, vision, roadmap } = profile.documents;
  const reviewed = profile.agents.filter(({ review }) => review === agent.name);
  const judgesStrategy = reviewed.length > 0 && reviewed.every(isStrategist);
  const steers = judgesStrategy || isStrategist(agent) || isPlanner(profile, agent);
  const skillText = skill.replace(FRONT_MATTER, '').trim();
  const rules = [
    {
      text: clipMiddle(skillText, CHARS.skill),
      sources: [`file:${path}`],
      unseen: skillText.length > CHARS.skill ? [codeSpan(path)] : [],
    },
    ...documents(root, [
      ...listGeneralNotes(root, files),
      constitution,
      constitution === OUR_CONSTITUTION_PATH && CONSTITUTION_PATH,
      (steers || isTriager(profile, agent)) && vision,
      steers && roadmap,
    ]),
    ...(isProposer(agent) ? templateSections(root, files) : []),
    ...(!steers && (isProposer(agent) || isReviewer(agent))
      ? fragmentSections(files, (name) => readText(root, name))
      : []),
    ...(isReviewer(agent) ? rubricSections(root, judgesStrategy ? STRATEGY_RUBRIC_PATH : REVIEW_RUBRIC_PATH) : []),
  ];
  return {
    rules,
    standards:
      !steers && (isProposer(agent) || isReviewer(agent))
        ? [...readStandards(root, files), ...readFolderNotes(root, files)]
        : [],
  };
}

/** The standards for these paths. With no paths there is no change yet, and any standard may come to apply. */
export function matchingStandards({ standards }: Guidance, paths: string[]): Section[] {
  let room = CHARS.standards;
  return standards
    .filter(({ appliesTo }) => !appliesTo || paths.length === 0 || paths.some(pathMatcher(appliesTo)))
    .filter(({ folder }) => !folder || paths.length === 0 || paths.some((path) => path.startsWith(folder)))
    .map(({ section: standard, folder }) => {
      room -= standard.text.length;
      const path = standard.sources.join().replace('file:', '');
      return room >= 0
        ? standard
        : {
            text: `## ${path}\n\nIt is left out for space. Read it in your workspace.`,
            sources: [],
            // Before there is a change, a folder's notes do not count as unseen. The reviewer gets those of the folders
            // that were really changed.
            unseen: folder && paths.length === 0 ? [] : [codeSpan(path)],
          };
    });
}
