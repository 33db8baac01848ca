import { either, having, optional, shaped, Type, whole } from '@open-autonomy/core';
import { type Context, Hono } from 'hono';
import { type Claims, GITHUB_ID, OidcVerifier } from '../identity/oidc.ts';
import { distrustOfJob, spendIdentity } from '../identity/workflow.ts';
import { centsDown, centsUp, fromCents } from '../money.ts';
import type { Parts } from '../parts.ts';
import { Refusal } from '../refusal.ts';
import { readBearer } from '../secrets.ts';
import { MINUTE } from '../time.ts';
import { models, readBody, runTerms } from './common.ts';
import { endRun } from './end-run.ts';
import { preflight } from './preflight.ts';

const OPEN = having(runTerms);
const REDEEM = having({ ticket: Type.String({ pattern: '\\S', maxLength: 200 }) });
const CLOSE = having({ run_id: GITHUB_ID, run_attempt: either(shaped('^\\d{1,9}$', 'expected a number'), whole(0)) });
const PREFLIGHT = having(optional({ models }));

/** What a repository's workflows call. */
export function workflowRoutes(parts: Parts): Hono {
  const { settings, store, runs, catalog, log, now } = parts;
  const verifier = new OidcVerifier(settings.oidc, now);
  const readClaims = (context: Context): Promise<Claims> =>
    verifier.verify(readBearer(context.req.header('authorization')));
  async function readTrustedClaims(context: Context): Promise<Claims> {
    const claims = await readClaims(context);
    const distrust = distrustOfJob(settings.oidc, claims);
    if (distrust) throw new Refusal(403, 'not_trusted', distrust);
    return claims;
  }

  const app = new Hono();
  app.post('/runs', async (context) => {
    const claims = await readTrustedClaims(context);
    const asked = await readBody(context, OPEN);
    await spendIdentity(store, claims, 'open');
    const objection = asked.models.map((model) => catalog.objection(model)).find(Boolean);
    if (objection) throw objection;

    const { caps } = settings;
    const { run, ticket } = await runs.open(
      {
        account: claims.repository.toLowerCase(),
        agent: asked.agent,
        item: asked.item ?? undefined,
        models: asked.models,
        maxSpend: Math.min(fromCents(asked.max_usd_cents), caps.runSpend),
        maxRequests: Math.min(asked.max_requests, caps.runRequests),
        lifetime: Math.ceil(Math.min((asked.lifetime_minutes ?? Infinity) * MINUTE, caps.runLifetime)),
      },
      {
        repositoryId: claims.repository_id,
        ownerId: claims.repository_owner_id,
        runId: claims.run_id,
        attempt: claims.run_attempt,
        isPublic: claims.repository_visibility === 'public',
      },
    );
    const granted = { max_usd_cents: centsDown(run.max_spend), max_requests: run.max_requests };
    log({ level: 'info', event: 'run_opened', run: run.id, repo: run.account, agent: run.agent, ...granted });
    return context.json({ run_id: run.id, ticket, ...granted });
  });

  app.post('/runs/redeem', async (context) => {
    const { run, token } = await runs.redeem((await readBody(context, REDEEM)).ticket.trim());
    log({ level: 'info', event: 'ticket_redeemed', run: run.id });
    return context.json({ token });
  });

  app.post('/runs/close', async (context) => {
    const claims = await readTrustedClaims(context);
    const asked = await readBody(context, CLOSE);
    const [runId, attempt] = [String(asked.run_id), Number(asked.run_attempt)];
    await spendIdentity(store, claims, `close ${runId} ${attempt}`);
    const found = await runs.ofWorkflow({ repositoryId: claims.repository_id, runId, attempt });
    if (!found) throw new Refusal(404, 'run_not_found', `Attempt ${attempt} of run ${runId} has no budget.`);
    const run = await endRun(parts, found.id, 'closed');
    // A call still open on another instance counts at its reservation, so the answer is never too low.
    return context.json({
      consumed_usd_cents: centsUp(run.spent + run.held),
      requests: run.requests,
      exhausted: run.exhausted === 1,
    });
  });

  app.post('/preflight', async (context) => {
    const claims = await readClaims(context);
    const asked = await readBody(context, PREFLIGHT);
    const distrust = distrustOfJob(settings.oidc, claims);
    // Anyone on GitHub can get a token, so a stranger learns nothing of the accounts and leaves no row.
    if (!distrust) await spendIdentity(store, claims, 'preflight');
    return context.json(
      await preflight(parts, claims.repository.toLowerCase(), distrust, distrust ? undefined : (asked.models ?? [])),
    );
  });
  return app;
}
