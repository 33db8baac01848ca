import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { AdminClient, readSettings, startProxy } from '@open-autonomy/agent-model-proxy';
import type { Budget } from '../state.ts';

const MICROS_PER_CENT = 10_000;
const MODEL_CHECK = 'model:';

export interface StageProxy {
  url: string;
  adminToken: string;
  /** Oldest first. */
  budgets(): Promise<Budget[]>;
  /** For each of these models that it would refuse, why. */
  objectionsTo(models: string[]): Promise<Map<string, string>>;
  close(): Promise<void>;
}

/** The real proxy, on a free port of loopback, with its ledger in `folder`. */
export async function startStageProxy(folder: string, env: Record<string, string>): Promise<StageProxy> {
  const adminToken = env.MODEL_PROXY_ADMIN_TOKEN ?? randomBytes(24).toString('hex');
  const { url, close } = await startProxy(
    readSettings({
      SHUTDOWN_GRACE_SECONDS: '0',
      ...env,
      HOST: '127.0.0.1',
      PORT: '0',
      DATABASE_URL: `file:${join(folder, 'ledger.db')}`,
      MODEL_PROXY_ADMIN_TOKEN: adminToken,
    }),
  );
  const admin = new AdminClient(url, adminToken);
  const budgets = async (): Promise<Budget[]> =>
    (await admin.runs()).reverse().map((run) => ({
      agent: run.agent ?? '',
      item: run.item,
      run: run.github_run_id === null ? run.run_id : `${run.github_run_id}-${run.github_run_attempt}`,
      open: run.state === 'open',
      usdCents: run.consumed_usd_micros / MICROS_PER_CENT,
      requests: run.requests,
    }));
  const objectionsTo = async (models: string[]): Promise<Map<string, string>> => {
    const { checks } = await admin.preflight({ repo: 'any/repository', models });
    const refused = checks.filter(({ name, ok }) => !ok && name.startsWith(MODEL_CHECK));
    return new Map(refused.map(({ name, message }) => [name.slice(MODEL_CHECK.length), message]));
  };
  return { url, adminToken, budgets, objectionsTo, close };
}
