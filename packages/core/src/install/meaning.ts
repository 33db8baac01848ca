/** What a file says, less what a formatter or a bot that bumps pinned actions may change. */
import { Lexer, parseDocument } from 'yaml';
import { parseJson } from '../input/data.ts';
import { decodeText } from '../input/decode.ts';
import { contentHash } from './planned-file.ts';

type Content = Uint8Array | string;

const VERSION_COMMENT = /^#\s*v?\d[\w.-]*\s*$/;

function yamlMeaning(text: string): string {
  const document = parseDocument(text, { uniqueKeys: false });
  if (document.errors.length > 0) return text;
  const withoutPin = (key: string, value: unknown): unknown =>
    key === 'uses' && typeof value === 'string' ? value.replace(/@(?:[0-9a-f]{40}|v?\d[\w.-]*)$/, '') : value;
  const comments = [...new Lexer().lex(text)].filter((token) => token.startsWith('#') && !VERSION_COMMENT.test(token));
  return JSON.stringify([document.toJS(), comments.join('').replace(/[\s#]/g, '')], withoutPin);
}

function markdownMeaning(text: string): string {
  return text.replace(/^\s*\d+[.)] /gm, '').replace(/[\s*_+|\\'",;-]/g, '');
}

function scriptMeaning(text: string): string {
  return text
    .replace(/[\s;]/g, '')
    .replaceAll('"', "'")
    .replace(/,(?=[)\]}])/g, '')
    .replace(/\((\w+)\)=>/g, '$1=>');
}

const MEANINGS: [RegExp, (text: string) => string][] = [
  [/\.ya?ml$/, yamlMeaning],
  [/\.json$/, (text) => JSON.stringify(parseJson(text) ?? text)],
  [/\.md$/, markdownMeaning],
  [/\.[cm]?[jt]s$/, scriptMeaning],
];

/** Undefined for a kind of file that no formatter is known to touch. */
export function meaningHash(path: string, content: Content): string | undefined {
  const [, read] = MEANINGS.find(([kind]) => kind.test(path)) ?? [];
  return read && contentHash(read(decodeText(content)));
}

/** Whether a file is the one that was written, reformatted or not. */
export function isUnedited(
  written: { path: string; sha256: string; meaning?: string | undefined },
  content: Content,
): boolean {
  if (contentHash(content) === written.sha256) return true;
  return written.meaning !== undefined && meaningHash(written.path, content) === written.meaning;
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
