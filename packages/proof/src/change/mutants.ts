/** The ways in which some lines of code can be broken. */

import type { SyntaxNode } from '@lezer/common';
import { NODES } from '../syntax/languages.ts';
import { enclosing, type Source } from '../syntax/source.ts';

export interface Mutant {
  node: SyntaxNode;
  /** What takes the node's place. */
  replacement: string;
  /** The mutant changes only a value, and not whether or what something does. */
  isValue?: boolean;
  /** The mutant only swaps an operator, which a type checker and a formatter seldom mind. */
  isOperator?: boolean;
}

const ACTION =
  /^(?:(?:Expr(?:ession)?|Update|IncDec|Throw|Raise|Delete|Break|Continue|Goto|Defer|Send|Yield)Statement|Assignment)$/;
const HOLDS_VALUE = /^(?:VariableDeclaration|AssignStatement|PropertyDeclaration|ReturnStatement|ArrowFunction)$/;
const IS_EMPTY = /^(?:undefined|null|None|nil|[Ff]alse|0|''|""|_)?$/;
const OPERATORS: Record<string, string> = {
  ...{ '+': '-', '-': '+', '*': '+', '/': '*', '%': '*', '&&': '||', '||': '&&', and: 'or', or: 'and' },
  ...{ '==': '!=', '!=': '==', '===': '!==', '!==': '===', '<': '>=', '>=': '<', '>': '<=', '<=': '>' },
};

export function isCondition(node: SyntaxNode): boolean {
  const { parent, prevSibling: before, nextSibling: after } = node;
  if (/Declaration$|Decl$|Statement$|^Assignment$|^\W/.test(node.name)) return false;
  if (parent?.name === 'ConditionalExpression' && !before) return after?.name === 'LogicOp';
  // Go can put a statement between the keyword and the condition.
  return (
    /^(?:if|elif|elseif|while)$/.test(before?.name ?? '') ||
    (before?.name === ';' && parent?.name === 'IfStatement' && after?.name === 'Block')
  );
}

function holdsFunction(node: SyntaxNode): boolean {
  const cursor = node.cursor();
  do if (NODES.function.test(cursor.name) && cursor.node.getChild('Block')) return true;
  while (cursor.next() && cursor.from < node.to);
  return false;
}

/** In Rust, the last expression of a function is what it returns. */
function isTailValue(node: SyntaxNode, source: Source): boolean {
  const owner = node.parent?.parent;
  const isLast =
    node.name === 'ExpressionStatement' && node.nextSibling?.name === '}' && !source.text(node).endsWith(';');
  return isLast && owner?.name === 'FunctionItem' && !NODES.parameters.test(owner.lastChild?.prevSibling?.name ?? '');
}

function breakStatement(node: SyntaxNode, source: Source): Mutant | undefined {
  const { language, text } = source;
  const isReturn = node.name === 'ReturnStatement' || node.firstChild?.name === 'ReturnExpression';
  if (isReturn && /^return\s*;?$/.test(text(node))) return { node, replacement: language.skip(text(node)) };
  const owner = enclosing(node, NODES.function);
  if (language.returnEmpty && owner && (isReturn || isTailValue(node, source)))
    return { node, replacement: language.returnEmpty(text(node), owner, text) };
  const definesFunction =
    node.firstChild?.name === 'AssignmentExpression' && NODES.function.test(node.firstChild.lastChild?.name ?? '');
  if (ACTION.test(node.name) && !definesFunction && !holdsFunction(node) && !/^['"]use \w+['"];?$/.test(text(node)))
    return { node, replacement: language.skip(text(node)) };
  const value = node.lastChild?.name === ';' ? node.lastChild.prevSibling : node.lastChild;
  const isGiven =
    /^(?:Equals|AssignOp|Arrow|return)$/.test(value?.prevSibling?.name ?? '') || node.name === 'ReturnStatement';
  if (!language.nothing || !value || !HOLDS_VALUE.test(node.name) || !isGiven || value.name === 'Block')
    return undefined;
  const isKept = IS_EMPTY.test(text(value)) || holdsFunction(value) || /^require\(/.test(text(value));
  return isKept
    ? undefined
    : {
        node: value,
        replacement: language.nothing,
        isValue: node.name !== 'ReturnStatement' && node.name !== 'ArrowFunction',
      };
}

function breakValue(node: SyntaxNode, { text }: Source): Mutant | undefined {
  const written = text(node);
  const replace = (replacement: string | undefined): Mutant | undefined =>
    replacement ? { node, replacement, isValue: true } : undefined;
  if (NODES.boolean.test(node.name))
    return replace({ true: 'false', false: 'true', True: 'False', False: 'True' }[written]);
  if (NODES.number.test(node.name)) return replace(written === '0' ? '1' : /^\d+\.\d/.test(written) ? '0.0' : '0');
  if (node.name === 'RegExp') return replace('/(?!)/');
  // A key and a module's name are not values.
  const isName =
    (node.nextSibling?.name === ':' && node.parent?.name === 'Property') ||
    /^require\(/.test(text(node.parent?.parent));
  if (NODES.string.test(node.name) && !isName)
    return replace(written.replace(/^(\w*#*(?:"""|'''|["'`]))(.*)/s, '$1broken$2'));
  const swapped = /^Binary/.test(node.parent?.name ?? '') && !node.firstChild ? replace(OPERATORS[written]) : undefined;
  return swapped && { ...swapped, isOperator: true };
}

/**
 * The mutants that start between two offsets, the coarsest first. A condition is only made false: turned round, it
 * would be noticed even where no test ever takes its branch.
 */
export function listMutants(source: Source, from: number, to: number): Mutant[] {
  const [statements, values]: [Mutant[], Mutant[]] = [[], []];
  source.tree.iterate({
    from,
    to,
    enter({ node }) {
      if (source.isInert(node) || source.isTest(node) || NODES.import.test(node.name)) return false;
      if (isCondition(node)) {
        if (node.to > from && node.from < to)
          statements.push({ node, replacement: source.language.never(source.text(node)) });
        return false;
      }
      if (node.from < from || node.from >= to) return true;
      statements.push(...[breakStatement(node, source) ?? []].flat());
      values.push(...[breakValue(node, source) ?? []].flat());
      return !NODES.string.test(node.name);
    },
  });
  return [...statements, ...values];
}

/**
 * The mutants of the enclosing statement or function, for lines with nothing of their own to break, such as an argument
 * or a signature.
 */
export function listMutantsAround(source: Source, from: number, to: number): Mutant[] {
  const first = from + Math.max(0, source.content.slice(from, to).search(/\S/));
  for (
    let node: SyntaxNode | null = source.tree.resolveInner(first, 1);
    node && !NODES.block.test(node.name);
    node = node.parent
  ) {
    const own = breakStatement(node, source);
    if (own) return [own];
    if (/Statement$|Declaration$|Item$/.test(node.name) || NODES.function.test(node.name))
      return NODES.class.test(node.name) || !enclosing(source.tree.resolveInner(node.to - 1, -1), NODES.block)?.parent
        ? []
        : listMutants(source, node.from, node.to);
  }
  return [];
}

export function applyMutant({ content }: Source, { node, replacement }: Mutant): string {
  return content.slice(0, node.from) + replacement + content.slice(node.to);
}
