/** Finds credentials by secretlint's recommended rules. */
import { posix } from 'node:path';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';

export interface Credential {
  /** What it is, such as `stripe`. Safe to show. */
  kind: string;
  start: number;
  end: number;
}

/** The shortest secret that is searched for. A shorter value would match ordinary text. */
export const SHORTEST_SECRET = 6;
/** A part of a secret, such as one of its lines, is masked by itself from this length. */
const SHORTEST_PART = 12;

/**
 * secretlint's rules without its comment filter, which would let whoever wrote a credential excuse it with a comment.
 */
const SCANNERS = rules.filter(({ meta }) => !meta.id.endsWith('filter-comments'));

/** The shapes of credentials that secretlint's rules do not know. */
const FURTHER_SHAPES: Record<string, RegExp> = {
  anthropic: /\bsk-ant-[a-z]{3,5}\d\d-[\w-]{80,}/g,
  google: /(?<![\w-])(?:AIza[\w-]{35}|GOCSPX-[\w-]{28}|ya29\.[\w-]{40,})/g,
  'model-proxy': /\boa_(?:run|ticket)_[\w.-]{16,}/g,
  openrouter: /\bsk-or-v1-[0-9a-f]{64}/g,
  'private-key':
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\s\\nr"',+]{1,40}[\w+/]{60}[^-]{0,9000}-----END [A-Z ]{0,40}-----/g,
  'url-password':
    /(?<=:\/\/[\w.-]{0,100}:)(?=[^\s/@]{0,200}\d)(?=[^\s/@]{0,200}[a-z])[\w%.~+=!*-]{12,200}(?=@[\w.-])/gi,
  pypi: /\bpypi-AgE[\w-]{50,}/g,
};

/** What tests and examples write in the place of a URL's password. */
const PLACEHOLDER =
  /:\/\/(?:([^\s:/@]+):\1|[^\s:/@]*:(?:(?:my|your|the|some|test|fake)?[_-]?(?:pass(?:wo?r?d)?|pwd?|secret|changeme|example|test|foo|bar)[\d_-]{0,6}|x+|\*+))@/i;

const FURTHER_ESCAPES: Record<string, string> = {
  ' ': '\\+',
  '\n': '\\\\{1,2}n',
  '\r': '\\\\{1,2}r',
  '\t': '\\\\{1,2}t',
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": `&apos;|''|'"'"'|'\\\\''`,
};

/** In JSON and in URLs, an escape joins the credential behind it to a word. */
const ESCAPE = /\\[nrt]|\\u[\da-f]{4}|%[\da-f]{2}/gi;

/** Narrows a rule's range to the value that it reports, since the range may cover the name beside the value. */
function findPlace(text: string, [start, end]: readonly [number, number], value: unknown): [number, number] {
  if (typeof value !== 'string' || value === '') return [start, end];
  const offset = text.slice(start, end + 200).indexOf(value);
  return offset < 0 ? [start, end] : [start + offset, start + offset + value.length];
}

/** secretlint's own runner is asynchronous and a record is sealed in one step, so its rules are called directly. */
function scan(text: string, path: string): Credential[] {
  // Skip a text of one short word. Most texts of a record are like that, and no credential is.
  if (/^[\w/-]{0,15}$/.test(text)) return [];
  const found: Credential[] = [];
  // Pass on no extension but `.json`, since the rule for `.p12` files would read the disk.
  const source = { content: text, filePath: path, ext: posix.extname(path) === '.json' ? '.json' : '' };
  for (const rule of SCANNERS) {
    const kind = rule.meta.id.replace('@secretlint/secretlint-rule-', '');
    const context: SecretLintRuleContext = {
      sharedOptions: {},
      ignore() {},
      createTranslator: () => (messageId, data) => ({ message: '', messageId: String(messageId), data }),
      report({ message: { messageId, data }, range }) {
        // An account's number is no secret.
        if (messageId === 'AWSAccountID') return;
        const [start, end] = findPlace(text, range, Object.values(data ?? {}).at(-1));
        found.push({ kind, start, end });
      },
    };
    void rule.create(context, { enableIDScanRule: true }).file?.(source as SecretLintSourceCode);
  }
  return found;
}

export function matchesIn(text: string, kind: string, shape: RegExp): Credential[] {
  return [...text.matchAll(shape)].map(({ 0: match, index }) => ({ kind, start: index, end: index + match.length }));
}

/** A character as it is, and as URLs, forms, JSON, HTML, shells and string literals escape it. */
function anyEscapeOf(character: string): string {
  const hex = (code: number, digits: number): string =>
    code
      .toString(16)
      .padStart(digits, '0')
      .replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
  const [bytes, point] = [[...Buffer.from(character)], character.codePointAt(0) ?? 0];
  const units = character.split('').map((unit) => unit.charCodeAt(0));
  const forms = [
    `\\\\{0,3}${units.map((unit) => `\\u${unit.toString(16).padStart(4, '0')}`).join('')}`,
    bytes.map((byte) => `(?:%(?:25)?|\\\\{1,2}x)${hex(byte, 2)}`).join(''),
    units.map((unit) => `\\\\{1,2}u${hex(unit, 4)}`).join(''),
    `&#0*${point};|&#x0*${hex(point, 1)};`,
    FURTHER_ESCAPES[character] ?? [],
  ];
  return `(?:${forms.flat().join('|')})`;
}

/** A pattern that matches a spelling with each character escaped or not, since programs differ in which they escape. */
function toPattern(spelling: string): RegExp {
  return new RegExp(spelling.replace(/[^A-Za-z\d]/gu, anyEscapeOf), 'g');
}

/** The ways in which programs commonly print a value, or the part of it that matters. */
function listSpellings(secret: string): string[] {
  const password = /^\w[\w+.-]*:\/\/[^\s:/@]*:([^\s/@]+)@/.exec(secret)?.[1] ?? [];
  const wholes = [secret, secret.trim(), password].flat().filter(({ length }) => length >= SHORTEST_SECRET);
  // Base64 depends on what stands before it, so each alignment is tried, less the characters at its ends.
  const inBase64 = (value: string): string[] =>
    [0, 1, 2].map((offset) => {
      const bytes = Buffer.from(' '.repeat(offset) + value);
      return bytes.toString('base64').slice(offset && offset + 1, Math.floor((bytes.length * 4) / 3));
    });
  const forms = wholes.flatMap((value) => [value, ...inBase64(value)]);
  const lines = secret.split(/[\r\n]+/).filter(({ length }) => length >= SHORTEST_PART);
  return [...new Set([...forms, ...lines])];
}

function knownShapes(text: string, path: string): Credential[] {
  const further = Object.entries(FURTHER_SHAPES).flatMap(([kind, shape]) => matchesIn(text, kind, shape));
  return [...scan(text, path), ...further].filter(({ kind, start }) => {
    if (!/^(?:basicauth|database-connection-string|url-password)$/.test(kind)) return true;
    const before = /\S*$/.exec(text.slice(Math.max(0, start - 120), start))?.[0] ?? '';
    const url = before.slice(Math.max(0, before.lastIndexOf('://'))) + text.slice(start, start + 300).split('@')[0];
    return !PLACEHOLDER.test(`${url}@`);
  });
}

/** Caches each secret's patterns, since every text of every record is searched for the same few values. */
const spellings = new Map<string, RegExp[]>();
const MAX_SPELLED = 100;

function spell(secret: string): RegExp[] {
  if (spellings.size > MAX_SPELLED) spellings.clear();
  return spellings.get(secret) ?? spellings.set(secret, listSpellings(secret).map(toPattern)).get(secret) ?? [];
}

/** The credentials in a text, in its order. They may overlap. `secrets` are values that are known to be secret. */
export function findCredentials(text: string, secrets: readonly string[] = [], path = 'text'): Credential[] {
  const readings = new Set([text, text.replace(ESCAPE, ({ length }) => ' '.repeat(length))]);
  return [
    ...[...readings].flatMap((reading) => knownShapes(reading, path)),
    ...(text.length < SHORTEST_SECRET ? [] : secrets)
      .flatMap(spell)
      .flatMap((pattern) => matchesIn(text, "this job's own", pattern)),
  ].sort((one, other) => one.start - other.start);
}
