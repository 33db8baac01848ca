/** What the exchanges have in common. */

import type { Credential, Federation } from './provider.ts';

type Exchange = ReturnType<Federation['exchange']>;

export const TOKEN_EXCHANGE = 'urn:ietf:params:oauth:grant-type:token-exchange';
export const JWT_TYPE = 'urn:ietf:params:oauth:token-type:jwt';
export const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** The lifetime assumed for a token that states none. No provider's token lasts less. */
const SHORTEST_SECONDS = 60;

export function asJson(fields: object, headers: Record<string, string> = {}): Exchange {
  return { headers: { 'content-type': 'application/json', ...headers }, body: JSON.stringify(fields) };
}

export function asForm(fields: Record<string, string>): Exchange {
  return {
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
    body: new URLSearchParams(fields).toString(),
  };
}

export function bearer(token: string, expiresAt: number): Credential {
  return { expiresAt, secrets: [token], present: async () => ({ authorization: `Bearer ${token}` }) };
}

/** A token as RFC 6749 gives it. */
export function readBearer(answer: string): Credential | undefined {
  try {
    const { access_token: token, expires_in: seconds }: Record<string, unknown> = JSON.parse(answer);
    const isUsable = typeof token === 'string' && /^[\x21-\x7e]+$/.test(token);
    return isUsable ? bearer(token, Date.now() + (Number(seconds) || SHORTEST_SECONDS) * 1000) : undefined;
  } catch {
    return undefined;
  }
}

export function indent(text: string): string[] {
  return text.split('\n').map((line) => `   ${line}`);
}
