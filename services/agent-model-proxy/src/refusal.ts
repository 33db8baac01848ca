import type { ContentfulStatusCode } from 'hono/utils/http-status';

/** A request that the proxy declines. The message is for the caller: it names the cause and the fix. */
export class Refusal extends Error {
  readonly status: ContentfulStatusCode;
  readonly code: string;

  constructor(status: ContentfulStatusCode, code: string, message: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

export function internalError(): Refusal {
  return new Refusal(
    503,
    'proxy_unavailable',
    "The model proxy could not handle this request. Its operator's log has the cause.",
  );
}

/** Quotes a caller's text in a message without letting it grow the message. */
export function quoted(value: unknown): string {
  return typeof value === 'object' && value !== null ? 'an object' : JSON.stringify(String(value).slice(0, 100));
}
