/** The model proxy, inside the scheduler. It alone holds the providers' keys. */

import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import {
  AdminClient,
  addPolicyModel,
  Catalog,
  explainObjection,
  type Log,
  ProxyError,
  type RunningProxy,
  type RunView,
  readSettings,
  type Settings,
  startProxy,
} from '@open-autonomy/agent-model-proxy';
import { type ModelSettings, readState, type Variables, writeState } from '@open-autonomy/core';
import { type Budgets, HostError } from '@open-autonomy/runtime';
import { withSavedKeys } from './saved-keys.ts';

/** The ledger's only account, since the ledger is this repository's own. */
const ACCOUNT = 'local/repository';

const COST_FILE = 'cost.json';

/** What a run has spent so far, for a process that does not hold the ledger. It is only shown. */
export function readRunCost(runFolder: string): number {
  return readState<{ usdCents: number }>('run-cost', join(runFolder, COST_FILE))?.usdCents ?? 0;
}

export interface EmbeddedProxy {
  /** `locateFolder` gives a run's folder, where the id of its budget is kept. */
  budgetsFor(runId: string, locateFolder: (runId: string) => string): Budgets;
  /** Why a run on one of these models would get no budget now. */
  objections(models: ModelSettings[]): Promise<string[]>;
  /** What a run has spent so far. Undefined if it has no budget. */
  accountOf(runFolder: string): Promise<RunView | undefined>;
  url(): Promise<string>;
  close(): Promise<void>;
}

/**
 * The embedded proxy's settings. They override `HOST`, `PORT` and `DATABASE_URL`, which in a maintainer's shell belong
 * to some other program.
 */
export function proxySettings(variables: Variables, stateDir: string): Settings {
  return readSettings({
    ...withSavedKeys(variables),
    HOST: '127.0.0.1',
    PORT: '0',
    DATABASE_URL: `file:${join(stateDir, 'ledger.db')}`,
    MODEL_PROXY_ADMIN_TOKEN: randomBytes(24).toString('hex'),
    MODEL_PROXY_TRUST: undefined,
    ENFORCE_ACCOUNT_BALANCE: undefined,
    SHUTDOWN_GRACE_SECONDS: '0',
  });
}

function asHostError(error: unknown): never {
  if (!(error instanceof ProxyError)) throw error;
  throw new HostError(error.status === 0 || error.status >= 500 ? 'unavailable' : 'refused', error.message);
}

/** The proxy starts on first use, so a profile of scripts opens no port and no ledger. */
export function embeddedProxy(settings: Settings, variables: Variables): EmbeddedProxy {
  let started: Promise<RunningProxy> | undefined;
  /** Each run's folder and spend so far, by the id of its budget. */
  const accounts = new Map<unknown, { folder: string; micros: number }>();
  const log: Log = ({ run, usd_micros: cost }) => {
    const account = accounts.get(run);
    if (!account || typeof cost !== 'number') return;
    account.micros += cost;
    writeState('run-cost', join(account.folder, COST_FILE), { usdCents: Math.ceil(account.micros / 10_000) });
  };
  const running = (): Promise<RunningProxy> => (started ??= startProxy(settings, { log }));
  const admin = async (): Promise<AdminClient> => new AdminClient((await running()).url, settings.adminToken ?? '');
  const tokens = new Map<string, string>();
  const budgetIn = (folder: string): string | undefined =>
    readState<{ id: string }>('run-budget', join(folder, 'budget.json'))?.id;

  async function objections(models: ModelSettings[]): Promise<string[]> {
    for (const model of models) addPolicyModel(settings, model, withSavedKeys(variables, model));
    const unusable = models.flatMap((model) => explainObjection(new Catalog(settings, Date.now), model) ?? []);
    if (models.length === 0 || unusable.length > 0) return unusable;
    const { checks } = await (await admin())
      .preflight({ repo: ACCOUNT, models: models.map(({ name }) => name) })
      .catch(asHostError);
    return checks.filter(({ name, ok }) => name !== 'trust' && !ok).map(({ message }) => message);
  }

  return {
    objections,
    budgetsFor: (runId, locateFolder) => ({
      async open({ agent, item, model, maxUsdCents, maxRequests, lifetimeMinutes }) {
        const [objection] = await objections([model]);
        if (objection) throw new HostError('refused', objection);
        const limits = { max_usd_cents: maxUsdCents, max_requests: maxRequests, lifetime_minutes: lifetimeMinutes };
        const request = { repo: ACCOUNT, agent, item, models: [model.name], ...limits };
        const { token, run } = await (await admin()).mint(request).catch(asHostError);
        writeState('run-budget', join(locateFolder(runId), 'budget.json'), { id: run.run_id });
        accounts.set(run.run_id, { folder: locateFolder(runId), micros: 0 });
        const ticket = randomBytes(24).toString('hex');
        tokens.set(ticket, token);
        return ticket;
      },
      async redeem(ticket) {
        const token = tokens.get(ticket);
        if (token === undefined) throw new HostError('refused', 'This ticket is unknown, or has been used.');
        tokens.delete(ticket);
        return { baseUrl: (await running()).url, token };
      },
      async close({ id }) {
        const budget = budgetIn(locateFolder(id));
        if (budget === undefined) return undefined;
        const run = await (await admin()).revoke(budget).catch(asHostError);
        accounts.delete(budget);
        const usdCents = Math.ceil((run.consumed_usd_micros + run.reserved_usd_micros) / 10_000);
        return { usdCents, requests: run.requests, exhausted: run.exhausted };
      },
    }),
    url: async () => (await running()).url,
    async accountOf(runFolder) {
      const budget = budgetIn(runFolder);
      return budget === undefined ? undefined : (await admin()).run(budget);
    },
    close: async () => (await started?.catch(() => undefined))?.close(),
  };
}
