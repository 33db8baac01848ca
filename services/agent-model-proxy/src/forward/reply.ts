import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { StringDecoder } from 'node:string_decoder';
import { createParser } from 'eventsource-parser';
import type { Provider } from '../models/providers.ts';
import type { Refusal } from '../refusal.ts';
import type { Meter, Wire } from '../wires/wire.ts';
import { readAll } from './request-body.ts';

const MAX_REPLY_BYTES = 64 * 2 ** 20;
// The headers that reach the caller. The rest, such as the organisation's id and its rate limits, is the operator's
// business.
const PASSED_HEADERS = [
  'content-type',
  'content-encoding',
  'request-id',
  'x-request-id',
  'retry-after',
  'retry-after-ms',
  'x-should-retry',
];

export function passedHeaders(reply: IncomingMessage): OutgoingHttpHeaders {
  const headers: OutgoingHttpHeaders = {};
  for (const name of PASSED_HEADERS) if (reply.headers[name] !== undefined) headers[name] = reply.headers[name];
  // Forbid retries, or Claude Code would retry a rejected key for minutes.
  if (reply.statusCode === 401 || reply.statusCode === 402) headers['x-should-retry'] = 'false';
  return headers;
}

export const succeeded = ({ statusCode = 0 }: IncomingMessage): boolean => statusCode >= 200 && statusCode < 300;

/**
 * Whether the provider rejected the call, and so billed nothing. A server in between that gave up waiting says nothing
 * of what went on behind it.
 */
export function wasRejected(reply: IncomingMessage): boolean {
  const { statusCode: status = 0 } = reply;
  return !succeeded(reply) && status !== 408 && status !== 499 && (status <= 501 || status === 503 || status === 529);
}

/** A whole reply. An error's text is passed on, less any credential that it quotes. */
export async function readReply(reply: IncomingMessage, { apiKey = '', login }: Provider): Promise<Buffer> {
  const chunks = await readAll(reply, MAX_REPLY_BYTES);
  if (!chunks) {
    reply.destroy();
    throw new Error(`the reply is larger than ${MAX_REPLY_BYTES} bytes`);
  }
  const body = Buffer.concat(chunks);
  if (succeeded(reply)) return body;
  const quoted = [apiKey, ...(login?.secrets ?? [])].filter((secret) => secret.length >= 8 && body.includes(secret));
  return quoted.reduce((text, secret) => Buffer.from(text.toString().replaceAll(secret, '[redacted]')), body);
}

/** Passes a stream on as it comes, and shows each event to the meter. It reads on if the caller has gone, and gives the events' data. */
export function pipeEvents(
  reply: IncomingMessage,
  response: ServerResponse,
  meter: Meter,
  filtered: boolean,
): Promise<string[]> {
  const events: string[] = [];
  const decoder = new StringDecoder();
  let kept = '';
  let unparsed = 0;
  const parser = createParser({
    onEvent({ event, data }) {
      unparsed = 0;
      events.push(data);
      const isWanted = meter.event(data);
      if (filtered && isWanted)
        kept += `${event ? `event: ${event}\n` : ''}data: ${data.replaceAll('\n', '\ndata: ')}\n\n`;
    },
    onComment(comment) {
      if (filtered) kept += `: ${comment}\n\n`;
    },
  });
  function pass(bytes: Buffer | string): void {
    kept = '';
    if (bytes.length > 0 && !response.destroyed) response.write(bytes);
  }
  // Events that arrived together are read, parsed and written together.
  function pump(): void {
    while (response.destroyed || !response.writableNeedDrain) {
      const chunk: Buffer | null = reply.read();
      if (chunk === null) return;
      unparsed += chunk.length;
      if (unparsed > MAX_REPLY_BYTES) {
        reply.destroy(new Error(`an event is larger than ${MAX_REPLY_BYTES} bytes`));
        return;
      }
      parser.feed(decoder.write(chunk));
      pass(filtered ? kept : chunk);
    }
  }

  return new Promise((resolve, reject) => {
    response.on('drain', pump).on('close', pump);
    reply.on('readable', pump).on('error', reject);
    reply.on('end', () => {
      // The last event may lack its blank line.
      parser.feed('\n\n');
      pass(kept);
      resolve(events);
    });
  });
}

export function sendWhole(
  response: ServerResponse,
  status: number,
  headers: OutgoingHttpHeaders,
  body: Buffer | string,
): void {
  headers['content-length'] = Buffer.byteLength(body);
  response.writeHead(status, headers).end(body);
}

export function sendRefusal(response: ServerResponse, wire: Wire, refusal: Refusal): void {
  // Once a reply has begun, only a broken connection tells the caller that it is not whole.
  if (response.headersSent) return void response.destroy();
  const canRetry = refusal.status === 429 || refusal.status >= 500;
  const headers = {
    'content-type': 'application/json',
    'x-should-retry': String(canRetry),
    ...(refusal.status === 429 && { 'retry-after': '1' }),
  };
  sendWhole(response, refusal.status, headers, JSON.stringify(wire.errorBody(refusal)));
}
