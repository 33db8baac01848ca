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

/** A shorter value would match ordinary text. */
const SHORTEST_SECRET = 8;

/** The filter is left out: it would let whoever wrote a credential excuse it with a comment. */
const SCANNERS = rules.filter(({ meta }) => meta.type === 'scanner');

/** What the rule set does not know. */
const FURTHER_SHAPES: Record<string, RegExp> = {
  google: /(?<![\w-])(?:AIza[\w-]{35}|GOCSPX-[\w-]{28}|ya29\.[\w-]{40,})/g,
  'model-proxy': /\boa_(?:run|ticket)_[\w.-]{16,}/g,
  openrouter: /\bsk-or-v1-[0-9a-f]{64}/g,
  pypi: /\bpypi-AgE[\w-]{50,}/g,
};

/** A rule's range may cover the name beside a value, so the value that it reports decides. */
function placeOf(text: string, [start, end]: readonly [number, number], value: unknown): [number, number] {
  if (typeof value !== 'string' || value === '') return [start, end];
  const offset = text.slice(start, end + 200).indexOf(value);
  return offset < 0 ? [start, end] : [start + offset, start + offset + value.length];
}

/** secretlint's own runner is asynchronous and a record is sealed in one step, so its rules are called directly. */
function scan(text: string, path: string): Credential[] {
  // Most texts of a record are one short word, and no credential is.
  if (/^[\w/-]{0,15}$/.test(text)) return [];
  const found: Credential[] = [];
  // The rule for `.p12` files would read the disk.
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
        const [start, end] = placeOf(text, range, Object.values(data ?? {}).at(-1));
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

function occurrences(text: string, secret: string): Credential[] {
  const found: Credential[] = [];
  for (let start = text.indexOf(secret); start >= 0; start = text.indexOf(secret, start + secret.length))
    found.push({ kind: "this job's own", start, end: start + secret.length });
  return found;
}

/** In the order of the text. They may overlap. `secrets` are values that are known to be secret. */
export function findCredentials(text: string, secrets: readonly string[] = [], path = 'text'): Credential[] {
  return [
    ...scan(text, path),
    ...Object.entries(FURTHER_SHAPES).flatMap(([kind, shape]) => matchesIn(text, kind, shape)),
    ...secrets.filter(({ length }) => length >= SHORTEST_SECRET).flatMap((secret) => occurrences(text, secret)),
  ].sort((one, other) => one.start - other.start);
}
