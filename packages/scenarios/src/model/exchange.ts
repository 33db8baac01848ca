/** A request, whichever API it came by. */
export interface ModelRequest {
  /** System and developer text. */
  instructions: string[];
  userTexts: string[];
  toolNames: string[];
  toolOutputs: { id: string; text: string; failed: boolean }[];
}

export interface ToolCall {
  name: string;
  /** A string is sent as it is, so a script can send broken JSON. */
  input: unknown;
  /** The tool takes plain text. Only the Responses API has such tools. */
  freeform?: boolean;
}

export type Say = { text: string } | { call: ToolCall & { id: string } };

export interface ModelReply {
  id: string;
  model: string;
  say: Say;
  inputTokens: number;
  /** The part of the input that a prefix cache held. Undefined where there is no cache. */
  cachedTokens?: number | undefined;
  outputTokens: number;
}

export interface StreamEvent {
  event?: string;
  data: unknown;
}

/** One provider API. */
export interface Wire<Body = never> {
  parse(body: Body): ModelRequest;
  whole(reply: ModelReply): object;
  stream(reply: ModelReply, body: Body): StreamEvent[];
}

export type Content = string | { type?: string; text?: string }[] | null | undefined;

export function listTexts(content: Content): string[] {
  return typeof content === 'string' ? [content] : (content ?? []).flatMap(({ text }) => text ?? []);
}

export function writeArguments({ input }: ToolCall): string {
  return typeof input === 'string' ? input : JSON.stringify(input ?? {});
}

/** Real providers send text in pieces, so a client that reads only one must fail here too. */
export function inPieces(text: string): string[] {
  const characters = [...text];
  const half = Math.ceil(characters.length / 2);
  return [characters.slice(0, half).join(''), characters.slice(half).join('')];
}

export function named<Data extends { type: string }>(data: Data): StreamEvent {
  return { event: data.type, data };
}
