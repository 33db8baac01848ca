import { Document, isMap, isScalar, isSeq } from 'yaml';
import { isMapping } from './input/data.ts';

// `yaml` takes about 2 ms for one workflow, which alone is more than a large profile's whole compile may take.
// So this lays out the nested mappings and the plainest text itself, and `yaml` spells everything else.

const KEYWORD = /^(y|n|yes|no|on|off|true|false|null|e\d*([-+]\d+)?)$/i;
const WORD = /^[a-z][\w-]{0,200}$/i;
const PLAIN_TEXT = /^([a-z$]|\.\/|\.[a-z]+[-/])[ -~]*$/i;
const NEEDS_QUOTES = /: | #|[: ]$/;

/** The remark that follows each of these values. */
type Comments = ReadonlyMap<unknown, string>;

function isWord(value: unknown): boolean {
  return typeof value === 'string' && WORD.test(value) && !KEYWORD.test(value);
}

function isBlock(value: unknown): boolean {
  return isMapping(value) && Object.values(value).some((inner) => inner !== undefined);
}

function plainly(value: unknown): string | undefined {
  if (typeof value === 'string')
    return PLAIN_TEXT.test(value) && !NEEDS_QUOTES.test(value) && !KEYWORD.test(value) ? value : undefined;
  if (Array.isArray(value)) return value.every(isWord) ? `[${value.join(', ')}]` : undefined;
  if (isMapping(value)) return isBlock(value) ? undefined : '{}';
  return typeof value === 'boolean' || (Number.isSafeInteger(value) && value !== 0) ? String(value) : undefined;
}

let document: Document | undefined;

function spell(key: string, value: unknown, indent: string): string {
  document ??= new Document(null, { compat: 'yaml-1.1' });
  const node = document.createNode({ [key]: value }, { aliasDuplicateObjects: false });
  const inner = isMap(node) ? node.items[0]?.value : undefined;
  if (isSeq(inner)) inner.flow = inner.items.every((item) => isScalar(item) && item.value !== null);
  document.contents = node;
  const text = document.toString({ lineWidth: 0, nullStr: '', flowCollectionPadding: false });
  return text.replace(/\n(?=[^\n])/g, `\n${indent}`);
}

function entry(key: string, value: unknown, indent: string, comments: Comments | undefined): string {
  // GitHub reads a bare `on` as text, and that is how people expect to see it in a workflow.
  if (!isWord(key) && !(key === 'on' && indent === '')) return spell(key, value, indent);
  const plain = plainly(value);
  if (plain !== undefined) return `${key}: ${plain}${comments?.has(value) ? ` # ${comments.get(value)}` : ''}\n`;
  if (isMapping(value)) return `${key}:\n${indent}  ${block(value, `${indent}  `, comments)}`;
  if (!Array.isArray(value) || !value.every(isBlock)) return spell(key, value, indent);
  return `${key}:\n${value.map((item) => `${indent}  - ${block(item, `${indent}    `, comments)}`).join('')}`;
}

/** The caller indents the first line. */
function block(mapping: object, indent: string, comments: Comments | undefined): string {
  let text = '';
  for (const key of Object.keys(mapping)) {
    const value: unknown = Reflect.get(mapping, key);
    if (value !== undefined) text += (text && indent) + entry(key, value, indent, comments);
  }
  return text;
}

/** Text such as `no` is quoted, so that YAML 1.1 reads it as text too. */
export function toYaml(mapping: object, comments?: Comments): string {
  return block(mapping, '', comments);
}
