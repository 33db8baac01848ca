import { isUtf8 } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { Refusal } from '../refusal.ts';
import { malformed } from '../wires/inspection.ts';
import { type Json, parseJson } from '../wires/wire.ts';
import { outlineOf } from './outline.ts';

const MAX_DEPTH = 200;
const scratch = Buffer.allocUnsafeSlow(2 ** 20);

/** Undefined as soon as there is more than the limit. Rejects if the stream is cut. */
export function readAll(stream: Readable, limit: number): Promise<Buffer[] | undefined> {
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
      resolve(chunks.splice(0));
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

/** Valid until the next call. A buffer of its own for each request would double what the collector has to free. */
function joinBriefly(chunks: Buffer[], size: number): Buffer {
  if (size > scratch.length) return Buffer.concat(chunks);
  let filled = 0;
  for (const chunk of chunks) filled += chunk.copy(scratch, filled);
  return scratch.subarray(0, size);
}

function parseRequest(text: string | undefined): Json {
  const json = text === undefined ? undefined : parseJson(text);
  if (!json) throw malformed('The request', 'a JSON object, in UTF-8');
  return json;
}

/** A caller's JSON. Decoding it and writing it again would be most of the cost of a large call, so both are avoided. */
export class RequestBody {
  /** Its structure, its numbers and its ASCII text are exact, but for long prose. Other text is not. */
  readonly outline: Json;
  /** In bytes. */
  readonly size: number;
  readonly #chunks: Buffer[];
  /** Parsers differ on which of two equal keys counts, so such a request must not reach the provider as it came. */
  readonly #mayRepeatKey: boolean;

  constructor(chunks: Buffer[]) {
    this.size = chunks.reduce((size, chunk) => size + chunk.length, 0);
    const bytes = joinBriefly(chunks, this.size);
    const { text, keys } = outlineOf(bytes);
    this.outline = parseRequest(isUtf8(bytes) ? text : undefined);
    this.#chunks = chunks;
    this.#mayRepeatKey = keysIn(this.outline) !== keys;
  }

  decoded(): Json {
    return parseRequest(joinBriefly(this.#chunks, this.size).toString());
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
    if (changes.length === 0) return this.#chunks;
    const added = JSON.stringify(Object.fromEntries(changes)).slice(1);
    const bytes = Buffer.concat(this.#chunks);
    return [bytes.subarray(0, bytes.lastIndexOf('}')), Buffer.from(`,${added}`)];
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
  const chunks =
    Number(request.headers['content-length']) > limit
      ? undefined
      : await readAll(request, limit).catch(() => {
          throw new Refusal(400, 'invalid_request', 'The request was cut short.');
        });
  if (chunks) return new RequestBody(chunks);
  throw new Refusal(
    413,
    'request_too_large',
    `The request is larger than ${limit} bytes. Send less; the proxy's operator sets MAX_BODY_BYTES.`,
  );
}
