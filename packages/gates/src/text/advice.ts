/** The gates say which command helps, and on which item. How a person gives it is for the place where they read. */

import { codeSpan } from './format.ts';

export interface Wording {
  /** What a person does with a command, such as `comment`. */
  verb: string;
  /** What the command starts with. */
  program: string;
  /** Whether the item's number follows, since nothing else tells which is meant. */
  namesItem: boolean;
  /** People read texts as they were typed, and not as a page that Markdown makes. */
  isPlainText?: boolean;
}

export const COMMENT_WORDING: Wording = { verb: 'comment', program: '/agent', namesItem: false };

interface Reader {
  wording: Wording;
  item?: { number: number | null };
}

/** Such as `` `/agent retry` ``. */
export function spellCommand({ wording: { program, namesItem }, item }: Reader, words: string): string {
  return codeSpan([program, namesItem && (item?.number ?? 'TASK'), words].filter(Boolean).join(' '));
}

/** Such as ``comment `/agent retry` ``, within a sentence. */
export function advise(reader: Reader, words: string): string {
  return `${reader.wording.verb} ${spellCommand(reader, words)}`;
}

/** Like `advise`, but capitalised to start a sentence. */
export function instruct(reader: Reader, words: string): string {
  return advise(reader, words).replace(/^./, (initial) => initial.toUpperCase());
}
