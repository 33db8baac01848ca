import { printable } from '@open-autonomy/core';
import { codeIn } from './markdown.ts';

const BREAK = '\u200b';
const AT_SIGN = /(?<![\w])(@|&commat;|&#0*64;|&#x0*40;)/gi;
const CLOSING_KEYWORD =
  /(?<![a-z])(c(?=lose[sd]?)|f(?=ix)|r(?=esolve))(?=[a-z]{2,7}[\s:*_[(\\]{0,9}(?:[\w.-]{1,100}\/[\w.-]{1,100})?(?:#|&#|&num;|GH-|<?https?:))/gi;

/** Puts a mark inside each thing that the host would act on. */
function interrupt(text: string, mark: () => string): string {
  const after = (match: string): string => match + mark();
  return printable(text)
    .replace(CLOSING_KEYWORD, after)
    .replace(AT_SIGN, after)
    .replace(/\[(?=(?:skip|no) (?:ci|actions)\]|(?:ci|actions) skip\])/gi, after)
    .replace(/skip-(?=checks:)/gi, after)
    .replace(/^[ \t]*\/(?=agent\b)/gim, after)
    .replace(/<(?=!--)/g, after);
}

/** Plain text, such as a title or a commit message, that pings no one, closes nothing and skips no CI. */
export function inertText(text: string): string {
  return interrupt(text, () => BREAK);
}

/** No printable text holds a control character, so none can forge a mark. */
const EDGE = '\u0001';
const MARK = new RegExp(`${EDGE}\\d+${EDGE}`, 'g');

/**
 * The same for Markdown. Code spans and blocks stay as written, because the host does not act on them. The parser
 * gives no positions within a line, so each mark is numbered, and those that it finds in code are taken out again.
 */
export function inertMarkdown(markdown: string): string {
  let marks = 0;
  const marked = interrupt(markdown, () => `${EDGE}${marks++}${EDGE}`);
  const inCode = new Set(marks > 0 ? codeIn(marked).join('\n').match(MARK) : []);
  return marked.replace(MARK, (mark) => (inCode.has(mark) ? '' : BREAK));
}
