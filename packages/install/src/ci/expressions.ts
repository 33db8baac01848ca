/** A workflow's expressions, evaluated by GitHub's own library as far as their values are known before a run. */

import { data, Evaluator, Lexer, Parser } from '@actions/expressions';
import { truthy } from '@actions/expressions/result';
import { isMapping, type Mapping } from '@open-autonomy/core';

const EXPRESSION = /\$\{\{((?:'[^']*'|[^'])*?)\}\}/g;
const CONTEXTS = 'github inputs vars secrets needs strategy matrix env steps job jobs runner'.split(' ');
const STATUSES = { success: true, always: true, failure: false, cancelled: false };
const FUNCTIONS = new Map(
  [...Object.entries(STATUSES), ['hashFiles', true] as const].map(([name, value]) => [
    name.toLowerCase(),
    { name, minArgs: 0, maxArgs: 255, call: () => new data.BooleanData(value) },
  ]),
);
/** Matches the expressions whose value only a run can tell. */
const OF_A_RUN =
  /\b(?:steps|needs|secrets|vars)[.[]|\bhashFiles\(|\bgithub\.(?:token|sha|base_ref|run_\w+|repository\w*|event\.\w+)/i;
const OUTPUT = /\b(?:needs|steps)\.[\w-]+\.outputs\.[\w-]+/g;

export function isUnknown(text: string): boolean {
  return text.includes('${{');
}

export class Scope {
  readonly contexts: Mapping;

  /** A context that is null is not known. */
  constructor(contexts: Mapping) {
    this.contexts = contexts;
  }

  with(more: Mapping): Scope {
    return new Scope({ ...this.contexts, ...more });
  }

  #evaluate(source: string): data.ExpressionData | undefined {
    try {
      const tree = new Parser(new Lexer(source).lex().tokens, CONTEXTS, [...FUNCTIONS.values()]).parse();
      return new Evaluator(tree, JSON.parse(JSON.stringify(this.contexts), data.reviver), FUNCTIONS).evaluate();
    } catch {
      return undefined;
    }
  }

  #known(source: string): data.ExpressionData | undefined {
    const isOpen = OF_A_RUN.test(source) || (this.contexts.matrix === null && /\bmatrix\./.test(source));
    const value = this.#evaluate(source);
    // Trust an unknown expression that ends in a default, as `vars.RUNNER || 'ubuntu-latest'` does.
    return !isOpen || (/\|\| *'[^']*' *$/.test(source) && !source.includes('hashFiles')) ? value : undefined;
  }

  /** An expression whose value is not known stays as it is written. */
  text(template: unknown): string {
    return String(template ?? '').replace(
      EXPRESSION,
      (whole, source: string) => this.#known(source)?.coerceString() ?? whole,
    );
  }

  texts(template: unknown): Record<string, string> {
    const entries = Object.entries(isMapping(template) ? template : {});
    return Object.fromEntries(entries.map(([name, value]) => [name, this.text(value)]));
  }

  /** A text that is one expression gives that expression's value, of any type. */
  value(template: unknown): unknown {
    if (Array.isArray(template)) return template.map((one) => this.value(one));
    if (isMapping(template))
      return Object.fromEntries(Object.entries(template).map(([key, one]) => [key, this.value(one)]));
    if (typeof template !== 'string') return template;
    const [sole] = template.trim().matchAll(EXPRESSION);
    const known = sole?.[0] === template.trim() ? this.#known(sole[1] ?? '') : undefined;
    return known ? JSON.parse(JSON.stringify(known, data.replacer)) : this.text(template);
  }

  /**
   * Whether an `if:` holds. One that depends on another job's output, such as a filter of paths, is assumed to hold.
   */
  holds(condition: unknown): boolean {
    const written = String(condition ?? true).trim();
    const source = written.replace(EXPRESSION, '($1)');
    const hopeful = source.replace(OUTPUT, "'true'").replace(/\bneeds\.[\w-]+\.result/g, "'success'");
    return [source, hopeful].some((one) => {
      const value = this.#evaluate(one);
      return value === undefined || truthy(value);
    });
  }
}
