import { isAlias, isMap, isScalar, isSeq, type ParsedNode, type Scalar } from 'yaml';
import type { Rule } from '../diagnostics/diagnostic.ts';
import { quote } from '../diagnostics/suggest.ts';

export const MAX_DEPTH = 64;
export const MAX_ALIASES = 20_000;
const MAX_VALUES = 1_000_000;
const MAX_EXPANDED_CHARACTERS = 32_000_000;

export interface TreeFault {
  rule: Rule;
  message: string;
  hint?: string | undefined;
  range: readonly number[];
}

interface Extent {
  values: number;
  characters: number;
  depth: number;
}

const NOTHING: Extent = { values: 1, characters: 0, depth: 0 };

function typographyFault({ type, source = '', range }: Scalar.Parsed): TreeFault | undefined {
  if (type !== 'PLAIN') return undefined;
  if (/^[\u2018\u2019\u201C-\u201E]/.test(source)) {
    const message = `${quote(source)} starts with a curly quote, which YAML reads as part of the text`;
    return { rule: 'typography', message, hint: 'use straight quotes', range };
  }
  if (!/^[\s\u200B]|[\s\u200B]$/.test(source)) return undefined;
  const message = `${quote(source.trim())} has a no-break or invisible space beside it, which YAML reads as part of the text`;
  return { rule: 'typography', message, hint: 'retype the line with plain spaces', range };
}

/** What parses but cannot be used. Aliases are measured, not expanded, so the cost follows the file's size. */
export function treeFaults(root: ParsedNode | null, lineOf: (offset: number) => number): TreeFault[] {
  const faults: TreeFault[] = [];
  const anchors = new Map<string, Extent | 'open'>();
  let aliases = 0;

  function passLimit(message: string, { range }: ParsedNode): void {
    if (!faults.some(({ rule }) => rule === 'limit')) faults.push({ rule: 'limit', message, range });
  }

  function checkKeys(keys: (ParsedNode | null)[]): void {
    const seen = new Map<string, number>();
    for (const key of keys) {
      if (isMap(key) || isSeq(key)) {
        const hint = 'put text that starts with `{` or `[` in quotes';
        faults.push({ rule: 'yaml-syntax', message: 'a key must be text', hint, range: key.range });
      }
      if (!isScalar(key) || key.source === '<<') continue;
      const first = seen.get(String(key.value));
      if (first === undefined) seen.set(String(key.value), key.range[0]);
      else {
        const message = `the key ${quote(String(key.value))} is already on line ${lineOf(first)}`;
        faults.push({ rule: 'duplicate-key', message, hint: 'join the two, or remove one', range: key.range });
      }
    }
  }

  function follow(name: string, node: ParsedNode): Extent {
    if (++aliases > MAX_ALIASES) passLimit(`the file has more than ${MAX_ALIASES} aliases`, node);
    const extent = anchors.get(name);
    if (typeof extent === 'object') return extent;
    const message = `the alias ${quote(`*${name}`)} ${extent ? 'is inside its own anchor' : 'has no anchor before it'}`;
    const hint = extent ? undefined : 'put a cron line or a glob that starts with `*` in quotes';
    faults.push({ rule: 'yaml-syntax', message, hint, range: node.range });
    return NOTHING;
  }

  function measure(node: ParsedNode | null, level: number): Extent {
    if (node === null) return NOTHING;
    if (isAlias(node)) return follow(node.source, node);
    if (node.anchor) anchors.set(node.anchor, 'open');
    const extent = { ...NOTHING };
    if (isScalar(node)) {
      const fault = typographyFault(node);
      if (fault) faults.push(fault);
      extent.characters = node.range[1] - node.range[0];
    } else if (level <= MAX_DEPTH) {
      if (isMap(node)) checkKeys(node.items.map(({ key }) => key));
      for (const child of isMap(node) ? node.items.flatMap(({ key, value }) => [key, value]) : node.items) {
        const { values, characters, depth } = measure(child, level + 1);
        extent.values += values;
        extent.characters += characters;
        extent.depth = Math.max(extent.depth, depth + 1);
      }
    }
    if (level + extent.depth > MAX_DEPTH) passLimit(`the file is nested more than ${MAX_DEPTH} levels deep`, node);
    if (extent.values > MAX_VALUES || extent.characters > MAX_EXPANDED_CHARACTERS) {
      passLimit(
        `with its aliases written out, the file passes ${MAX_VALUES} values or ${MAX_EXPANDED_CHARACTERS} characters`,
        node,
      );
    }
    if (node.anchor) anchors.set(node.anchor, extent);
    return extent;
  }

  measure(root, 0);
  return faults;
}
