import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { clip } from './clip.ts';

const TRANSCRIPT_VERSION = 1;
const MAX_STRING_CHARS = 1_000_000;
const MAX_TRANSCRIPT_CHARS = 50_000_000;

export type Journal = (type: string, fields: Record<string, unknown>) => void;

/** Each line is written at once, so a job that is killed still has its transcript. */
export function openTranscript(file: string, redact: (text: string) => string): Journal {
  let written = 0;

  // Strings are redacted before they are escaped, since escaping changes how a secret is spelled.
  const redacted = (_key: string, value: unknown): unknown => {
    if (typeof value === 'string') return clip(redact(value), MAX_STRING_CHARS);
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [redact(key), inner]));
  };

  const append: Journal = (type, fields) => {
    if (written === 0) mkdirSync(dirname(file), { recursive: true });
    const event = { v: TRANSCRIPT_VERSION, at: new Date().toISOString(), type, ...fields };
    const line = `${JSON.stringify(event, redacted)}\n`;
    appendFileSync(file, line);
    written += line.length;
  };

  let full = false;
  return (type, fields) => {
    if (type === 'end' || written < MAX_TRANSCRIPT_CHARS) append(type, fields);
    else if (!full) {
      full = true;
      append('note', { text: 'The transcript is full. Only the ending follows.' });
    }
  };
}
