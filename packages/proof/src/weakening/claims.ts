/**
 * A file of tests as a set of claims. A claim is one test, one assertion, or one entry of a table of cases, with all that decides
 * whether it runs. So a test that moves keeps its claims, and one that is reworded, skipped or left early does not.
 */

import type { SyntaxNode } from '@lezer/common';
import { NODES } from '../syntax/languages.ts';
import { children, findName, type Source } from '../syntax/source.ts';

export interface Claim {
  key: string;
  /** The claim's line, counted from 1. */
  line: number;
  text: string;
  /** The name or title of the test that the claim is in. */
  test?: string | undefined;
  isCase?: boolean;
}

interface Surroundings {
  /** The conditions, decorators and earlier exits that the claim stands under. */
  under: string;
  test?: string | undefined;
  /** The numbers that names have been given, such as a tolerance. */
  numbers: Map<string, string>;
  /** The file's own functions that assert, so that a call of one is a case. */
  helpers: Set<string>;
}

const ASSERTION = /assert|expect|should|verify|require \.|^t \. (?!test\b|Run\b)/i;
const FAILS = /^(?:throw|raise|self \. fail|pytest \. (?:raises|fail)|with pytest|panic|(?:process|sys) \. exit)\b/;
const CHECKS = /^_?(?:check|test|run|ensure|validate|compare|eq|equal|same|ok)/i;
const EXIT =
  /(?:^| )(?:return|continue|break|_?exit|[sS]kip\w*|xfail|todo|pytestmark|__test__|t \. end|process \. (?:on|once)|excepthook|atexit)(?: |$)|(?:assert|expect)\w*(?: \. \w+)* =(?! [=>])/;
const TEST_CALL = /^(?:await )?(?:t \. )?(?:test|it|specify|Run) \(/;
const GROUP_CALL = /^(?:describe|suite|context) \(/;
/** Statements that claim nothing: they say how many assertions there are, skip some, or bring names in. */
const NO_CLAIM = /^(?:t \. (?:plan|end|[sS]kip\w*) \(|pass$|"use strict"$|(?:const|let|var) .* = require \()/;

const isTitle = (node: SyntaxNode): boolean => NODES.string.test(node.name) && node.prevSibling?.name === '(';

/** What an assertion says when it fails, with the comma before it. A number in that place is a tolerance. */
function isMessage(node: SyntaxNode, { text }: Source): boolean {
  const [message, list] = [node.name === ',' ? node.nextSibling : node, node.parent];
  if (!message || !list || !(NODES.string.test(message.name) || message.name === 'VariableName')) return false;
  const callee = list.name === 'ArgList' ? text(list.prevSibling) : '';
  const operands =
    list.name === 'AssertStatement' || /\.(?:ok|notOk|assertTrue|assertFalse)$/.test(callee)
      ? 1
      : /(?<!Almost)(?:[eE]qual|same)$/.test(callee)
        ? 2
        : Infinity;
  return (
    message.prevSibling?.name === ',' &&
    list.getChildren(',').filter(({ from }) => from < message.from).length >= operands &&
    message.nextSibling?.name !== 'AssignOp'
  );
}

/** The outermost nodes under `node` that match. */
function findInside(node: SyntaxNode, matches: (inner: SyntaxNode) => boolean, stopsAt: RegExp = /^$/): SyntaxNode[] {
  return children(node).flatMap((child) =>
    matches(child) ? child : stopsAt.test(child.name) ? [] : findInside(child, matches, stopsAt),
  );
}

const isBlock = (node: SyntaxNode): boolean => NODES.block.test(node.name);

function findDefinition(statement: SyntaxNode): SyntaxNode | undefined {
  return [statement, ...children(statement)].find(
    ({ name }) => NODES.function.test(name) || NODES.class.test(name) || name === 'ModItem',
  );
}

function readStatement(source: Source, statement: SyntaxNode, surroundings: Surroundings): Claim[] {
  const { under, test, numbers, helpers } = surroundings;
  const plain = source.words(statement, isBlock).join(' ');
  const definition = findDefinition(statement);
  const name = definition && findName(definition);
  const isCall = TEST_CALL.test(plain) || GROUP_CALL.test(plain);
  const isTest = name
    ? NODES.function.test(definition.name) &&
      (/^test/i.test(source.text(name)) || /@ \w*Test\b|# \[ (?:\w+ : : )*test\b/.test(plain))
    : TEST_CALL.test(plain);
  const isGroup = GROUP_CALL.test(plain) || (!!definition && !NODES.function.test(definition.name));
  const title = isCall ? findInside(statement, isTitle, NODES.block)[0] : isTest || isGroup ? name : undefined;

  // In an assertion a list is part of what is expected. Elsewhere it is a table, to which cases may be added.
  const isTable = (node: SyntaxNode): boolean =>
    NODES.list.test(node.name) && !isCall && (!!definition || !ASSERTION.test(plain));
  const isLeftOut = (node: SyntaxNode): boolean =>
    isBlock(node) ||
    isTable(node) ||
    isMessage(node, source) ||
    (node.from === title?.from && node.to === title.to) ||
    (isTest && ((node.name === 'async' && source.language.comment !== '#') || NODES.parameters.test(node.name)));
  const words = source.words(statement, isLeftOut);
  const own = `${isTest ? 'test: ' : ''}${words.join(' ')}`.replace(/^test: (?:await )?(?:it|specify) /, 'test: test ');
  const values = ASSERTION.test(plain) ? words.map((word) => numbers.get(word) ?? '').join('') : '';
  const inside = isTest && title ? source.text(title).replace(/^(['"`])(.*)\1$/s, '$2') : test;
  const claim = (node: SyntaxNode, key: string): Claim => ({
    key: `${under}\n${key}`,
    line: source.lineOf(node.from) + 1,
    text: source.text(node).split('\n', 1)[0]?.trim() ?? '',
    test: inside,
    isCase: node !== statement,
  });

  const cases = findInside(statement, isTable, NODES.block).flatMap((table) =>
    children(table)
      .filter((entry) => /^\w/.test(entry.name) && !source.isInert(entry))
      .map((entry) =>
        claim(
          entry,
          `${own} [${source.words(entry).join(' ')}${entry.prevSibling?.name === ':' ? source.text(entry.prevSibling.prevSibling) : ''}]`,
        ),
      ),
  );
  // A group only matters to its tests if something is said about it, such as a skip.
  const isPlainGroup = isGroup && !/^[@#]|\b(?:skip|only|todo)\b/.test(own.replace(/^# \[ cfg \( test \) \]/, ''));
  // Know a helper by its name alone, since it may gain a parameter or a decorator and still say the same.
  const heading = name && !isTest && !isGroup ? source.text(name) : own;
  const blocks = findInside(statement, isBlock).flatMap((block, at) =>
    readBlock(source, block, {
      ...surroundings,
      under: isPlainGroup ? under : `${under}\n${heading} ${at}`,
      test: inside,
    }),
  );
  const callee = /^(?:await |self \. |this \. )?(\w+) \(/.exec(plain)?.[1];
  const asserts =
    ASSERTION.test(plain) ||
    ASSERTION.test(under.split('\n').at(-1) ?? '') ||
    helpers.has(callee ?? '') ||
    CHECKS.test(callee ?? '');
  const isClaim =
    !NO_CLAIM.test(plain) &&
    (isPlainGroup ? !!definition?.getChild('ArgList') : isTest || asserts || FAILS.test(plain));
  return [...(isClaim ? [claim(statement, own + values)] : []), ...cases, ...blocks];
}

function readBlock(source: Source, block: SyntaxNode, surroundings: Surroundings): Claim[] {
  const statements = children(block).filter(
    (node) => /^[A-Z]/.test(node.name) && !source.isInert(node) && !NODES.import.test(node.name),
  );
  const names = statements.map((statement) => {
    const definition = findDefinition(statement);
    return definition && source.language.comment === '#' ? source.text(findName(definition)) : '';
  });
  const said = statements.map((statement) =>
    findDefinition(statement)
      ? ''
      : source.words(statement, ({ name }) => NODES.function.test(name) || NODES.string.test(name)).join(' '),
  );
  const numbers = new Map(surroundings.numbers);
  for (const [, name = '', value] of said.map(
    (words) => /^(?:const |let |var )?(\w+) :? ?= ([-\d][\de .-]*)$/.exec(words) ?? [],
  ))
    if (value) numbers.set(name, `${numbers.get(name) ?? ''}=${value}`);

  let { under } = surroundings;
  return statements.flatMap((statement, at) => {
    // A definition that a later one shadows makes no claims, since in Python the later takes its place.
    const isShadowed = names[at] !== '' && names.includes(names[at] ?? '', at + 1);
    const claims = isShadowed ? [] : readStatement(source, statement, { ...surroundings, under, numbers });
    // An exit inside a test or a group, such as that test's `skip`, does not stop the statements after it.
    if (EXIT.test(said[at] ?? '') && !/^(?:x|f)?(?:test|it|describe)\b/.test(said[at] ?? ''))
      under += `\nafter ${said[at]}`;
    return claims;
  });
}

/** Reads a file's claims. With `onlyInnerTests`, only those of the tests inside a file of code. */
export function readClaims(source: Source, onlyInnerTests = false): Claim[] {
  const { topNode } = source.tree;
  const asserting = findInside(topNode, (node) => NODES.function.test(node.name) && !!findName(node)).filter(
    (node) => ASSERTION.test(source.text(node)) || /\bt\.\w+\(/.test(source.text(node)),
  );
  const start = {
    under: '',
    numbers: new Map(),
    helpers: new Set(asserting.map((node) => source.text(findName(node)))),
  };
  if (!onlyInnerTests) return readBlock(source, topNode, start);
  return findInside(topNode, (node) => source.isTest(node)).flatMap((node) => readStatement(source, node, start));
}
