/** What a file says, less what a formatter or a bot that bumps pinned actions may change. */
import { Lexer, parseDocument } from 'yaml';
import { decodeText } from '../input/decode.ts';
import { contentHash } from './planned-file.ts';

type Content = Uint8Array | string;

/** The remarks after a value that are left out of a file's meaning: a pin's version, or a note for zizmor. */
const REMARK = /^#\s*(?:v?\d[\w.-]*|zizmor: \S+)\s*$/;

export function hashYamlMeaning(data: unknown, comments: readonly string[]): string {
  const withoutPin = (key: string, value: unknown): unknown =>
    key === 'uses' && typeof value === 'string' ? value.replace(/@(?:[0-9a-f]{40}|v?\d[\w.-]*)$/, '') : value;
  return contentHash(JSON.stringify([data, comments.join('').replace(/[\s#]/g, '')], withoutPin));
}

function readYamlMeaning(content: Content): string | undefined {
  const text = decodeText(content);
  const document = parseDocument(text, { uniqueKeys: false });
  if (document.errors.length > 0) return undefined;
  const comments = [...new Lexer().lex(text)].filter((token) => token.startsWith('#') && !REMARK.test(token));
  return hashYamlMeaning(document.toJS(), comments);
}

/**
 * Hashes a copied file without the characters that a formatter may change. An ignore entry cannot do this job:
 * `compile` writes none, and a formatter may arrive after the installation.
 */
export function hashWithoutLayout(path: string, content: Content): string | undefined {
  const layout = path.endsWith('.md') ? /[\s*_+|\\'",;-]/g : /\.(?:ya?ml|json)$/.test(path) && /[\s'",]/g;
  return layout
    ? contentHash(
        decodeText(content)
          .replace(/^\s*\d+[.)] /gm, '')
          .replace(layout, ''),
      )
    : undefined;
}

/** Whether a file is the one that was written, reformatted or not. */
export function isUnedited(
  { path, sha256, meaning }: { path: string; sha256: string; meaning?: string | undefined },
  content: Content,
): boolean {
  if (contentHash(content) === sha256) return true;
  if (meaning === undefined) return false;
  return (
    hashWithoutLayout(path, content) === meaning || (/\.ya?ml$/.test(path) && readYamlMeaning(content) === meaning)
  );
}

const PIN = /(?<=uses: +["']?)([\w./-]+)@([0-9a-f]{40})(["']? +# *)(v[\d.]+)/g;

/** The new text of a workflow, with each pin that the repository has moved to a later version. */
export function withLaterPins(content: string, present: Content): string {
  const theirs = new Map(
    [...decodeText(present).matchAll(PIN)].map(([, action, sha, , tag = '']) => [action, { sha, tag }]),
  );
  return content.replace(PIN, (ours, action: string, _sha, gap: string, tag: string) => {
    const pin = theirs.get(action);
    return pin && pin.tag.localeCompare(tag, 'en', { numeric: true }) > 0
      ? `${action}@${pin.sha}${gap}${pin.tag}`
      : ours;
  });
}
