/** The proxy's forwarding for one run, with its books in memory. It holds the key or the credential in a job that has no proxy. */

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { ModelSettings } from '@open-autonomy/core';
import { UserError } from '@open-autonomy/core';
import { findProvider } from '@open-autonomy/providers';
import type { TokenRun } from './forward/bearers.ts';
import { Bearers } from './forward/bearers.ts';
import { Flights } from './forward/flights.ts';
import type { ForwardParts } from './forward/parts.ts';
import { Prefixes } from './forward/prefixes.ts';
import { Upstream } from './forward/upstream.ts';
import type { RunTotals } from './ledger/decide.ts';
import { decideReservation } from './ledger/decide.ts';
import { type JobIdentity, readFederatedProvider } from './login/job-login.ts';
import { Catalog } from './models/catalog.ts';
import { addPolicyModel, explainObjection } from './models/policy-model.ts';
import type { CloudLogin } from './models/providers.ts';
import { centsUp, fromCents } from './money.ts';
import { Refusal } from './refusal.ts';
import { serveModelRoute } from './routes/models.ts';
import { newSecret, sameSecret, TOKEN_PREFIX } from './secrets.ts';
import { readSettingsWith } from './settings.ts';
import type { Environment } from './settings-reader.ts';
import { MINUTE } from './time.ts';

export type { JobIdentity };

export interface GuardTerms {
  model: ModelSettings;
  maxUsdCents: number;
  maxRequests: number;
  lifetimeMinutes: number;
  /** Told at the start, and before and after each call, so that a process that is killed leaves a true count. */
  onSpend?(spend: GuardSpend): void;
}

/** A call that is still under way counts at its worst case. */
export interface GuardSpend {
  usdCents: number;
  requests: number;
  exhausted: boolean;
}

export interface Guard {
  baseUrl: string;
  token: string;
  /** Ends the token, and gives what was spent. */
  close(): Promise<GuardSpend>;
}

function openRun({ model, maxUsdCents, maxRequests, lifetimeMinutes }: GuardTerms): TokenRun & RunTotals {
  const now = Date.now();
  return {
    id: 'run',
    account: '',
    models: JSON.stringify([model.name]),
    max_spend: fromCents(maxUsdCents),
    max_requests: maxRequests,
    state: 'open',
    created_at: now,
    expires_at: now + lifetimeMinutes * MINUTE,
    spent: 0,
    held: 0,
    requests: 0,
    exhausted: 0,
  };
}

function countSpend({ spent, held, requests, exhausted }: RunTotals): GuardSpend {
  return { usdCents: centsUp(spent + held), requests, exhausted: exhausted === 1 };
}

function keepBooks(run: RunTotals, { onSpend }: GuardTerms): ForwardParts['calls'] {
  onSpend?.(countSpend(run));
  return {
    async reserve(request) {
      const reservation = decideReservation(request, run, [], { id: String(run.requests), now: Date.now() });
      if (reservation.outcome === 'refused' && reservation.refusal.status === 402) run.exhausted = 1;
      if (reservation.outcome !== 'reserved') return reservation;
      run.requests += 1;
      run.held += reservation.hold.amount;
      onSpend?.(countSpend(run));
      return reservation;
    },
    async settle({ hold, cost }) {
      run.held -= hold.amount;
      run.spent += cost;
      onSpend?.(countSpend(run));
      return true;
    },
  };
}

/** What takes the place of a key: a job's identity, or this machine's login to a cloud. */
export interface Logins {
  identity?: JobIdentity | undefined;
  cloud?: CloudLogin;
}

/**
 * Starts a guard for one run. `env` has the provider's settings and any key, by the proxy's names. Throws a `UserError`
 * if the model cannot be used.
 */
export async function startGuard(terms: GuardTerms, env: Environment, logins: Logins = {}): Promise<Guard> {
  const { identity, cloud = () => undefined } = logins;
  const federated = identity && readFederatedProvider(findProvider(terms.model), env, identity);
  const settings = readSettingsWith(federated ? {} : env, cloud);
  if (federated) settings.providers.push(federated);
  addPolicyModel(settings, terms.model, env);
  const catalog = new Catalog(settings, Date.now);
  const objection = explainObjection(catalog, terms.model);
  if (objection) throw new UserError(objection);

  // A refusal ends the job before its slow set-up. An outage is left to the calls, which wait one out.
  await federated?.login?.credential().catch((error: unknown) => {
    if (error instanceof Refusal) throw new UserError(error.message);
  });

  const run = openRun(terms);
  const token = newSecret(TOKEN_PREFIX);
  const ignore = (): void => {};
  const parts: ForwardParts = {
    settings,
    catalog,
    now: Date.now,
    log: ignore,
    metrics: { call: ignore, refusal: ignore },
    calls: keepBooks(run, terms),
    unsettled: new Set(),
    bearers: new Bearers({ ofToken: async (given) => (sameSecret(given, token) ? run : undefined) }, Date.now),
    flights: new Flights(),
    prefixes: new Prefixes(),
    upstream: new Upstream(),
  };
  const server = createServer((request, response) => {
    if (!serveModelRoute(parts, request, response)) response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    token,
    async close() {
      run.state = 'closed';
      parts.flights.disconnect(run.id);
      await parts.flights.landed(settings.hangUpGrace + 1000);
      server.close().closeAllConnections();
      parts.upstream.close();
      return countSpend(run);
    },
  };
}
