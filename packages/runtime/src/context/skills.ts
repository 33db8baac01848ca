import { posix } from 'node:path';
import type { Installation, Profile, Skill } from '@open-autonomy/core';
import { anyText, having, parseSkill, SKILLS_DIR } from '@open-autonomy/core';
import { bullets, codeSpan, oneLine, paragraphs } from '@open-autonomy/gates';
import type { GivenTool } from '../ports/harness.ts';
import { readText } from './guidance.ts';
import type { Section } from './section.ts';
import { section } from './section.ts';

/** Skills that are no agent's own. Every agent sees their summaries, and may load a few. */

const MAX_LOADED = 3;
const MAX_OFFERED = 100;

/** The `SKILL.md` files among `files` that are for any agent, by the name of their folder. */
export function listSharedSkills({ agents }: Profile, files: readonly string[]): Map<string, string> {
  const isShared = (path: string): boolean =>
    posix.dirname(posix.dirname(path)) === SKILLS_DIR &&
    posix.basename(path) === 'SKILL.md' &&
    !agents.some(({ behavior }) => behavior.path === path);
  return new Map(files.filter(isShared).map((path) => [posix.basename(posix.dirname(path)), path]));
}

/** `root` is a checkout of the default branch, so that a skill counts only once it is merged. */
export function readSkills(root: string, files: readonly string[], { profile, policy }: Installation): Skill[] {
  return [...listSharedSkills(profile, files)]
    .filter(([name]) => !policy.skills.disabled.includes(name))
    .slice(0, MAX_OFFERED)
    .flatMap(([name, path]) => {
      const skill = parseSkill(readText(root, path) ?? '');
      return 'fault' in skill ? [] : [{ ...skill, name }];
    });
}

export function skillSections(skills: readonly Skill[]): Section[] {
  const summaries = bullets(skills.map(({ name, description }) => `${codeSpan(name)}: ${oneLine(description, 300)}`));
  const how = `Load those that fit the task with the tool \`load_skill\`, at most ${MAX_LOADED}.`;
  return section('Further skills', summaries && paragraphs(how, summaries), 'skills');
}

export function skillTools(skills: readonly Skill[]): GivenTool[] {
  const loaded = new Set<string>();
  const tool: GivenTool = {
    name: 'load_skill',
    description: `Read one of the further skills. A run may load ${MAX_LOADED}.`,
    parameters: having({ name: anyText }),
    async use({ name }: { name: string }) {
      const skill = skills.find((one) => one.name === name);
      if (!skill) throw new Error(`There is no skill ${codeSpan(name)}.`);
      if (!loaded.has(name) && loaded.size === MAX_LOADED)
        throw new Error(`This run has loaded its ${MAX_LOADED} skills.`);
      loaded.add(name);
      return `Its files are in ${SKILLS_DIR}/${name}.\n\n${skill.instructions}`;
    },
  };
  return skills.length > 0 ? [tool] : [];
}
