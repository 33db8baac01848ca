import type { Installation } from '@open-autonomy/core';
import { listModelSecrets, valueAt } from '@open-autonomy/core';
import type { Decision } from '../decisions.ts';
import { type IdentityStandIn, startIdentityStandIn } from '../model/identity/server.ts';
import type { Budget } from '../state.ts';
import type { Hosting } from './hosting.ts';
import type { Provider } from './provider.ts';

/** A repository whose jobs call the provider themselves, with a key or with their identity. */

export interface KeyAccess {
  secrets: Record<string, string>;
  /** The providers' addresses. */
  variables: Record<string, string>;
}

/**
 * The providers' keys and addresses. Without a sandbox there are no keys: a job would refuse them, and the scripted
 * provider asks for none.
 */
export function supplyKeys(installation: Installation, { env }: Provider, hasSandbox: boolean): KeyAccess {
  const names = hasSandbox ? listModelSecrets(installation) : [];
  return {
    secrets: Object.fromEntries(Object.entries(env).filter(([name]) => names.includes(name))),
    variables: Object.fromEntries(Object.entries(env).filter(([name]) => name.endsWith('_BASE_URL'))),
  };
}

/** Starts the stand-in for the providers that accept an identity. The others keep the scripted provider's address. */
export function startIdentity(hosting: Hosting, { env }: Provider, tokenSeconds?: number): Promise<IdentityStandIn> {
  const { serverUrl, repository, defaultBranch } = hosting.address;
  const rule = { issuer: `${serverUrl}/_services/token`, repository, ref: `refs/heads/${defaultBranch}`, tokenSeconds };
  return startIdentityStandIn(env.ANTHROPIC_BASE_URL ?? '', rule);
}

/** Reads the runs' budgets from the decision log. Each guard ends with its job, so the log is the only account. */
export function readBudgets(decisions: Decision[]): Budget[] {
  return decisions.flatMap((record): Budget[] => {
    const assigned = (...path: string[]): unknown => valueAt(record, ['detail', 'assignment', ...path]);
    if (!assigned('metered')) return [];
    const end = decisions.find((other) => valueAt(other, ['detail', 'ends']) === valueAt(record, ['id']));
    const meter = `${assigned('run', 'id')}/${assigned('run', 'attempt')}`;
    const settled = decisions.find(({ detail }) => detail.meter === meter) ?? end;
    const spent = (key: string): unknown => valueAt(settled, ['detail', 'spend', key]);
    return [
      {
        agent: String(valueAt(record, ['agent'])),
        item: record.issue,
        run: `${assigned('run', 'id')}-${assigned('run', 'attempt')}`,
        open: end === undefined,
        usdCents: Number(spent('usd_cents') ?? (end ? assigned('reserved') : 0)),
        requests: Number(spent('requests') ?? 0),
      },
    ];
  });
}
