/** All that is particular to one provider of models. It is data and pure functions, and connects to nothing. */

export const WIRE_NAMES = ['messages', 'chat', 'responses'] as const;
/** A request format: Anthropic's Messages, or OpenAI's Chat Completions or Responses. */
export type WireName = (typeof WIRE_NAMES)[number];

/** A variable that says where, or as whom, a provider is called. It is no secret. */
export interface Identifier {
  name: string;
  about: string;
  example: string;
  /** A value goes into addresses and headers, so only this form is taken. */
  form: RegExp;
  /** What a provider's console shows around the value, which is stripped from it. */
  around?: RegExp;
  /** The default value. An identifier that has one, even an empty one, may be left out. */
  usual?: string;
}

/** Identifiers' values, by their names. */
export type Values = Readonly<Record<string, string>>;

export interface HttpCall {
  url: string;
  headers: Record<string, string>;
  body: Buffer;
}

export interface Credential {
  /** In milliseconds since 1970. */
  expiresAt: number;
  /** What must stay out of every log. */
  secrets: string[];
  /** The headers that authenticate a call with this credential. */
  present(call: HttpCall): Promise<Record<string, string>>;
}

/** The jobs that a provider is to trust. */
export interface Trusted {
  /** `OWNER/REPO` */
  repository: string;
  repositoryId: number;
  ref: string;
  issuer: string;
  /** The `sub` claim of their tokens. */
  subject: string;
}

/** How a job's OIDC token is traded for a short-lived credential. */
export interface Federation {
  identifiers: Identifier[];
  audience(values: Values): string;
  /** `baseUrl` is that of the provider's API. */
  exchangeUrl(values: Values, baseUrl: string): string;
  exchange(values: Values, jwt: string): { headers: Record<string, string>; body: string };
  /** Reads the credential from the exchange's answer. Undefined if the answer holds none. */
  readCredential(answer: string, values: Values): Credential | undefined;
  /** What a maintainer sets up at the provider, as lines. */
  trustRule(trusted: Trusted): string[];
  /** Where the provider tells why it refused an exchange. */
  history: string;
  /** What a credential needs in order to call a model. */
  permission: string;
}

export interface ModelCall {
  wire: WireName;
  /** The route after `/v1`, such as `/messages`. */
  path: string;
  model: string;
  isStream: boolean;
}

export interface ProviderKind {
  title: string;
  usualModel?: string;
  wires: readonly WireName[];
  /**
   * The header that carries the key. Undefined for a cloud, which takes no key and whose models are named
   * `provider/model`.
   */
  keyHeader?: 'x-api-key' | 'authorization';
  /** The identifiers that the provider needs, however it is reached. */
  identifiers?: Identifier[];
  baseUrl(values: Values): string;
  /** Where a call goes after the base URL, if not to its own path, and the fields to set or remove. */
  address?(call: ModelCall, values: Values): { path: string; changes?: Record<string, unknown> };
  /** Further headers that are sent with a key. */
  keyedHeaders?(values: Values): Record<string, string>;
  /** The provider's own name for a model, given the maker's name for it. */
  nameModel?(model: string): string;
  /** The provider's id in @pydantic/genai-prices, if that is not its name. */
  priceList?: string;
  /** The factor on the listed prices. */
  surcharge?(values: Values): number;
  federation?: Federation;
  /** The name under which the provider takes a chat call's output cap. A cap under another name may be ignored. */
  chatCapField: 'max_tokens' | 'max_completion_tokens';
  /** The provider needs no key, and its models cost nothing unless the operator prices them. */
  free?: boolean;
  /** The provider routes each call to a host of its choice, takes a price ceiling, and reports the cost. */
  marketplace?: boolean;
  /** At its own address, the provider counts a request's input tokens for free. */
  countsTokens?: boolean;
  /** The `service_tier` that list prices assume, where an account's default can be a dearer one. */
  listedTier?: string | undefined;
}
