/** What is known of each language that has a parser: the names of its grammar's nodes, and how its lines are broken. */

import type { Parser, SyntaxNode } from '@lezer/common';

export type NodeText = (node: SyntaxNode | null | undefined) => string;

export interface Language {
  files: RegExp;
  load(path: string): Promise<Parser>;
  comment: '//' | '#';
  /** Types and the like, which change nothing that runs. Comments are known without this. */
  isInert?(node: SyntaxNode, text: NodeText): boolean;
  /** A test inside a file of code. */
  isTest?(node: SyntaxNode, text: NodeText): boolean;
  /** The condition, made never to hold. Its names stay in use, for a compiler that insists on that. */
  never(condition: string): string;
  /** The statement, made never to run. */
  skip(statement: string): string;
  /** Where types are not checked: the value that takes the place of another. */
  nothing?: string;
  /** Where types are checked: the `return` statement, made to give an empty value. `owner` is its function. */
  returnEmpty?(statement: string, owner: SyntaxNode, text: NodeText): string;
  /** Where types are checked: a statement that fails whatever runs it, and leaves the code after it reachable. */
  trap?: string;
}

const C_LIKE = {
  comment: '//',
  never: (condition: string) => `(false && (${condition}))`,
  skip: (statement: string) => `{ if (false) { ${statement} } }`,
} as const;

const TYPESCRIPT_ONLY =
  /^(?:Type(?:Annotation|AliasDeclaration|ParamList|ArgList|Predicate)|InterfaceDeclaration|AmbientDeclaration)$/;

function goResults(owner: SyntaxNode, text: NodeText): string[] {
  const result = owner.lastChild?.prevSibling;
  return result?.name === 'Parameters'
    ? result.getChildren('Parameter').map((one) => text(one.lastChild))
    : [text(result)];
}

const LANGUAGES: Language[] = [
  {
    ...C_LIKE,
    files: /\.[cm]?[jt]sx?$/i,
    async load(path) {
      const dialect = /\.tsx$/i.test(path) ? 'ts jsx' : /ts$/i.test(path) ? 'ts' : 'jsx';
      return (await import('@lezer/javascript')).parser.configure({ dialect });
    },
    isInert: (node, text) =>
      TYPESCRIPT_ONLY.test(node.name) ||
      (/^(?:Im|Ex)portDeclaration$/.test(node.name) && /^\w+\s+(?:type|interface|declare)\b/.test(text(node))),
    nothing: 'undefined',
  },
  {
    files: /\.py$/i,
    load: async () => (await import('@lezer/python')).parser,
    comment: '#',
    isInert(node, text) {
      // An annotation is inert except in a class, where it can define a field.
      if (node.name === 'TypeDef')
        return node.parent?.parent?.parent?.name !== 'ClassDefinition' || node.parent.name !== 'AssignStatement';
      if (node.name === 'ExpressionStatement')
        return node.firstChild?.name === 'String' && !node.firstChild.nextSibling;
      if (node.name === 'IfStatement')
        return /^if (?:typing\.)?TYPE_CHECKING:/.test(text(node)) && node.getChildren('Body').length === 1;
      if (node.name === 'ImportStatement') return /^from (?:typing|__future__) import\b/.test(text(node));
      return (
        node.name === 'AssignStatement' &&
        /^__(?:all|version|author)__\s*=[^(]*\(?[\s\w"'.,#\][-]*\)?\s*$/.test(text(node))
      );
    },
    never: (condition) => `(False and (${condition}))`,
    skip: () => 'pass',
    nothing: 'None',
  },
  {
    ...C_LIKE,
    files: /\.go$/,
    load: async () => (await import('@lezer/go')).parser,
    // A type is inert unless its fields have tags, which are read at run time.
    isInert: (node, text) => node.name === 'TypeDecl' && !text(node).includes('`'),
    skip: (statement) => `if false { ${statement} }`,
    trap: 'if true { panic("broken") };',
    returnEmpty: (statement, owner, text) =>
      `{ if true { return ${goResults(owner, text)
        .map((type) => `*new(${type})`)
        .join(', ')} }; ${statement} }`,
  },
  {
    ...C_LIKE,
    files: /\.rs$/,
    load: async () => (await import('@lezer/rust')).parser,
    isTest: (node, text) =>
      node.name === 'AttributeItem' &&
      node.getChildren('Attribute').some((one) => /^#\[(?:cfg\(test\)|(?:\w+::)*test\b)/.test(text(one))),
    skip: (statement) => `if false { ${statement} }`,
    trap: 'if true { panic!("broken") }',
    returnEmpty(statement, owner, text) {
      const empty = /Result\b/.test(text(owner.lastChild?.prevSibling))
        ? 'Ok(Default::default())'
        : 'Default::default()';
      return `if true { return ${empty}; } ${statement}`;
    },
  },
  {
    ...C_LIKE,
    files: /\.java$/,
    load: async () => (await import('@lezer/java')).parser,
    trap: 'if (true) throw new Error("broken");',
    returnEmpty(statement, owner, text) {
      const type = text(owner.getChild('PrimitiveType'));
      return `{ if (true) return ${type === 'boolean' ? 'false' : type ? '0' : 'null'}; ${statement} }`;
    },
  },
  {
    files: /\.(?:c|cc|cpp|cxx|h|hh|hpp)$/i,
    load: async () => (await import('@lezer/cpp')).parser,
    comment: '//',
    never: (condition) => `(0 && (${condition}))`,
    skip: (statement) => `{ if (0) { ${statement} } }`,
    trap: 'if (1) __builtin_trap();',
    returnEmpty: (statement) => `{ if (1) return 0; ${statement} }`,
  },
  { ...C_LIKE, files: /\.php$/i, load: async () => (await import('@lezer/php')).parser, nothing: 'null' },
];

export function findLanguage(path: string): Language | undefined {
  return LANGUAGES.find(({ files }) => files.test(path));
}

/** Patterns for the kinds of node, shared by all languages since the grammars name most nodes alike. */
export const NODES = {
  comment: /Comment$/,
  block:
    /^(?:Script|Program|SourceFile|Template|Block|Body|ClassBody|SwitchBody|SwitchBlock|ConstructorBody|CompoundStatement|DeclarationList)$/,
  function:
    /^(?:Function(?:Declaration|Expression|Definition|Decl|Literal|Item)|Method(?:Declaration|Decl)|ConstructorDeclaration|ArrowFunction|LambdaExpression|ClosureExpression)$/,
  class: /^Class(?:Declaration|Definition)$/,
  name: /^(?:VariableDefinition|(?:Private)?PropertyDefinition|VariableName|DefName|FieldName|BoundIdentifier|Definition|Name|FunctionDeclarator)$/,
  parameters: /^(?:ParamList|Parameters|FormalParameters|ParameterList)$/,
  import: /^(?:Import(?:Declaration|Statement|Decl)|(?:Namespace)?UseDeclaration|Package(?:Clause|Declaration))$/,
  list: /^(?:(?:Array|Object|Dictionary|Tuple|Set)Expression|LiteralValue|ArrayInitializer|InitializerList)$/,
  string: /^(?:(?:Raw)?String(?:Literal)?|TemplateString|FormatString|TextBlock)$/,
  number: /^(?:Number|Integer(?:Literal)?|Float(?:ingPointLiteral)?)$/,
  boolean: /^(?:Bool(?:ean(?:Literal)?)?|True|False)$/,
};
