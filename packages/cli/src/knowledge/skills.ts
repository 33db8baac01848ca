import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  applyInstall,
  type Change,
  decodeText,
  folderReader,
  type PlannedFile,
  parseSkill,
  plural,
  quote,
  SKILLS_DIR,
  suggest,
  UserError,
} from '@open-autonomy/core';
import type { CommonOptions } from '@open-autonomy/engine/options';
import { oneLine } from '@open-autonomy/gates';
import { fetchSkill, type SourceFlags } from '@open-autonomy/install/agents/skill-source';
import { changePolicy, readWorkingInstallation, TAKES_EFFECT } from '@open-autonomy/install/working-policy';
import { listSharedSkills } from '@open-autonomy/runtime';
import { columns, print, show } from '../terminal/output.ts';

interface ListedSkill {
  name: string;
  description: string;
  /** `agent` means that the skill is one agent's own. */
  state: 'enabled' | 'disabled' | 'agent' | 'invalid';
}

async function readInstalled(dir: string): Promise<ListedSkill[]> {
  const { profile, policy } = await readWorkingInstallation(dir);
  const names = existsSync(join(dir, SKILLS_DIR)) ? readdirSync(join(dir, SKILLS_DIR)).sort() : [];
  return names.flatMap((name): ListedSkill[] => {
    const path = `${SKILLS_DIR}/${name}/SKILL.md`;
    const content = folderReader(dir)(path);
    if (content === undefined) return [];
    const skill = parseSkill(content);
    const description = 'fault' in skill ? skill.fault : skill.description;
    if (listSharedSkills(profile, [path]).size === 0) return [{ name, description, state: 'agent' }];
    return [
      {
        name,
        description,
        state: 'fault' in skill ? 'invalid' : policy.skills.disabled.includes(name) ? 'disabled' : 'enabled',
      },
    ];
  });
}

async function requireSkill(dir: string, name: string): Promise<ListedSkill> {
  const skills = await readInstalled(dir);
  const skill = skills.find((one) => one.name === name);
  if (!skill)
    throw new UserError(
      `There is no skill ${quote(name)}: ${
        suggest(
          name,
          skills.map((one) => one.name),
        ) ?? 'add one with `open-autonomy skills add`'
      }`,
    );
  return skill;
}

export async function listSkills(options: CommonOptions): Promise<void> {
  const skills = await readInstalled(options.dir);
  const rows = skills.map(({ name, state, description }) => [
    name,
    state === 'agent' ? "an agent's own" : state,
    oneLine(description, 90),
  ]);
  show(options, { skills }, () => columns([['SKILL', 'STATE', 'DESCRIPTION'], ...rows]).join('\n'));
}

export async function viewSkill(name: string, { dir }: CommonOptions): Promise<void> {
  await requireSkill(dir, name);
  print(decodeText(folderReader(dir)(`${SKILLS_DIR}/${name}/SKILL.md`) ?? '').trimEnd());
}

export async function addSkill(source: string, { dir, ...flags }: CommonOptions & SourceFlags): Promise<void> {
  await readWorkingInstallation(dir);
  const { skill, files, origin } = await fetchSkill(source, flags);
  const home = `${SKILLS_DIR}/${skill.name}`;
  if (existsSync(join(dir, home))) throw new UserError(`${home} already exists. Remove it first, to replace it.`);
  const pinned = /#[0-9a-f]{40}/.test(origin) ? [{ path: '.source', content: `${origin}\n` }] : [];
  const changes = [...files.filter(({ path }) => path !== '.source'), ...pinned].map((source): Change => {
    const file: PlannedFile = { ...source, path: `${home}/${source.path}`, ownership: 'seeded' };
    return { path: file.path, ownership: file.ownership, action: 'create', file };
  });
  applyInstall(changes, dir);
  print(`Added ${home}, with ${plural(files.length, 'file')}. Read it, since agents will follow it. ${TAKES_EFFECT}`);
}

export async function switchSkill(name: string, isOn: boolean, { dir }: CommonOptions): Promise<void> {
  const { state } = await requireSkill(dir, name);
  if (state === 'agent')
    throw new UserError(`${name} is an agent's own skill. To do without that agent, run \`open-autonomy remove\`.`);
  const others = (await readWorkingInstallation(dir)).policy.skills.disabled.filter((other) => other !== name);
  await changePolicy(dir, { 'skills.disabled': isOn ? others : [...others, name] });
  print(`${name} is ${isOn ? 'enabled' : 'disabled'}. ${TAKES_EFFECT}`);
}
