import { type Document, parseDocument } from 'yaml';
import { decodeText } from './input/decode.ts';

/** A `SKILL.md`, as the Agent Skills format has it. */
export interface Skill {
  name: string;
  description: string;
  /** Without the front matter. */
  instructions: string;
}

export const FRONT_MATTER = /^\s*---[ \t]*\n([\s\S]*?)\n---[ \t]*(?:\n|$)/;

/** Front matter is limited in size, because the YAML parser's time grows with the square of the number of keys. */
const MAX_FRONT_MATTER_CHARS = 20_000;

/** The skill's front matter, or why it is not read. */
export function parseFrontMatter(text: string): Document | { fault: string } {
  const header = FRONT_MATTER.exec(text)?.[1] ?? '';
  return header.length > MAX_FRONT_MATTER_CHARS
    ? { fault: `its front matter has more than ${MAX_FRONT_MATTER_CHARS} characters` }
    : parseDocument(header);
}

/** The skill, or why the file is none. */
export function parseSkill(content: Uint8Array | string): Skill | { fault: string } {
  const text = decodeText(content);
  const header = parseFrontMatter(text);
  if ('fault' in header) return header;
  const [name, description] = [header.get('name'), header.get('description')];
  if (header.errors.length > 0) return { fault: 'its front matter is not valid YAML' };
  if (typeof name !== 'string' || !/^[a-z0-9][a-z0-9-]{0,63}$/.test(name))
    return { fault: 'its front matter needs a `name` of at most 64 lower-case letters, digits and hyphens' };
  if (typeof description !== 'string' || description.trim() === '' || description.length > 1024)
    return { fault: 'its front matter needs a `description` of at most 1024 characters' };
  return { name, description: description.trim(), instructions: text.replace(FRONT_MATTER, '').trim() };
}
