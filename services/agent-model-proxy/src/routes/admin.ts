import { flag, having, optional, shaped, Type, whole } from '@open-autonomy/core';
import { type Context, Hono } from 'hono';
import { ACCOUNT } from '../account-name.ts';
import type { TransferResult } from '../api.ts';
import { GITHUB_ID } from '../identity/oidc.ts';
import { distrust } from '../identity/trust.ts';
import { ensureAccount, getAccount, type Transfer, transfer } from '../ledger/accounts.ts';
import { audit } from '../ledger/audit.ts';
import type { AccountRow } from '../ledger/rows.ts';
import { fromCents } from '../money.ts';
import type { Parts } from '../parts.ts';
import { Refusal } from '../refusal.ts';
import { readBearer, sameSecret } from '../secrets.ts';
import { MAX_LIFETIME_MINUTES } from '../settings.ts';
import { MINUTE } from '../time.ts';
import { cents, checkedRequest, models, readBody, runTerms } from './common.ts';
import { endRun } from './end-run.ts';
import { preflight } from './preflight.ts';
import { accountView, runView } from './views.ts';

const MINT = having({
  ...runTerms,
  repo: ACCOUNT,
  lifetime_minutes: Type.Optional(Type.Number({ exclusiveMinimum: 0, maximum: MAX_LIFETIME_MINUTES })),
});
const RUN_ID = shaped('^[\\w-]{1,64}$', "expected a run's id");
const LIST = having({ limit: whole(1, 500), ...optional({ repo: ACCOUNT, before: RUN_ID }) });
const key = shaped('^\\P{Cc}{1,200}$', 'expected an idempotency key of at most 200 characters');
const BALANCE = having({ account: ACCOUNT });
const ONE_ACCOUNT = having({ account: ACCOUNT, usd_cents: cents, key });
const GRANT = having({ from: ACCOUNT, to: ACCOUNT, usd_cents: cents, key });
const VISIBILITY = having({ account: ACCOUNT, public: flag });
const PREFLIGHT = having({
  repo: ACCOUNT,
  ...optional({
    models,
    repository_id: GITHUB_ID,
    owner_id: GITHUB_ID,
    default_branch: Type.String({ maxLength: 300 }),
  }),
});

export function presents(context: Context, token: string | undefined): boolean {
  const given = context.req.header('x-admin-token') ?? readBearer(context.req.header('authorization'));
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
    const asked = await readBody(context, MINT);
    // An operator may list models of several providers and have a key for only some.
    const objection = asked.models
      .map((model) => catalog.objection(model))
      .find((each) => each && each.code !== 'provider_not_configured');
    if (objection) throw objection;
    const { run, token } = await runs.mint({
      account: asked.repo.toLowerCase(),
      agent: asked.agent,
      item: asked.item ?? undefined,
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
    const query = context.req.query();
    const { repo, before, limit } = checkedRequest(LIST, { ...query, limit: Number(query.limit ?? 100) });
    return context.json({
      runs: (await runs.list({ account: repo?.toLowerCase(), before, limit })).map((run) => runView(run, now())),
    });
  });
  const idOf = (context: Context): string => checkedRequest(RUN_ID, context.req.param('id'));
  app.get('/runs/:id', async (context) => context.json(runView(await runs.get(idOf(context)), now())));
  app.post('/runs/:id/revoke', async (context) =>
    context.json(runView(await endRun(parts, idOf(context), 'revoked'), now())),
  );

  async function move(asked: Transfer): Promise<TransferResult> {
    const { kind, amount } = asked;
    const [from, to] = [asked.from?.toLowerCase(), asked.to?.toLowerCase()];
    if (from === to) throw new Refusal(400, 'invalid_request', 'The request is not valid: from and to must differ.');
    // The prefix keeps the operator's keys apart from those of sponsors' payments.
    const applied = await store.transaction((sql) =>
      transfer(sql, { ...asked, ...(from && { from }), ...(to && { to }), key: `admin:${asked.key}` }, now()),
    );
    log({ level: 'info', event: kind, from, to, usd_micros: amount, applied });
    const accounts = await Promise.all(
      [from, to].filter((name) => name !== undefined).map((name) => getAccount(store, name)),
    );
    return { applied, accounts: accounts.map(accountView) };
  }
  app.post('/accounts/fund', async (context) => {
    const { account: to, usd_cents, key } = await readBody(context, ONE_ACCOUNT);
    return context.json(await move({ kind: 'fund', key, to, amount: fromCents(usd_cents) }));
  });
  app.post('/accounts/grant', async (context) => {
    const { from, to, usd_cents, key } = await readBody(context, GRANT);
    return context.json(await move({ kind: 'grant', key, from, to, amount: fromCents(usd_cents) }));
  });
  app.post('/accounts/refund', async (context) => {
    const { account: from, usd_cents, key } = await readBody(context, ONE_ACCOUNT);
    return context.json(await move({ kind: 'refund', key, from, amount: fromCents(usd_cents) }));
  });
  app.post('/accounts/visibility', async (context) => {
    const asked = await readBody(context, VISIBILITY);
    const account = asked.account.toLowerCase();
    await store.transaction(async (sql) => {
      await ensureAccount(sql, account);
      await sql.run('UPDATE accounts SET is_public = ? WHERE name = ?', Number(asked.public), account);
    });
    return context.json(accountView(await getAccount(store, account)));
  });
  app.get('/accounts/balance', async (context) => {
    const { account } = checkedRequest(BALANCE, context.req.query());
    return context.json(accountView(await getAccount(store, account.toLowerCase())));
  });
  app.get('/accounts', async (context) => {
    return context.json({
      accounts: (await store.all<AccountRow>('SELECT * FROM accounts ORDER BY name')).map(accountView),
    });
  });

  app.post('/preflight', async (context) => {
    const { models = [], default_branch, ...asked } = await readBody(context, PREFLIGHT);
    const repo = asked.repo.toLowerCase();
    const [repositoryId, ownerId] = [asked.repository_id?.toString(), asked.owner_id?.toString()];
    const ref = default_branch && `refs/heads/${default_branch}`;
    return context.json(
      await preflight(parts, repo, distrust(settings.oidc.trust, { repo, repositoryId, ownerId, ref }), models),
    );
  });
  app.get('/audit', async (context) => context.json(await audit(store)));
  return app;
}
