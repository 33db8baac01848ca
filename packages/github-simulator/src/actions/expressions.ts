import { data, Evaluator, type Expr, Lexer, Parser } from '@actions/expressions';
import type { FunctionDefinition } from '@actions/expressions/funcs/info';
import { truthy } from '@actions/expressions/result';
import { isRecord } from '../rest/input.ts';
import type { Template } from './workflow.ts';

export interface Standing {
  success: boolean;
  failure: boolean;
  cancelled: boolean;
}

const CONTEXTS = 'github inputs vars secrets needs strategy matrix env steps job runner'.split(' ');
const FUNCTIONS = [
  ...['success', 'failure', 'cancelled', 'always'].map((name) => ({ name, minArgs: 0, maxArgs: 0 })),
  { name: 'hashFiles', minArgs: 1, maxArgs: 255 },
];
const EXPRESSION = /\$\{\{((?:'[^']*'|[^'])*?)\}\}/g;

const trees = new Map<string, Expr>();

function readTree(source: string): Expr {
  const tree = trees.get(source) ?? new Parser(new Lexer(source).lex().tokens, CONTEXTS, FUNCTIONS).parse();
  trees.set(source, tree);
  return tree;
}

/** The expression, when it is all that the text holds. */
function soleExpression(text: string): string | undefined {
  const [first] = text.matchAll(EXPRESSION);
  return first?.[0] === text ? first[1] : undefined;
}

/** Evaluates expressions with GitHub's own evaluator, over contexts as they stand now. */
export class Scope {
  readonly #contexts: Record<string, unknown>;
  readonly #functions = new Map<string, FunctionDefinition>();
  #dictionary: data.Dictionary | undefined;

  constructor(contexts: Record<string, unknown>, hashFiles: (patterns: string[]) => string = () => '') {
    this.#contexts = contexts;
    this.#define('hashFiles', (...args) => new data.StringData(hashFiles(args.map((arg) => arg.coerceString()))));
  }

  #define(name: string, call: FunctionDefinition['call']): void {
    this.#functions.set(name.toLowerCase(), { name, minArgs: 0, maxArgs: 255, call });
  }

  #evaluate(source: string): data.ExpressionData {
    this.#dictionary ??= JSON.parse(JSON.stringify(this.#contexts), data.reviver) as data.Dictionary;
    return new Evaluator(readTree(source), this.#dictionary, this.#functions).evaluate();
  }

  text(template: Template): string {
    return String(template ?? '').replace(EXPRESSION, (_, source) => this.#evaluate(source).coerceString());
  }

  /** A string that is one expression gives that expression's value, of any type. */
  value(template: Template): unknown {
    if (Array.isArray(template)) return template.map((one) => this.value(one));
    if (isRecord(template)) {
      return Object.fromEntries(Object.entries(template).map(([key, one]) => [key, this.value(one)]));
    }
    if (typeof template !== 'string') return template;
    const source = soleExpression(template);
    return source ? JSON.parse(JSON.stringify(this.#evaluate(source), data.replacer)) : this.text(template);
  }

  /** For `env:`, `with:` and `outputs:`. */
  texts(template: Template): Record<string, string> {
    if (isRecord(template)) {
      return Object.fromEntries(Object.entries(template).map(([key, one]) => [key, this.text(one)]));
    }
    return Object.fromEntries(Object.entries(this.value(template) ?? {}).map(([key, one]) => [key, String(one ?? '')]));
  }

  /** An `if:`. One that names no status function also needs `success()`. */
  holds(condition: Template, standing: Standing): boolean {
    const text = String(condition ?? '') || 'success()';
    const source = soleExpression(text) ?? text;
    const namesStatus = /\b(?:success|failure|cancelled|always)\s*\(/i.test(source.replace(/'[^']*'/g, ''));
    if (!namesStatus && !standing.success) return false;
    for (const [name, value] of Object.entries({ ...standing, always: true })) {
      this.#define(name, () => new data.BooleanData(value));
    }
    // Text around `${{ }}` makes the whole a string, which is true unless it is empty.
    return source === text && text.includes('${{') ? this.text(text) !== '' : truthy(this.#evaluate(source));
  }
}
