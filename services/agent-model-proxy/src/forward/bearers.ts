import type { IncomingHttpHeaders } from 'node:http';
import { requireOpen } from '../ledger/allowance.ts';
import type { RunRow } from '../ledger/rows.ts';
import { Refusal } from '../refusal.ts';
import { readBearer, TOKEN_PREFIX } from '../secrets.ts';
import type { Clock } from '../time.ts';

export interface Bearer {
  id: string;
  models: string[];
}

export type TokenRun = Pick<RunRow, 'id' | 'models' | 'state' | 'created_at' | 'expires_at'>;

interface Tokens {
  ofToken(token: string): Promise<TokenRun | undefined>;
}

const MAX_REMEMBERED = 10_000;

function tokenIn(headers: IncomingHttpHeaders): string {
  // A client can send both headers, one of them left over from another provider.
  const token = [headers['x-api-key'], readBearer(headers.authorization)].find(
    (each) => typeof each === 'string' && each.startsWith(TOKEN_PREFIX),
  );
  if (typeof token === 'string') return token;
  throw new Refusal(
    401,
    'token_missing',
    `Send a run token, which starts with ${TOKEN_PREFIX}, in x-api-key or as Authorization: Bearer.`,
  );
}

/** Finds the run that a request's token belongs to. */
export class Bearers {
  readonly #runs: Tokens;
  readonly #now: Clock;
  readonly #remembered = new Map<string, Bearer>();

  constructor(runs: Tokens, now: Clock) {
    this.#runs = runs;
    this.#now = now;
  }

  /** Remembers only what never changes. Whether the run is still open is checked with each reservation. */
  async known(headers: IncomingHttpHeaders): Promise<Bearer> {
    const token = tokenIn(headers);
    const remembered = this.#remembered.get(token);
    if (remembered) return remembered;
    const run = await this.open(headers);
    const bearer = { id: run.id, models: JSON.parse(run.models) };
    if (this.#remembered.size >= MAX_REMEMBERED) this.#remembered.clear();
    this.#remembered.set(token, bearer);
    return bearer;
  }

  /** Reads the run afresh, and refuses one that has ended. */
  async open(headers: IncomingHttpHeaders): Promise<TokenRun> {
    const run = await this.#runs.ofToken(tokenIn(headers));
    if (!run) throw new Refusal(401, 'token_unknown', 'This proxy did not issue that run token. Check the base URL.');
    requireOpen(run, this.#now());
    return run;
  }
}
