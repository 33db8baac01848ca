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

const COMMAND = /^\s*\/agent(?:[ \t\u00a0]+(\S+))?(?=\s|$)/i;

/** A command starts a paragraph. In a quote, a list, code or the middle of a paragraph, it is only talk. */
export function parseCommand(body: string): Command | undefined {
  if (!/\/agent/i.test(body)) return undefined;
  const lines = splitLines(body);
  const start = ownPassages(body).find(({ standsAlone, line }) => standsAlone && COMMAND.test(lines[line] ?? ''));
  const written = start && asRendered(lines.slice(start.line).join('\n'), { keepsTags: true });
  const match = written ? COMMAND.exec(written) : null;
  if (!written || !match) return undefined;
  const rest = written.slice(match[0].length);
  return {
    word: (match[1] ?? '').toLowerCase().replace(/[.,:!]$/, ''),
    argument: (rest.split('\n', 1)[0] ?? '').trim(),
    text: rest.trim(),
  };
}
