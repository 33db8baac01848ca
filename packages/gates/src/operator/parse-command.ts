import { ownPassages, splitLines } from '../text/markdown.ts';
import { asRendered } from '../text/rendered.ts';

export interface Command {
  /** In lower case. */
  word: string;
  /** The rest of its line. */
  argument: string;
  /** Everything after the word, over all lines. */
  text: string;
}

/**
 * Matches `/agent` and the command's name. The name ends at the first character that no name has, since many languages
 * put no space there.
 */
const COMMAND = /^\s*\/agent(?:[^\S\n]+([\w-]+|\S+)|(?=\s|$))/i;
const LEADING_PUNCTUATION = /^[.,:;!?、。，：；！？]+/;
/** Matches an option such as `--reset`, also with a dash, since phones turn two hyphens into one dash. */
const OPTION = /^(?:--|[–—])(\w[\w-]*)\s*/;

/**
 * Turns the full-width forms that East Asian keyboards give into ASCII. Each is one character, so no position changes.
 */
function narrow(text: string): string {
  return text.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'));
}

export function splitOption(text: string): { option: string | undefined; rest: string } {
  const [written = '', option] = OPTION.exec(text) ?? [];
  return { option: option?.toLowerCase(), rest: text.slice(written.length) };
}

/**
 * Finds the command in a comment. It must start a paragraph: in a quote, a list, code or the middle of a paragraph, it
 * is only talk.
 */
export function parseCommand(body: string): Command | undefined {
  if (!/\/agent/i.test(narrow(body))) return undefined;
  const lines = splitLines(body);
  const start = ownPassages(body).find(
    ({ standsAlone, line }) => standsAlone && COMMAND.test(narrow(lines[line] ?? '')),
  );
  const written = start && asRendered(lines.slice(start.line).join('\n'), { keepsTags: true });
  const match = written ? COMMAND.exec(narrow(written)) : null;
  if (!written || !match) return undefined;
  const rest = written.slice(match[0].length).replace(LEADING_PUNCTUATION, '');
  return {
    word: (match[1] ?? '').toLowerCase(),
    argument: (rest.split('\n', 1)[0] ?? '').trim(),
    text: rest.trim(),
  };
}
