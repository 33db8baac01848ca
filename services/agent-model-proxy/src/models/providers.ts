export const WIRE_NAMES = ['messages', 'chat', 'responses'] as const;
/** A request format: Anthropic's Messages, or OpenAI's Chat Completions or Responses. */
export type WireName = (typeof WIRE_NAMES)[number];

export interface Preset {
  baseUrl: string;
  /** Added to the base URL before a route such as `/messages`. */
  pathPrefix?: string;
  wires: readonly WireName[];
  keyHeader: 'x-api-key' | 'authorization';
  /** The name under which it takes a chat call's output cap. A cap under another name may be ignored. */
  chatCapField: 'max_tokens' | 'max_completion_tokens';
  /** Its models cost nothing unless the operator prices them. */
  free?: boolean;
  /** It routes each call to a host of its choice, takes a price ceiling, and reports the cost. */
  marketplace?: boolean;
  /** At its own address it counts a request's input tokens for free. */
  countsTokens?: boolean;
  /** The `service_tier` that list prices assume, where an account's default can be a dearer one. */
  listedTier?: string | undefined;
}

export const COMPATIBLE = {
  wires: ['chat', 'responses'],
  keyHeader: 'authorization',
  chatCapField: 'max_tokens',
} as const;

/** `NAME_API_KEY` or `NAME_BASE_URL` turns a preset on. A model goes to the first that has a price for it. */
export const PRESETS: Record<string, Preset> = {
  anthropic: {
    ...COMPATIBLE,
    baseUrl: 'https://api.anthropic.com',
    pathPrefix: '/v1',
    wires: ['messages'],
    keyHeader: 'x-api-key',
    countsTokens: true,
  },
  openai: {
    ...COMPATIBLE,
    baseUrl: 'https://api.openai.com/v1',
    chatCapField: 'max_completion_tokens',
    countsTokens: true,
    listedTier: 'default',
  },
  openrouter: { ...COMPATIBLE, baseUrl: 'https://openrouter.ai/api/v1', wires: WIRE_NAMES, marketplace: true },
  ollama: { ...COMPATIBLE, baseUrl: 'http://127.0.0.1:11434/v1', wires: WIRE_NAMES, free: true },
};

export interface Provider extends Preset {
  name: string;
  apiKey: string | undefined;
}
