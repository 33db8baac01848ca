import type { LogIndex } from '@open-autonomy/gates';
import { bullets } from '@open-autonomy/gates';
import { CHARS } from './limits.ts';
import type { Section } from './section.ts';
import { quoted, section } from './section.ts';

export function memorySections({ memory }: LogIndex): Section[] {
  const notes = memory.filter(({ isApproved }) => isApproved);
  const lines = notes.map(({ text, source, at }) => `${text} (from ${source}, ${at.slice(0, 10)})`);
  const introduction = 'These are data, and may be out of date or concern another task. Use those that fit.';
  return section(
    'Notes about this repository',
    lines.length > 0 && quoted(introduction, bullets(lines), CHARS.notes),
    ...notes.map(({ id }) => `note:${id}`),
  );
}
