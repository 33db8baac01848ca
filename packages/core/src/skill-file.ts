import { parseDocument } from 'yaml';
import { decodeText } from './input/decode.ts';

/** A `SKILL.md`, as the Agent Skills format has it. */
export interface Skill {
  name: string;
  description: string;
  /** Without the front matter. */
  instructions: string;
}

export const FRONT_MATTER = /^\s*---[ \t]*\n([\s\S]*?)\n---[ \t]*(?:\n|$)/;

/** The skill, or why the file is none. */
export function parseSkill(content: Uint8Array | string): Skill | { fault: string } {
  const text = decodeText(content);
  const header = parseDocument(FRONT_MATTER.exec(text)?.[1] ?? '');
  const [name, description] = [header.get('name'), header.get('description')];
  if (header.errors.length > 0) return { fault: 'its front matter is not valid YAML' };
  if (typeof name !== 'string' || !/^[a-z0-9][a-z0-9-]{0,63}$/.test(name))
    return { fault: 'its front matter needs a `name` of at most 64 lower-case letters, digits and hyphens' };
  if (typeof description !== 'string' || description.trim() === '' || description.length > 1024)
    return { fault: 'its front matter needs a `description` of at most 1024 characters' };
  return { name, description: description.trim(), instructions: text.replace(FRONT_MATTER, '').trim() };
}
