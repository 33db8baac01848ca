import MarkdownIt from 'markdown-it';

export type Token = ReturnType<MarkdownIt['parse']>[number];

// Anybody can write the input, and this parser takes linear time and bounds its nesting.
const parser = new MarkdownIt({ html: true });

/** The blocks in reading order. A block's `map` counts the lines that `splitLines` gives. */
export function parseMarkdown(markdown: string): Token[] {
  return parser.parse(markdown.replace(/^\ufeff/, ''), {});
}

export function splitLines(text: string): string[] {
  return text.replace(/^\ufeff/, '').split(/\r\n?|\n/);
}

/** A paragraph, heading or table cell in the author's own words. */
export interface Passage {
  /** Without markup. Code, images and struck words are each one `…`. */
  text: string;
  /** Whether it is a paragraph that stands in no list or table. */
  standsAlone: boolean;
  /** From 0. */
  line: number;
}

function wordsIn(inline: Token): string {
  let struck = 0;
  const parts = (inline.children ?? []).map(({ type, content, nesting }) => {
    if (type === 's_open' || type === 's_close') struck += nesting;
    if (type.endsWith('break')) return '\n';
    if (struck > 0 || type === 'code_inline' || type === 'image') return '…';
    return type === 'text' ? content : '';
  });
  return parts.join('');
}

/** What the author says, as against what they quote or show as code. */
export function ownPassages(markdown: string): Passage[] {
  let quoted = 0;
  return parseMarkdown(markdown).flatMap((token, at, tokens): Passage[] => {
    if (token.tag === 'blockquote') quoted += token.nesting;
    if (token.type === 'html_block') quoted += depthChange(token.content);
    if (token.type !== 'inline' || quoted > 0) return [];
    const standsAlone = token.level === 1 && tokens[at - 1]?.type === 'paragraph_open';
    return [{ text: wordsIn(token), standsAlone, line: token.map?.[0] ?? 0 }];
  });
}

/** HTML can quote too. */
function depthChange(html: string): number {
  const tags = html.match(/<\/?(?:blockquote|pre|code)\b/gi) ?? [];
  return tags.reduce((depth, tag) => depth + (tag.startsWith('</') ? -1 : 1), 0);
}

/** The text of each code span and block. */
export function codeIn(markdown: string): string[] {
  return parseMarkdown(markdown)
    .flatMap((token) => token.children ?? [token])
    .filter(({ type }) => ['code_inline', 'code_block', 'fence'].includes(type))
    .map(({ content }) => content);
}
