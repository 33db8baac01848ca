export type SyntaxNode =
  { type: 'text'; value: string } | { type: 'element'; properties: { className: string[] }; children: SyntaxNode[] };

export const highlighter: {
  registered(language: string): boolean;
  highlight(language: string, code: string): { children: SyntaxNode[] };
};
