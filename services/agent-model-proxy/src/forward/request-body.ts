import { isUtf8 } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { Refusal } from '../refusal.ts';
import { malformed } from '../wires/inspection.ts';
import { type Json, parseJson } from '../wires/wire.ts';

const MAX_DEPTH = 200;

/** Undefined as soon as there is more than the limit. Rejects if the stream is cut. */
export function readAll(stream: Readable, limit: number): Promise<Buffer | undefined> {
  return new Promise((resolve, reject) => {
    if (stream.destroyed) return reject(new Error('the connection closed'));
    const chunks: Buffer[] = [];
    let size = 0;
    stream.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= limit) chunks.push(chunk);
      else resolve(undefined);
    });
    stream.on('error', reject).on('end', () => {
      resolve(chunks.length === 1 ? chunks.pop() : Buffer.concat(chunks.splice(0)));
      // The listeners would keep the bytes for as long as the call lasts.
      stream.removeAllListeners('data').removeAllListeners('end').off('error', reject);
    });
  });
}

function keysIn(value: unknown, depth = 0): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (depth > MAX_DEPTH) throw malformed('The request', `nested at most ${MAX_DEPTH} deep`);
  const children = Object.values(value);
  let keys = Array.isArray(value) ? 0 : children.length;
  for (const child of children) keys += keysIn(child, depth + 1);
  return keys;
}

/** Counts the colons that follow an unescaped quote: one for each key, and one for a string that starts with a colon. */
function mostKeysIn(text: string): number {
  let keys = 0;
  for (let colon = text.indexOf(':'); colon >= 0; colon = text.indexOf(':', colon + 1)) {
    let quote = colon - 1;
    while (text.charCodeAt(quote) <= 32) quote--;
    if (text[quote] !== '"') continue;
    let backslashes = 0;
    while (text[quote - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) keys++;
  }
  return keys;
}

/** A caller's JSON. Decoding it and writing it again would be most of the cost of a large call, so both are avoided. */
export class RequestBody {
  /** The request read as Latin-1. Its structure, its numbers and its ASCII text are exact, and other text is not. */
  readonly outline: Json;
  readonly #bytes: Buffer;
  /** Parsers differ on which of two equal keys counts, so such a request must not reach the provider as it came. */
  readonly #mayRepeatKey: boolean;

  constructor(bytes: Buffer) {
    const text = bytes.toString('latin1');
    const outline = isUtf8(bytes) ? parseJson(text) : undefined;
    if (!outline) throw malformed('The request', 'a JSON object, in UTF-8');
    this.outline = outline;
    this.#bytes = bytes;
    this.#mayRepeatKey = keysIn(outline) !== mostKeysIn(text);
  }

  /** In bytes. */
  get size(): number {
    return this.#bytes.length;
  }

  decoded(): Json {
    return JSON.parse(this.#bytes.toString());
  }

  /** Gives `check` the outline. A refusal is made again from the decoded request, since it may quote its text. */
  inspect<Result>(check: (json: Json) => Result): Result {
    try {
      return check(this.outline);
    } catch {
      return check(this.decoded());
    }
  }

  /** The bytes to send, with the fields that `changesTo` gives. An undefined field is removed. */
  edited(changesTo: (json: Json) => Json): Buffer[] {
    const changes = Object.entries(changesTo(this.outline)).filter(([name, value]) => this.outline[name] !== value);
    if (this.#mayRepeatKey || changes.some(([name]) => name in this.outline)) {
      const json = this.decoded();
      return [Buffer.from(JSON.stringify({ ...json, ...changesTo(json) }))];
    }
    if (changes.length === 0) return [this.#bytes];
    const added = JSON.stringify(Object.fromEntries(changes)).slice(1);
    return [this.#bytes.subarray(0, this.#bytes.lastIndexOf('}')), Buffer.from(`,${added}`)];
  }
}

export async function readRequestBody(request: IncomingMessage, limit: number): Promise<RequestBody> {
  if ((request.headers['content-encoding'] ?? 'identity') !== 'identity') {
    throw new Refusal(
      415,
      'compressed_request',
      'The model proxy takes no compressed request. Send it without Content-Encoding.',
    );
  }
  const bytes =
    Number(request.headers['content-length']) > limit
      ? undefined
      : await readAll(request, limit).catch(() => {
          throw new Refusal(400, 'invalid_request', 'The request was cut short.');
        });
  if (bytes) return new RequestBody(bytes);
  throw new Refusal(
    413,
    'request_too_large',
    `The request is larger than ${limit} bytes. Send less; the proxy's operator sets MAX_BODY_BYTES.`,
  );
}
