import { fromMarkdown } from 'mdast-util-from-markdown';
import { visit } from 'unist-util-visit';

const BREAK = '\u200b';
const AT_SIGN = /(?<![\w])(@|&commat;|&#0*64;|&#x0*40;)/gi;
const CLOSING_KEYWORD =
  /(?<![a-z])(c(?=lose[sd]?)|f(?=ix)|r(?=esolve))(?=[a-z]{2,7}[\s:*_[(\\]{0,9}(?:[\w.-]{1,100}\/[\w.-]{1,100})?(?:#|&#|&num;|GH-|<?https?:))/gi;

/** Plain text, such as a title or a commit message, that pings no one, closes nothing and skips no CI. */
export function inertText(text: string): string {
  return text
    .replace(CLOSING_KEYWORD, `$1${BREAK}`)
    .replace(AT_SIGN, `$1${BREAK}`)
    .replace(/\[(?=(?:skip|no) (?:ci|actions)\]|(?:ci|actions) skip\])/gi, `[${BREAK}`)
    .replace(/skip-(?=checks:)/gi, `$&${BREAK}`)
    .replace(/^([ \t]*\/)(?=agent\b)/gim, `$1${BREAK}`)
    .replaceAll('<!--', `<${BREAK}!--`);
}

/** The same for Markdown. Code spans and blocks stay as written, because the host does not act on them. */
export function inertMarkdown(markdown: string): string {
  // Parsing is slow, and most texts hold nothing to defuse.
  if (inertText(markdown) === markdown) return markdown;
  return splitCode(markdown)
    .map(({ text, code }) => (code ? text : inertText(text)))
    .join('');
}

export function withoutCode(markdown: string): string {
  return splitCode(markdown)
    .map(({ text, code }) => (code ? ' ' : text))
    .join('');
}

function splitCode(markdown: string): { text: string; code: boolean }[] {
  if (!/[`~]| {4}|\t/.test(markdown)) return [{ text: markdown, code: false }];
  const parts: { text: string; code: boolean }[] = [];
  let done = 0;
  visit(fromMarkdown(markdown), ['code', 'inlineCode'], ({ position }) => {
    const [start = done, end = done] = [position?.start.offset, position?.end.offset];
    parts.push({ text: markdown.slice(done, start), code: false }, { text: markdown.slice(start, end), code: true });
    done = end;
  });
  return [...parts, { text: markdown.slice(done), code: false }];
}
