import { isUtf8 } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { Refusal } from '../refusal.ts';
import { malformed } from '../wires/inspection.ts';
import type { Json } from '../wires/json.ts';
import { parseJson } from '../wires/wire.ts';

const MAX_DEPTH = 200;

/** Reads a whole stream, or gives undefined as soon as it passes the limit. Rejects if the stream is cut. */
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
      // Remove the listeners, which would keep the bytes for as long as the call lasts.
      stream.removeAllListeners('data').removeAllListeners('end').off('error', reject);
    });
  });
}

function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth > MAX_DEPTH || Object.values(value).some((child) => isTooDeep(child, depth + 1));
}

export interface RequestBody {
  json: Json;
  /** In bytes. */
  size: number;
}

export function parseRequest(bytes: Buffer): RequestBody {
  const json = isUtf8(bytes) ? parseJson(bytes.toString()) : undefined;
  if (!json) throw malformed('The request', 'a JSON object, in UTF-8');
  if (isTooDeep(json)) throw malformed('The request', `nested at most ${MAX_DEPTH} deep`);
  return { json, size: bytes.length };
}

/**
 * The bytes to send. An undefined field is removed. They are written from what was inspected, since parsers differ on
 * which of two equal keys counts.
 */
export function withChanges(json: Json, changes: Json): Buffer {
  return Buffer.from(JSON.stringify({ ...json, ...changes }));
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
  if (chunks) return parseRequest(Buffer.concat(chunks));
  throw new Refusal(
    413,
    'request_too_large',
    `The request is larger than ${limit} bytes. Send less; the proxy's operator sets MAX_BODY_BYTES.`,
  );
}
