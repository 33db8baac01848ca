import {
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  LineCounter,
  type Pair,
  type ParsedNode,
  parseDocument,
  type YAMLMap,
} from 'yaml';
import type { Diagnostic, Finding } from '../diagnostics/diagnostic.ts';
import { describeError } from '../user-error.ts';
import { decodeText, undecodableAt } from './decode.ts';
import { sizeFault } from './size-faults.ts';
import { syntaxFaults } from './syntax-faults.ts';
import { type TreeFault, treeFaults } from './tree-faults.ts';

export const MAX_DATA_BYTES = 4 * 1024 * 1024;

/** A YAML or JSON file that knows where each of its values stands. */
export interface DataFile {
  /** Null for an empty file, and undefined when the file could not be parsed. */
  data: unknown;
  diagnostics: Diagnostic[];
  locate(finding: Finding): Diagnostic;
}

type ParsedPair = Pair<ParsedNode, ParsedNode | null>;

/** Finds the nearest node to a key path. Keys are indexed, so that many findings in one large mapping stay cheap. */
function rangeFinder(document: Document.Parsed): (finding: Finding) => readonly number[] {
  const indexes = new Map<YAMLMap.Parsed, Map<string, ParsedPair>>();
  const pairsOf = (map: YAMLMap.Parsed): Map<string, ParsedPair> => {
    const index = indexes.get(map) ?? new Map(map.items.map((pair) => [String(pair.key), pair]));
    indexes.set(map, index);
    return index;
  };
  return ({ path, at }) => {
    let value: ParsedNode | null | undefined = document.contents;
    let key: ParsedNode | undefined;
    for (const step of path) {
      const parent: unknown = isAlias(value) ? value.resolve(document) : value;
      const pair = isMap(parent) ? pairsOf(parent as YAMLMap.Parsed).get(String(step)) : undefined;
      const item = isSeq<ParsedNode>(parent) ? parent.items[Number(step)] : undefined;
      if (!pair && !item) return (key ?? value)?.range ?? [0];
      key = pair?.key;
      value = pair ? pair.value : item;
    }
    const isEmpty = !value || (isScalar(value) && value.source === '' && value.type === 'PLAIN');
    const isBlock = (isMap(value) || isSeq(value)) && !value.flow;
    return (at === 'key' || isEmpty || isBlock ? (key ?? value) : value)?.range ?? [0];
  };
}

/** The parser's own count skips lines once a quote is left open. */
function countLines(text: string): LineCounter {
  const lines = new LineCounter();
  lines.addNewLine(0);
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) lines.addNewLine(end + 1);
  return lines;
}

export function parseDataFile(file: string, content: Uint8Array | string): DataFile {
  const isTooLarge = content.length > MAX_DATA_BYTES;
  const text = isTooLarge ? '' : decodeText(content);
  const lines = countLines(text);
  const options = {
    merge: true,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'error',
  } as const;
  const pastLimit = sizeFault(text);
  const document = parseDocument(pastLimit ? '' : text, options);
  const rangeOf = rangeFinder(document);

  function place({ range, ...fault }: TreeFault, severity: Diagnostic['severity'] = 'error'): Diagnostic {
    const [start = 0, end = start] = range;
    const { line, col } = lines.linePos(start);
    const source = text.slice(lines.lineStarts[line - 1], lines.lineStarts[line]).trimEnd();
    const length = Math.max(1, Math.min(end - start, source.length - col + 1));
    return { severity, ...fault, file, line: Math.max(1, line), column: Math.max(1, col), length, source };
  }
  function parsed(data: unknown, faults: TreeFault[]): DataFile {
    const locate = (finding: Finding): Diagnostic => {
      const { rule, message, hint, severity } = finding;
      return place({ rule, message, hint, range: rangeOf(finding) }, severity);
    };
    return { data, diagnostics: faults.map((fault) => place(fault)), locate };
  }

  if (isTooLarge) {
    return parsed(undefined, [
      { rule: 'limit', message: `the file is larger than ${MAX_DATA_BYTES >> 20} MB`, range: [0] },
    ]);
  }
  if (pastLimit) return parsed(undefined, [pastLimit]);
  const undecodable = undecodableAt(text);
  if (undecodable >= 0) {
    const message = 'the file is not UTF-8 text';
    return parsed(undefined, [{ rule: 'encoding', message, hint: 'save it as UTF-8', range: [undecodable] }]);
  }
  const lineOf = (offset: number): number => lines.linePos(offset).line;
  const faults = [
    ...treeFaults(document.contents, lineOf),
    ...syntaxFaults(text, [...document.errors, ...document.warnings]),
  ];
  // One slip of syntax sets off several complaints on its line. The first names the cause.
  const firsts = [...new Map(faults.toReversed().map((fault) => [lineOf(fault.range[0] ?? 0), fault])).values()];
  if (faults.some(({ rule }) => rule !== 'duplicate-key')) return parsed(undefined, firsts);
  try {
    return parsed(document.toJS({ maxAliasCount: -1 }), faults);
  } catch (error) {
    const merge = Math.max(0, text.indexOf('<<'));
    return parsed(undefined, [{ rule: 'yaml-syntax', message: describeError(error), range: [merge] }]);
  }
}
