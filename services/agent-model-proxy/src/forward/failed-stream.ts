import { isJson, type Json } from '../wires/json.ts';
import { parseJson } from '../wires/wire.ts';

function isError(event: Json | undefined): boolean {
  return event?.type === 'error' || event?.type === 'response.failed' || isJson(event?.error);
}

function countTextBytes(value: unknown): number {
  if (typeof value === 'string') return Buffer.byteLength(value);
  if (typeof value !== 'object' || value === null) return 0;
  return Object.entries(value).reduce((sum, [key, inner]) => sum + (key === 'type' ? 0 : countTextBytes(inner)), 0);
}

/** The output that an event carries, in any of the three formats. */
function findOutput(event: Json | undefined): unknown {
  const choices = Array.isArray(event?.choices) ? event.choices.filter(isJson) : [];
  return [event?.delta, event?.content_block, event?.item, ...choices.map(({ delta }) => delta)];
}

/** The bytes of output in a stream that the provider ended with an error. Undefined for any other stream. */
export function measureFailedStream(events: string[]): number | undefined {
  if (!isError(parseJson(events.findLast((data) => data !== '[DONE]') ?? ''))) return undefined;
  return countTextBytes(events.map((data) => findOutput(parseJson(data))));
}
