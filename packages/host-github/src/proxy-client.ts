import { describeError } from '@open-autonomy/core';
import { HostError } from '@open-autonomy/runtime';
import pRetry from 'p-retry';

const TIMEOUT_MS = 30_000;

export class ProxyError extends HostError {
  /** The proxy's own code. Undefined when something else answered, or nothing did. */
  readonly code: string | undefined;
  readonly status: number | undefined;
  constructor(message: string, status?: number, code?: string) {
    super(status === undefined || status >= 500 || (status === 429 && !code) ? 'unavailable' : 'refused', message);
    this.status = status;
    this.code = code;
  }
}

export interface ProxyCall {
  route: string;
  /** Without a body, the call is a GET. */
  body?: object;
  headers?: () => Promise<Record<string, string>>;
  /** Whether the call does no harm when it arrives twice. */
  repeatable: boolean;
}

/** The proxy's address without `/v1`, however it was written. */
export function proxyBase(url: string | undefined): string {
  const base = url?.trim().replace(/(?:\/v1)?\/*$/, '');
  if (base && /^https?:\/\//i.test(base) && URL.canParse(base)) return base;
  const fault = base ? 'is not an http(s) address' : 'is not set';
  throw new HostError(
    'refused',
    `The variable MODEL_PROXY_URL ${fault}, so no model can be reached. Set it with \`open-autonomy provision --proxy-url URL\`.`,
  );
}

export async function callProxy<T>(
  url: string | undefined,
  { route, body, headers, repeatable }: ProxyCall,
): Promise<T> {
  const base = proxyBase(url);
  const send = async (): Promise<T> => {
    const response = await fetch(`${base}${route}`, {
      method: body ? 'POST' : 'GET',
      headers: { 'content-type': 'application/json', ...(await headers?.()) },
      ...(body && { body: JSON.stringify(body) }),
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch((error: Error) => {
      throw new ProxyError(`Could not reach the model proxy at ${base}: ${describeError(error.cause ?? error)}`);
    });
    const answer = (await response.json().catch(() => undefined)) as
      | { error?: { code?: string; message?: string } }
      | undefined;
    if (response.ok && answer) return answer as T;
    const { code, message } = answer?.error ?? {};
    if (message) throw new ProxyError(`The model proxy refused: ${message}`, response.status, code);
    const hint = response.status < 500 ? ' Check that MODEL_PROXY_URL names the model proxy.' : '';
    throw new ProxyError(
      `${base} answered ${response.status}, and not as the model proxy would.${hint}`,
      response.status,
    );
  };
  return pRetry(send, {
    retries: repeatable ? 2 : 0,
    minTimeout: 300,
    shouldRetry: ({ error }) => error instanceof HostError && error.kind === 'unavailable',
  });
}
