/** The pieces of new code that run only in some cases, with the ways to break each. */

import type { SyntaxNode } from '@lezer/common';
import { NODES } from '../syntax/languages.ts';
import { children, type Source } from '../syntax/source.ts';
import { isCondition, listMutants, type Mutant } from './mutants.ts';

export interface Branch {
  from: number;
  to: number;
  mutants: Mutant[];
  /** One of its mutants shows only that a test comes here, and not that the test looks at the result. */
  hasTrap: boolean;
}

const CASE_LABEL = /^(?:Case|CaseLabel|DefaultLabel|SwitchLabel)$/;
const HOLDS_A_BRANCH = /^(?:CatchClause|MatchClause|TryStatement)$|For|While/;
/** The mutants that are tried before the trap, few enough that its turn always comes. */
const BEFORE_TRAP = 3;

function isPunctuation({ name }: SyntaxNode): boolean {
  return /^\W+$/.test(name);
}

/** The statements of the `else`, case, handler or loop that begins at this node. */
function findStatements(node: SyntaxNode): SyntaxNode[] {
  const { name, parent, prevSibling: before } = node;
  if (/^(?:MatchArm|SwitchRule)$/.test(name))
    return children(node)
      .filter((one) => !isPunctuation(one))
      .slice(-1);
  if (/^(?:Case|Default)Statement$/.test(name))
    return children(node).filter((one) => /Statement$|Declaration$/.test(one.name));
  if (CASE_LABEL.test(name) && parent?.name !== 'SwitchRule') {
    const statements: SyntaxNode[] = [];
    for (let next = node.nextSibling; next && !CASE_LABEL.test(next.name); next = next.nextSibling)
      statements.push(next);
    return statements;
  }
  const isElse = before?.name === 'else' && !/^If/.test(name) && parent?.name !== 'ConditionalExpression';
  const isBody =
    NODES.block.test(name) && HOLDS_A_BRANCH.test(parent?.name ?? '') && !/^(?:try|finally)$/.test(before?.name ?? '');
  return isElse || isBody ? [node] : [];
}

/** Where types are checked, a branch may have no other mutant that builds. */
function findTrap(source: Source, first: SyntaxNode, isAlone: boolean): Mutant[] {
  const { trap } = source.language;
  const isBlock = NODES.block.test(first.name);
  const node = isBlock ? children(first).find((one) => !isPunctuation(one) && !source.isInert(one)) : first;
  if (!trap || !node || /^unreachable\b/.test(source.text(node))) return [];
  const trapped = `${trap} ${source.text(node)}`;
  return [{ node, replacement: isAlone && !isBlock ? `{ ${trapped} }` : trapped }];
}

function toBranch(source: Source, node: SyntaxNode): Branch | undefined {
  if (isCondition(node)) {
    const body = /^If/.test(node.parent?.name ?? '') && node.nextSibling;
    return body
      ? { from: node.from, to: body.to, mutants: listMutants(source, node.from, body.to), hasTrap: false }
      : undefined;
  }
  const statements = findStatements(node).filter(
    (one) => !isPunctuation(one) && !source.isInert(one) && one.name !== 'BreakStatement',
  );
  const [first, last] = [statements[0], statements.at(-1)];
  if (!first || !last) return undefined;
  const own = listMutants(source, first.from, last.to);
  const trap = findTrap(source, first, !/Case|Label|Default/.test(node.name));
  const mutants = trap.length > 0 ? [...own.slice(0, BEFORE_TRAP), ...trap] : own;
  return { from: node.from, to: last.to, mutants, hasTrap: trap.length > 0 };
}

/**
 * Whether this is an `else` inside another new branch, or after a new `else if`. Honest fixes so often leave those
 * untested that they count with the part around them.
 */
function isLastResort(node: SyntaxNode, from: number, earlier: readonly Branch[]): boolean {
  if (node.prevSibling?.name !== 'else' || !node.parent) return false;
  const links = [node.parent.prevSibling, ...children(node.parent).filter(({ name }) => name !== 'else')];
  const endsChain = links.some((one) => one && one.from >= from && /^(?:else|elif|elseif)$/.test(one.name));
  return endsChain || earlier.some((outer) => outer.to >= node.to);
}

/** The branches that lie wholly between two offsets. */
export function listBranches(source: Source, from: number, to: number): Branch[] {
  const branches: Branch[] = [];
  source.tree.iterate({
    from,
    to,
    enter({ node }) {
      if (source.isInert(node) || source.isTest(node)) return false;
      const branch = node.from >= from ? toBranch(source, node) : undefined;
      if (branch && branch.to <= to + 1 && branch.mutants.length > 0 && !isLastResort(node, from, branches))
        branches.push(branch);
      return !isCondition(node);
    },
  });
  return branches;
}
