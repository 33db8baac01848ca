import { type Context, Hono } from 'hono';
import * as z from 'zod';
import type { TransferResult } from '../api.ts';
import { GITHUB_ID } from '../identity/oidc.ts';
import { distrust } from '../identity/trust.ts';
import { ensureAccount, getAccount, type Transfer, transfer } from '../ledger/accounts.ts';
import { audit } from '../ledger/audit.ts';
import type { AccountRow } from '../ledger/rows.ts';
import { fromCents } from '../money.ts';
import type { Parts } from '../parts.ts';
import { Refusal } from '../refusal.ts';
import { bearerOf, sameSecret } from '../secrets.ts';
import { MAX_LIFETIME_MINUTES } from '../settings.ts';
import { MINUTE } from '../time.ts';
import { account, bodyOf, cents, checked, models, runTerms } from './common.ts';
import { endRun } from './end-run.ts';
import { preflight } from './preflight.ts';
import { accountView, runView } from './views.ts';

const MINT = z.object({
  ...runTerms,
  repo: account,
  lifetime_minutes: z.number().positive().max(MAX_LIFETIME_MINUTES).optional(),
});
const RUN_ID = z.string().regex(/^[\w-]{1,64}$/, "expected a run's id");
const LIST = z.object({
  repo: account.optional(),
  before: RUN_ID.optional(),
  limit: z.coerce.number().int().min(1).max(500).default(100),
});
const key = z.string().regex(/^\P{Cc}{1,200}$/u, 'expected an idempotency key of at most 200 characters');
const ONE_ACCOUNT = z.object({ account, usd_cents: cents, key });
const GRANT = z
  .object({ from: account, to: account, usd_cents: cents, key })
  .refine(({ from, to }) => from !== to, 'from and to must differ');
const VISIBILITY = z.object({ account, public: z.boolean() });
const PREFLIGHT = z.object({
  repo: account,
  models: models.or(z.tuple([])).default([]),
  repository_id: GITHUB_ID.optional(),
  owner_id: GITHUB_ID.optional(),
  default_branch: z.string().max(300).optional(),
});

export function presents(context: Context, token: string | undefined): boolean {
  const given = context.req.header('x-admin-token') ?? bearerOf(context.req.header('authorization'));
  return token !== undefined && given !== undefined && sameSecret(given, token);
}

/** What the operator calls. */
export function adminRoutes(parts: Parts): Hono {
  const { settings, store, runs, catalog, log, now } = parts;
  const app = new Hono();
  app.use(async (context, next) => {
    if (presents(context, settings.adminToken)) return next();
    const message = settings.adminToken
      ? "The admin token is missing or wrong. Send the proxy's MODEL_PROXY_ADMIN_TOKEN in x-admin-token."
      : 'The admin routes are off. Start the proxy with MODEL_PROXY_ADMIN_TOKEN set.';
    throw new Refusal(401, 'admin_token_invalid', message);
  });

  app.post('/runs/mint', async (context) => {
    const asked = await bodyOf(context, MINT);
    // An operator may list models of several providers and have a key for only some.
    const objection = asked.models
      .map((model) => catalog.objection(model))
      .find((each) => each && each.code !== 'provider_not_configured');
    if (objection) throw objection;
    const { run, token } = await runs.mint({
      account: asked.repo,
      agent: asked.agent,
      item: asked.item,
      models: asked.models,
      maxSpend: fromCents(asked.max_usd_cents),
      maxRequests: asked.max_requests,
      lifetime: asked.lifetime_minutes ? Math.ceil(asked.lifetime_minutes * MINUTE) : settings.caps.runLifetime,
    });
    log({
      level: 'info',
      event: 'run_minted',
      run: run.id,
      repo: run.account,
      agent: run.agent,
      max_usd_cents: asked.max_usd_cents,
    });
    return context.json({ token, run: runView(run, now()) });
  });
  app.get('/runs', async (context) => {
    const { repo, before, limit } = checked(LIST, context.req.query());
    return context.json({
      runs: (await runs.list({ account: repo, before, limit })).map((run) => runView(run, now())),
    });
  });
  const idOf = (context: Context): string => checked(RUN_ID, context.req.param('id'));
  app.get('/runs/:id', async (context) => context.json(runView(await runs.get(idOf(context)), now())));
  app.post('/runs/:id/revoke', async (context) =>
    context.json(runView(await endRun(parts, idOf(context), 'revoked'), now())),
  );

  async function move(asked: Transfer): Promise<TransferResult> {
    const { kind, from, to, amount } = asked;
    // The prefix keeps the operator's keys apart from those of sponsors' payments.
    const applied = await store.transaction((sql) => transfer(sql, { ...asked, key: `admin:${asked.key}` }, now()));
    log({ level: 'info', event: kind, from, to, usd_micros: amount, applied });
    const accounts = await Promise.all(
      [from, to].filter((name) => name !== undefined).map((name) => getAccount(store, name)),
    );
    return { applied, accounts: accounts.map(accountView) };
  }
  app.post('/accounts/fund', async (context) => {
    const { account: to, usd_cents, key } = await bodyOf(context, ONE_ACCOUNT);
    return context.json(await move({ kind: 'fund', key, to, amount: fromCents(usd_cents) }));
  });
  app.post('/accounts/grant', async (context) => {
    const { from, to, usd_cents, key } = await bodyOf(context, GRANT);
    return context.json(await move({ kind: 'grant', key, from, to, amount: fromCents(usd_cents) }));
  });
  app.post('/accounts/refund', async (context) => {
    const { account: from, usd_cents, key } = await bodyOf(context, ONE_ACCOUNT);
    return context.json(await move({ kind: 'refund', key, from, amount: fromCents(usd_cents) }));
  });
  app.post('/accounts/visibility', async (context) => {
    const asked = await bodyOf(context, VISIBILITY);
    await store.transaction(async (sql) => {
      await ensureAccount(sql, asked.account);
      await sql.run('UPDATE accounts SET is_public = ? WHERE name = ?', Number(asked.public), asked.account);
    });
    return context.json(accountView(await getAccount(store, asked.account)));
  });
  app.get('/accounts/balance', async (context) => {
    const asked = checked(z.object({ account }), context.req.query());
    return context.json(accountView(await getAccount(store, asked.account)));
  });
  app.get('/accounts', async (context) => {
    return context.json({
      accounts: (await store.all<AccountRow>('SELECT * FROM accounts ORDER BY name')).map(accountView),
    });
  });

  app.post('/preflight', async (context) => {
    const {
      repo,
      models,
      repository_id: repositoryId,
      owner_id: ownerId,
      default_branch,
    } = await bodyOf(context, PREFLIGHT);
    const ref = default_branch && `refs/heads/${default_branch}`;
    return context.json(
      await preflight(parts, repo, distrust(settings.oidc.trust, { repo, repositoryId, ownerId, ref }), models),
    );
  });
  app.get('/audit', async (context) => context.json(await audit(store)));
  return app;
}
