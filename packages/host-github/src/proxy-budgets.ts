import { createHash, randomBytes } from 'node:crypto';
import { describeError } from '@open-autonomy/core';
import { type Budgets, HostError } from '@open-autonomy/runtime';
import { callProxy, ProxyError, proxyBase } from './proxy-client.ts';

export interface ProxyAccess {
  url: string | undefined;
  /** A fresh OIDC token for the proxy's audience. Redeeming a ticket needs none. */
  idToken(): Promise<string>;
}

export function oidcHeaders({ idToken }: ProxyAccess): () => Promise<Record<string, string>> {
  return async () => {
    const token = await idToken().catch((error: unknown) => {
      throw new HostError('unavailable', `GitHub gave this job no OIDC token: ${describeError(error)}`);
    });
    return { authorization: `Bearer ${token}` };
  };
}

/**
 * A job's log shows each input of its steps, and GitHub drops an output that is masked. So what goes from job to job
 * is the ticket mixed with a pad, and mixing it again gives the ticket back.
 */
function mix(bytes: Buffer, pad = ''): Buffer {
  const stream = createHash('shake256', { outputLength: bytes.length }).update(pad).digest();
  return Buffer.from(bytes.map((byte, at) => byte ^ (stream[at] ?? 0)));
}

export function proxyBudgets(proxy: ProxyAccess): Budgets {
  const headers = oidcHeaders(proxy);
  return {
    makePad: () => randomBytes(12).toString('hex'),
    async open({ agent, item, model, maxUsdCents, maxRequests, lifetimeMinutes, pad }) {
      const limits = { max_usd_cents: maxUsdCents, max_requests: maxRequests, lifetime_minutes: lifetimeMinutes };
      const body = { agent, item, models: [model.name], ...limits };
      const { ticket } = await callProxy<{ ticket: string }>(proxy.url, {
        route: '/v1/runs',
        body,
        headers,
        repeatable: false,
      });
      return mix(Buffer.from(ticket), pad).toString('hex');
    },

    async redeem(mixed, { pad }) {
      const ticket = mix(Buffer.from(mixed, 'hex'), pad).toString();
      const call = { route: '/v1/runs/redeem', body: { ticket }, repeatable: false };
      return { baseUrl: proxyBase(proxy.url), token: (await callProxy<{ token: string }>(proxy.url, call)).token };
    },

    async close({ id, attempt }) {
      if (!proxy.url) return undefined;
      const call = { route: '/v1/runs/close', body: { run_id: id, run_attempt: attempt }, headers, repeatable: true };
      try {
        const spend = await callProxy<{ consumed_usd_cents: number; requests: number; exhausted: boolean }>(
          proxy.url,
          call,
        );
        return { usdCents: spend.consumed_usd_cents, requests: spend.requests, exhausted: spend.exhausted };
      } catch (error) {
        if (error instanceof ProxyError && error.status === 404 && error.code) return undefined;
        throw error;
      }
    },
  };
}
