import { highlighter, type SyntaxNode } from './highlighter.js';

/** A piece of a line. */
export interface Token {
  text: string;
  /** The highlighter's class for it. */
  syntax?: string | undefined;
  /** Whether this token is part of what differs between a removed line and its replacement. */
  isChanged?: boolean;
}

/** Text with a longer line gets no colours, because a grammar can take very long over minified code. */
const MAX_LINE_CHARS = 1000;
function flatten(node: SyntaxNode, syntax?: string): Token[] {
  if (node.type === 'text') return [{ text: node.value, syntax }];
  const [own = ''] = node.properties.className;
  return node.children.flatMap((child) => flatten(child, own.startsWith('hljs-') ? own : syntax));
}

/** The lines are coloured together, since a string or a comment may span several. */
export function colourLines(path: string, lines: string[]): Token[][] {
  const language = /[^./]*$/.exec(path)?.[0].toLowerCase() ?? '';
  if (!highlighter.registered(language) || lines.some(({ length }) => length > MAX_LINE_CHARS))
    return lines.map((text) => [{ text }]);
  const coloured: Token[][] = [[]];
  for (const { text, syntax } of highlighter
    .highlight(language, lines.join('\n'))
    .children.flatMap((node) => flatten(node)))
    for (const [at, piece] of text.split('\n').entries()) {
      if (at > 0) coloured.push([]);
      if (piece) coloured.at(-1)?.push({ text: piece, syntax });
    }
  return coloured;
}
