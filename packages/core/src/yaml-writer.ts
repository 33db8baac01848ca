import { stringify } from 'yaml';
import { isMapping } from './input/data.ts';

// `yaml` takes about 2 ms for one workflow, which alone is more than a large profile's whole compile may take.
// So this lays out the nested mappings and one-line ASCII itself, and `yaml` spells everything else.

const WORD = /^(?!(y|n|yes|no|on|off|true|false|null|e[-\d]*)$)[a-z][\w-]{0,200}$/i;
/** Starts as no number, keyword or indicator does, and holds nothing that ends a plain scalar. */
const PLAIN_TEXT = /^(?!.*(: | #|[: ]$))([$(]|\.\/|\.[a-z]+[-/]|[a-z][\w-]*[ ./($])[ -~]*$/i;
const PRINTABLE_ASCII = /^[ -~]*$/;

/** The remark that follows each of these values. */
type Comments = ReadonlyMap<unknown, string>;

function isBlock(value: unknown): boolean {
  return isMapping(value) && Object.values(value).some((inner) => inner !== undefined);
}

/** A value that is spelled the same in a list as after a key. */
function simple(value: unknown): string | undefined {
  if (typeof value !== 'string')
    return typeof value === 'boolean' || Number.isSafeInteger(value) ? String(value) : undefined;
  if (WORD.test(value)) return value;
  return PRINTABLE_ASCII.test(value) ? JSON.stringify(value) : undefined;
}

function inline(value: unknown): string | undefined {
  if (typeof value === 'string' && PLAIN_TEXT.test(value)) return value;
  if (isMapping(value)) return isBlock(value) ? undefined : '{}';
  if (!Array.isArray(value)) return simple(value);
  const items = value.map(simple);
  return items.includes(undefined) ? undefined : `[${items.join(', ')}]`;
}

function byLibrary(key: string, value: unknown, indent: string): string {
  // A script reads best as a block. Other text is quoted, since our reader refuses a bare curly quote.
  const isScript = WORD.test(key) && typeof value === 'string' && value.includes('\n');
  const type = isScript ? 'PLAIN' : 'QUOTE_DOUBLE';
  const options = {
    defaultStringType: type,
    defaultKeyType: type,
    aliasDuplicateObjects: false,
    lineWidth: 0,
  } as const;
  return stringify({ [key]: value }, options).replace(/\n(?=[^\n])/g, `\n${indent}`);
}

function entry(key: string, value: unknown, indent: string, comments: Comments | undefined): string {
  // GitHub reads a bare `on` as text, and that is how people expect to see it in a workflow.
  if (!WORD.test(key) && !(key === 'on' && indent === '')) return byLibrary(key, value, indent);
  if (value === null) return `${key}:\n`;
  const text = inline(value);
  if (text !== undefined) return `${key}: ${text}${comments?.has(value) ? ` # ${comments.get(value)}` : ''}\n`;
  if (isMapping(value)) return `${key}:\n${indent}  ${block(value, `${indent}  `, comments)}`;
  if (!Array.isArray(value) || !value.every(isBlock)) return byLibrary(key, value, indent);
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
