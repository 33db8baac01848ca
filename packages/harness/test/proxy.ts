import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { AdminClient, readSettings, startProxy } from '../../../services/agent-model-proxy/src/index.ts';
import type { ModelEntry } from '../../scenarios/src/model/script.ts';
import { scripted } from './support.ts';

const ADMIN_TOKEN = 'made-up-admin-token';

/** The scripted model behind the real proxy, at list prices, with a token for a run of $2. */
export async function behindProxy(entry: ModelEntry, name: string, budget = {}) {
  const model = await scripted(entry);
  const folder = mkdtempSync(join(tmpdir(), 'harness-proxy-'));
  const proxy = await startProxy(
    readSettings({
      PORT: '0',
      DATABASE_URL: `file:${join(folder, 'ledger.db')}`,
      MODEL_PROXY_ADMIN_TOKEN: ADMIN_TOKEN,
      ANTHROPIC_API_KEY: 'made-up-anthropic-key',
      ANTHROPIC_BASE_URL: model.url,
      OPENAI_API_KEY: 'made-up-openai-key',
      OPENAI_BASE_URL: `${model.url}/v1`,
      // As at the providers' own addresses.
      ANTHROPIC_COUNTS_TOKENS: 'true',
      OPENAI_COUNTS_TOKENS: 'true',
      SHUTDOWN_GRACE_SECONDS: '0',
    }),
  );
  onTestFinished(async () => {
    await proxy.close();
    rmSync(folder, { recursive: true, force: true });
  });
  const admin = new AdminClient(proxy.url, ADMIN_TOKEN);
  const terms = { repo: 'acme/app', models: [name], max_usd_cents: 200, max_requests: 200, ...budget };
  const { token, run } = await admin.mint(terms);
  return { url: proxy.url, token, model, spentCents: async () => (await admin.run(run.run_id)).consumed_usd_cents };
}
