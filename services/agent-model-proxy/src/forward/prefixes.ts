import { digest } from '../secrets.ts';
import { isJson, type Json } from '../wires/json.ts';

/**
 * Bounds a call's input by what the provider reported for the call before it. A body's size overstates its tokens
 * about four times, which would leave much of a budget unspendable.
 */

/**
 * The fields that decide what the provider makes of the earlier messages. A report holds only while they stay the same.
 */
const FRAME_FIELDS = ['model', 'tools', 'tool_choice', 'thinking', 'reasoning', 'context_management', 'truncation'];
const HISTORY_FIELDS = ['messages', 'input'];
const MAX_RUNS = 1000;

interface Piece {
  digest: string;
  bytes: number;
}

/** A request without its text. */
export interface Outline {
  frame: string;
  history: Piece[];
  /** The system prompt's blocks, and the other fields. */
  rest: Piece[];
}

function toPiece(value: unknown): Piece {
  const text = JSON.stringify(value ?? null);
  return { digest: digest(text), bytes: Buffer.byteLength(text) };
}

/**
 * Normalises a message for comparison. Clients move the cache mark to the newest message, and spell a message that has
 * lost it as plain text.
 */
function withoutCacheMark(message: unknown): unknown {
  if (!isJson(message)) return message;
  const { content } = message;
  const blocks: unknown = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
  if (!Array.isArray(blocks)) return message;
  return {
    ...message,
    content: blocks.map((block) => (isJson(block) ? { ...block, cache_control: undefined } : block)),
  };
}

export function outlineRequest(json: Json): Outline {
  const others = Object.entries(json).filter(([field]) => ![...FRAME_FIELDS, ...HISTORY_FIELDS].includes(field));
  return {
    frame: toPiece(FRAME_FIELDS.map((field) => json[field])).digest,
    history: HISTORY_FIELDS.flatMap((field) => json[field] ?? []).map((message) => toPiece(withoutCacheMark(message))),
    rest: others.flatMap(([field, value]) => (field === 'system' ? [value].flat() : [[field, value]])).map(toPiece),
  };
}

/** Counts the bytes of the pieces that are new. Each earlier piece stands for one piece of the new request at most. */
function countNewBytes(earlier: Piece[], pieces: Piece[]): number {
  const unused = new Set(earlier.map((piece) => piece.digest));
  return pieces.reduce((sum, piece) => sum + (unused.delete(piece.digest) ? 0 : piece.bytes), 0);
}

/** The last reported call of each run whose budget is running short. */
export class Prefixes {
  readonly #last = new Map<string, Outline & { tokens: number }>();

  has(runId: string): boolean {
    return this.#last.has(runId);
  }

  /** `tokens` includes the output, whose hidden reasoning the next call can bring back as input. */
  remember(runId: string, outline: Outline, tokens: number): void {
    if (this.#last.size >= MAX_RUNS) this.#last.clear();
    this.#last.set(runId, { ...outline, tokens });
  }

  /** An upper bound on a request's input tokens. Undefined unless the request only adds to the run's last one. */
  bound(runId: string, { frame, history, rest }: Outline): number | undefined {
    const last = this.#last.get(runId);
    if (last?.frame !== frame || last.history.some((piece, at) => piece.digest !== history[at]?.digest))
      return undefined;
    return last.tokens + countNewBytes([], history.slice(last.history.length)) + countNewBytes(last.rest, rest);
  }
}
