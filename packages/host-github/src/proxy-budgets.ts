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

export function proxyBudgets(proxy: ProxyAccess): Budgets {
  const headers = oidcHeaders(proxy);
  return {
    async open({ agent, item, model, maxUsdCents, maxRequests, lifetimeMinutes }) {
      const limits = { max_usd_cents: maxUsdCents, max_requests: maxRequests, lifetime_minutes: lifetimeMinutes };
      const body = { agent, item, models: [model], ...limits };
      return (await callProxy<{ ticket: string }>(proxy.url, { route: '/v1/runs', body, headers, repeatable: false }))
        .ticket;
    },

    async redeem(ticket) {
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
