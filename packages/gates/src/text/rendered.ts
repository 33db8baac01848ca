/** Markdown less all that its page does not show, so that an agent reads what a maintainer read. */

import { printable } from '@open-autonomy/core';
import type { Wording } from './advice.ts';
import { parseMarkdown, splitLines, type Token } from './markdown.ts';
import { withoutMarker } from './marker.ts';

/** Invisible characters. One or two joiners in a row are left, since some scripts and emoji need them. */
const INVISIBLE = /(?!\p{Join_Control}|\ufe0f)\p{Default_Ignorable_Code_Point}|(?:\p{Join_Control}|\ufe0f){3,}/gu;
/** A comment, instruction or tag. One that is never closed runs to the end. */
const HTML = /<!--.*?(?:-->|$)|<[?!][^>]*>?|<\/?[a-z](?:[^>"']|"[^"]*"?|'[^']*'?)*>?/gis;
const BLOCK_MARKERS = /^(?:[\s>]|[-+*]\s|\d{1,9}[.)]\s)*(?:#{1,6}\s+)?/;

/** `keepsTags` leaves a bare tag such as the `<T>` of a type, for an author whose every word counts. */
function withoutHtml(html: string, keepsTags: boolean): string {
  return html.replace(HTML, (tag) => {
    const image = /^<img\s(?:[^>]*\s)?src=["']?(https?:[^\s"'>]+)/i.exec(tag)?.[1];
    if (image) return `![](${image})`;
    const link = /^<a\s(?:[^>]*\s)?href=["']?([^\s"'>]+)/i.exec(tag)?.[1];
    if (link && keepsTags) return `<a href="${link}">`;
    return keepsTags && /^<\/?[\w-]+ ?\/?>$/.test(tag) ? tag : '';
  });
}

function inlineText({ children }: Token, keepsTags: boolean): string {
  let address = '';
  const parts = (children ?? []).map((token, at, tokens) => {
    switch (token.type) {
      case 'text':
        return token.content;
      case 'code_inline':
        return token.markup + token.content + token.markup;
      case 'softbreak':
      case 'hardbreak':
        return '\n';
      case 'html_inline':
        return withoutHtml(token.content, keepsTags);
      case 'image':
        return `![](${token.attrGet('src')})`;
      case 'link_open':
        // A link without words shows nothing.
        address = tokens[at + 1]?.type === 'link_close' ? '' : (token.attrGet('href') ?? '');
        return '[';
      case 'link_close':
        return `](${address})`;
      default:
        return token.markup;
    }
  });
  return parts.join('');
}

function mayHide({ children }: Token): boolean {
  return (children ?? []).some(({ type }) => ['html_inline', 'image', 'link_open'].includes(type));
}

/** A footnote that nothing refers to is not shown. */
function withoutStrayFootnotes(text: string, referred: ReadonlySet<string>): string {
  const parts = text.split(/^(?=[\s>]{0,20}\[\^[^\]\s]{1,100}\]:)/m);
  const isShown = (part: string): boolean => {
    const name = /^[\s>]{0,20}(\[\^[^\]\s]{1,100}\]):/.exec(part)?.[1];
    return name === undefined || referred.has(name);
  };
  return parts.filter(isShown).join('');
}

/** Blocks that hide nothing stay as they were written. Link definitions are in no block, and so are left out. */
export function asRendered(markdown: string, { keepsTags = false } = {}): string {
  const lines = splitLines(markdown);
  const footnotes = new Set(markdown.match(/\[\^[^\]\s]{1,100}\](?!:)/g));
  let shown = '';
  let lastLine = 0;
  const show = ([from, to]: [number, number], text: string): void => {
    shown += `${from > lastLine ? '\n' : ''}${text}\n`;
    lastLine = to;
  };

  let row: string[] = [];
  for (const token of parseMarkdown(markdown)) {
    const { type, map } = token;
    if (type === 'tr_open') row = [];
    if (type === 'inline' && !map) row.push(inlineText(token, keepsTags));
    if (type === 'tr_close') shown += `| ${row.join(' | ')} |\n`;
    if (type === 'thead_close') shown += `|${' --- |'.repeat(row.length)}\n`;
    if (!map) continue;

    const written = (): string => lines.slice(...map).join('\n');
    if (type === 'table_open') show(map, '');
    else if (type === 'code_block' || type === 'hr') show(map, written());
    // Of the words after an opening fence, only the language is used.
    else if (type === 'fence') show(map, written().replace(/([`~]{3,}) *([\w+#-]{1,20}(?=\s|$))?.*/, '$1$2'));
    else if (type === 'inline') {
      const markers = BLOCK_MARKERS.exec(lines[map[0]] ?? '')?.[0] ?? '';
      show(map, withoutStrayFootnotes(mayHide(token) ? markers + inlineText(token, keepsTags) : written(), footnotes));
    } else if (type === 'html_block') {
      show(map, withoutHtml(token.content, keepsTags).trim());
      if (token.content.lastIndexOf('<!--') > token.content.lastIndexOf('-->')) break;
    }
  }
  return visibleText(shown).replace(/^\n+/, '').trimEnd();
}

/** A text as the people of this host read it. Agents are shown the same. */
export function asRead({ isPlainText }: Wording, text: string, options: { keepsTags?: boolean } = {}): string {
  return isPlainText ? visibleText(withoutMarker(text)).trimEnd() : asRendered(text, options);
}

/** Removes invisible characters from text that is no Markdown, such as a title. */
export function visibleText(text: string): string {
  return printable(text).replace(INVISIBLE, '');
}
