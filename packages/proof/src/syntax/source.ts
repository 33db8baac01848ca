import type { SyntaxNode, Tree } from '@lezer/common';
import { findLanguage, type Language, NODES, type NodeText } from './languages.ts';

/** Comments that a compiler or a shell obeys. */
const DIRECTIVE = /^(?:#!|\/\/go:|\/\/ \+build|\/\/export )/;
const STATEMENT = /(?:Statement|Declaration|Decl)$/;

/** A file's text with its syntax tree. Lines count from 0. */
export class Source {
  readonly tree: Tree;
  readonly #lineStarts: number[];
  readonly content: string;
  readonly language: Language;
  readonly #parse: (text: string) => Tree;

  constructor(content: string, language: Language, parse: (text: string) => Tree) {
    this.content = content;
    this.language = language;
    this.#parse = parse;
    this.tree = parse(content.replace(/^\ufeff/, '\n'));
    this.#lineStarts = [0, ...[...content.matchAll(/\n/g)].map(({ index }) => index + 1)];
  }

  /** Parses a file. Gives undefined for a language without a parser. */
  static async open(path: string, content: string): Promise<Source | undefined> {
    const language = findLanguage(path);
    const parser = await language?.load(path);
    return language && parser && new Source(content, language, (text) => parser.parse(text));
  }

  readonly text: NodeText = (node) => (node ? this.content.slice(node.from, node.to) : '');

  with(content: string): Source {
    return new Source(content, this.language, this.#parse);
  }

  offsetOf(line: number): number {
    return this.#lineStarts[line] ?? this.content.length;
  }

  lineOf(offset: number): number {
    let [low, high] = [0, this.#lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.offsetOf(middle) <= offset) low = middle;
      else high = middle;
    }
    return low;
  }

  /**
   * Counts syntax errors. A grammar does not know all of its language, so the count is compared with the original's.
   */
  countErrors(): number {
    let errors = 0;
    for (const cursor = this.tree.cursor(); cursor.next(); ) errors += Number(cursor.type.isError);
    return errors;
  }

  isInert(node: SyntaxNode): boolean {
    if (NODES.comment.test(node.name)) return !DIRECTIVE.test(this.text(node));
    return this.language.isInert?.(node, this.text) ?? false;
  }

  isTest(node: SyntaxNode): boolean {
    return this.language.isTest?.(node, this.text) ?? false;
  }

  /** What a node says, whatever its layout, comments, types and style of quotes. */
  words(root: SyntaxNode = this.tree.topNode, isLeftOut: (node: SyntaxNode) => boolean = () => false): string[] {
    const words: string[] = [];
    const add = (from: number, to: number): void => {
      for (const [word] of this.content.slice(from, to).matchAll(/[\p{L}\p{N}_$]+|[^\s;\ufeff]/gu)) {
        if (/^[)\]}]$/.test(word) && words.at(-1) === ',') words.pop();
        words.push(word);
      }
    };
    const visit = (node: SyntaxNode): void => {
      if (this.isInert(node) || (node !== root && isLeftOut(node))) return;
      if (NODES.string.test(node.name) || node.name === 'RegExp')
        return void words.push(
          this.text(node)
            .replaceAll('\r\n', '\n')
            .replace(/^'(.*)'$/s, '"$1"'),
        );
      let at = node.from;
      for (let child = node.firstChild; child; child = child.nextSibling) {
        add(at, child.from);
        visit(child);
        at = child.to;
      }
      add(at, node.to);
      // Mark the end of each statement, which the source may show only by line breaks and indentation.
      if (STATEMENT.test(node.name) && node !== root) words.push(';');
    };
    visit(root);
    return words;
  }

  /** The words of the code alone, without the tests inside it. */
  code(): string {
    return this.words(this.tree.topNode, (node) => this.isTest(node)).join(' ');
  }
}

export function children(node: SyntaxNode): SyntaxNode[] {
  const all: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) all.push(child);
  return all;
}

/** The nearest node around this one whose name matches. */
export function enclosing(node: SyntaxNode | null, kind: RegExp): SyntaxNode | undefined {
  for (let parent = node?.parent; parent; parent = parent.parent) if (kind.test(parent.name)) return parent;
  return undefined;
}

/** The name of a function or a class, or of the variable or property that holds it. */
export function findName(node: SyntaxNode): SyntaxNode | undefined {
  const isNamed = (one: SyntaxNode): boolean => NODES.name.test(one.name);
  const own = /^(?:Arrow|Lambda|Closure)/.test(node.name) ? undefined : children(node).find(isNamed);
  const { parent } = node;
  if (own || !parent) return own;
  if (/^(?:VariableDeclaration|Property)$/.test(parent.name)) return children(parent).find(isNamed);
  const target = parent.name === 'AssignmentExpression' ? parent.firstChild : undefined;
  return (target?.name === 'MemberExpression' ? target.lastChild : target) ?? undefined;
}
