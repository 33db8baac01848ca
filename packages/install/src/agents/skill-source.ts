import { existsSync, readdirSync, statSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import {
  decodeText,
  makeScratch,
  ProfileFolder,
  parseSkill,
  pathFault,
  removeScratch,
  type Skill,
  type SourceFile,
  UserError,
} from '@open-autonomy/core';
import { gitWorkspace, OBJECT_ID } from '@open-autonomy/git';
import { HostError } from '@open-autonomy/runtime';

/** Reads a skill from a folder, or from one commit of a git repository. */

export interface SourceFlags {
  commit?: string;
  path?: string;
}

export interface FetchedSkill {
  skill: Skill;
  /** By their paths from the skill's folder. */
  files: SourceFile[];
  origin: string;
}

const MAX_FILES = 500;
const MAX_BYTES = 5_000_000;

function readSkillFolder(folder: string, origin: string): FetchedSkill {
  const names = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
  const main = names.find((name) => name.toLowerCase() === 'skill.md');
  if (!main)
    throw new UserError(`${origin} has no SKILL.md. Name the skill's own folder; in a git repository, with --path.`);
  const reader = new ProfileFolder(folder);
  const files = names
    .filter((name) => name !== '.git')
    .flatMap((name) => {
      const found = reader.read(name);
      if (!Array.isArray(found))
        throw new UserError(`${origin} cannot be added: ${found.message.replace("the profile's", "the skill's")}.`);
      return name === main
        ? found.map((file) => ({ ...file, path: 'SKILL.md', content: Buffer.from(decodeText(file.content)) }))
        : found;
    });
  if (files.length > MAX_FILES || files.reduce((bytes, { content }) => bytes + content.length, 0) > MAX_BYTES)
    throw new UserError(`${origin} cannot be added: a skill has at most ${MAX_FILES} files and ${MAX_BYTES / 1e6} MB.`);
  const skill = parseSkill(files.find(({ path }) => path === 'SKILL.md')?.content ?? '');
  if ('fault' in skill) throw new UserError(`The SKILL.md of ${origin} cannot be used: ${skill.fault}.`);
  return { skill, files, origin };
}

export async function fetchSkill(source: string, { commit: given, path = '.' }: SourceFlags): Promise<FetchedSkill> {
  const [, url = source, commit = given] = /^(.+)[#@]([0-9a-f]{40})$/.exec(source) ?? [];
  if (path !== '.' && pathFault(path.replace(/\/$/, '')))
    throw new UserError(`--path ${path} is not a folder inside the source.`);
  if (commit === undefined && !/^\w+:\/\/|^[\w.-]+@[\w.-]+:/.test(url))
    return readSkillFolder(join(/skill\.md$/i.test(source) ? dirname(source) : source, path), source);
  if (!OBJECT_ID.test(commit ?? ''))
    throw new UserError(
      'A branch or a tag can change after you have read it. Pin the skill to all 40 digits of a commit: URL#COMMIT.',
    );

  const origin = `${url.replace(/\/\/[^/@]*@/, '//')}#${commit}${path === '.' ? '' : ` (${path})`}`;
  const folder = makeScratch();
  try {
    await gitWorkspace({ remote: { url: existsSync(url) ? resolve(url) : url }, folder }).open({ start: commit ?? '' });
    const inner = join(folder, path);
    if (existsSync(inner) && (await realpath(inner)) !== resolve(inner))
      throw new UserError(`${origin} cannot be added: ${path} is a link.`);
    return readSkillFolder(inner, origin);
  } catch (error) {
    throw error instanceof HostError ? new UserError(`${origin} could not be fetched. ${error.message}`) : error;
  } finally {
    removeScratch(folder);
  }
}
