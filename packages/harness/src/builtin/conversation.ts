export interface ToolSpec {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
}

export interface ToolCall {
  id: string;
  name: string;
  /** JSON as the model wrote it, which may be broken. */
  arguments: string;
}

export interface ToolOutput {
  id: string;
  ok: boolean;
  text: string;
}

export interface Reply {
  text: string;
  calls: ToolCall[];
  /** Signed reasoning that the provider wants back unchanged. */
  thinking: object[];
}

export type Turn =
  { role: 'user'; text: string } | ({ role: 'assistant' } & Reply) | { role: 'tools'; outputs: ToolOutput[] };

export interface Conversation {
  instructions: string;
  tools: ToolSpec[];
  turns: Turn[];
}

/** One provider's wire format. */
export interface Wire {
  path: string;
  headers(token: string): Record<string, string>;
  body(model: string, conversation: Conversation): object;
  /** Undefined when the stream broke off before its last event. */
  read(events: AsyncIterable<string>): Promise<Reply | undefined>;
}

// The proxy reserves the price of this many tokens before each call, so it must fit a small budget.
export const MAX_OUTPUT_TOKENS = 16_000;

const MAX_KEPT_OUTPUT_CHARS = 300_000;
const FORGOTTEN = '[This output was removed to make room. Call the tool again if you need it.]';

/** Drops the oldest tool outputs once they crowd the context. It frees half, so the prompt cache breaks seldom. */
export function forgetOldOutputs(turns: Turn[]): void {
  const outputs = turns.slice(0, -1).flatMap((turn) => (turn.role === 'tools' ? turn.outputs : []));
  let kept = outputs.reduce((sum, { text }) => sum + text.length, 0);
  if (kept <= MAX_KEPT_OUTPUT_CHARS) return;
  for (const output of outputs) {
    if (kept <= MAX_KEPT_OUTPUT_CHARS / 2) return;
    if (output.text.length <= FORGOTTEN.length) continue;
    kept -= output.text.length - FORGOTTEN.length;
    output.text = FORGOTTEN;
  }
}

/** Providers refuse a history that holds broken arguments, even those that they sent. */
export function buildArguments(call: ToolCall): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(call.arguments || '{}');
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
