/** How an action talks to GitHub's runner. `@actions/core` does the same, and would add 400 kB to every repository. */

import { appendFileSync } from 'node:fs';
import fetch from 'node-fetch';
import pRetry from 'p-retry';
import { environment } from './context.ts';

const TIMEOUT_MS = 30_000;

export function getInput(name: string): string {
  return process.env[`INPUT_${name.toUpperCase()}`]?.trim() ?? '';
}

/** `value` is one line. */
export function setOutput(name: string, value: string): void {
  appendFileSync(environment('GITHUB_OUTPUT'), `${name}=${value}\n`);
}

export function setFailed(message: string): void {
  process.exitCode = 1;
  console.log(`::error::${message.replace(/[%\r\n]/g, encodeURIComponent)}`);
}

/** The job needs `id-token: write`. */
export async function getIDToken(audience: string): Promise<string> {
  const url = `${environment('ACTIONS_ID_TOKEN_REQUEST_URL')}&audience=${encodeURIComponent(audience)}`;
  const headers = { authorization: `Bearer ${environment('ACTIONS_ID_TOKEN_REQUEST_TOKEN')}` };
  const ask = async (): Promise<string> => {
    const response = await fetch(url, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) throw new Error(`GitHub answered ${response.status} to the request for an OIDC token.`);
    return ((await response.json()) as { value: string }).value;
  };
  const token = await pRetry(ask, { retries: 3 });
  console.log(`::add-mask::${token}`);
  return token;
}
