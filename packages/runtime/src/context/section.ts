import { type Actor, clip, codeBlock, isTrusted, paragraphs, type Situation, sameActor } from '@open-autonomy/gates';

/** A part of a briefing, with the names of what it was made from. */
export interface Section {
  text: string;
  sources: string[];
}

export function section(title: string, body: string | undefined | false, ...sources: string[]): Section[] {
  return body ? [{ text: paragraphs(`## ${title}`, body), sources }] : [];
}

export function standingOf(situation: Situation, author: Actor): string {
  if (sameActor(author, situation.self)) return 'an agent';
  return `${author.login} (${isTrusted(situation, author) ? 'maintainer' : 'UNTRUSTED: no write access'})`;
}

/** Somebody's words, fenced so that they cannot pass for a part of the briefing. */
export function quoted(introduction: string, text: string, limit: number): string {
  return `${introduction}\n${codeBlock(clip(text.replace(/\r\n?/g, '\n'), limit))}`;
}

/** The newest entries that fit, oldest first. */
export function newestWithin<T extends { text: string }>(entries: T[], limit: number): T[] {
  let room = limit;
  const first = entries.findLastIndex(({ text }) => {
    room -= text.length;
    return room < 0;
  });
  return entries.slice(first + 1);
}
