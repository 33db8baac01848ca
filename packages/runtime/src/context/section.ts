import {
  type Actor,
  asRead,
  clipMiddle,
  codeBlock,
  isTrusted,
  paragraphs,
  type Situation,
  sameActor,
  visibleText,
} from '@open-autonomy/gates';

/** A part of a briefing, with the names of what it was made from. */
export interface Section {
  text: string;
  sources: string[];
  /** What a maintainer wrote that the section does not hold whole. */
  unseen?: string[];
}

export function section(title: string, body: string | undefined | false, ...sources: string[]): Section[] {
  return body ? [{ text: paragraphs(`## ${title}`, body), sources }] : [];
}

export function describeAuthor(situation: Situation, author: Actor): string {
  if (sameActor(author, situation.self)) return 'an agent';
  const trusted = author.bot ? 'a bot that the maintainers trust' : 'maintainer';
  return `${author.login} (${isTrusted(situation, author) ? trusted : 'UNTRUSTED: no write access'})`;
}

/** A text as its page shows it, so that nothing reaches an agent that a maintainer could not have seen. */
export function readWords(situation: Situation, { author, body }: { author: Actor; body: string }): string {
  return asRead(situation.wording, body, {
    keepsTags: isTrusted(situation, author) || sameActor(author, situation.self),
  });
}

export function withUnseen(sections: Section[], unseen: string[] = []): Section[] {
  return sections.map((one) => ({ ...one, unseen }));
}

/** Somebody's words, fenced so that they cannot pass for a part of the briefing. */
export function quoted(introduction: string, text: string, limit: number): string {
  return `${introduction}\n${codeBlock(clipMiddle(visibleText(text), limit))}`;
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
