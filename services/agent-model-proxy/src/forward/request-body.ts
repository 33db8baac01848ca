import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { Refusal } from '../refusal.ts';
import { malformed } from '../wires/inspection.ts';
import { type Json, parseJson } from '../wires/wire.ts';

export interface RequestBody {
  json: Json;
  /** In bytes. */
  size: number;
}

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
    stream.on('end', () => resolve(chunks.length === 1 ? chunks.pop() : Buffer.concat(chunks.splice(0))));
    stream.on('error', reject);
  });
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
  if (!bytes) {
    throw new Refusal(
      413,
      'request_too_large',
      `The request is larger than ${limit} bytes. Send less; the proxy's operator sets MAX_BODY_BYTES.`,
    );
  }
  const text = bytes.toString();
  const json = parseJson(text);
  if (!json) throw malformed('The request', 'a JSON object');
  // A byte that is not UTF-8 is forwarded as a replacement character, which is longer.
  return { json, size: text.includes('\uFFFD') ? Buffer.byteLength(text) : bytes.length };
}

/** The provider gets what was inspected and never the caller's own bytes, which another parser might read differently. */
export function serialize(json: Json): Buffer {
  try {
    return Buffer.from(JSON.stringify(json));
  } catch {
    throw malformed('The request', 'less deeply nested');
  }
}
