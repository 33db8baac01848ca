import { type Context, Hono } from 'hono';
import * as z from 'zod';
import { type Claims, GITHUB_ID, OidcVerifier } from '../identity/oidc.ts';
import { distrustOfJob, spendIdentity } from '../identity/workflow.ts';
import { centsDown, centsUp, fromCents } from '../money.ts';
import type { Parts } from '../parts.ts';
import { Refusal } from '../refusal.ts';
import { bearerOf } from '../secrets.ts';
import { MINUTE } from '../time.ts';
import { bodyOf, models, runTerms } from './common.ts';
import { endRun } from './end-run.ts';
import { preflight } from './preflight.ts';

const OPEN = z.object(runTerms);
const REDEEM = z.object({ ticket: z.string().trim().min(1).max(200) });
const CLOSE = z.object({ run_id: GITHUB_ID, run_attempt: GITHUB_ID.transform(Number).pipe(z.int()) });
const PREFLIGHT = z.object({ models: models.or(z.tuple([])).default([]) });

/** What a repository's workflows call. */
export function workflowRoutes(parts: Parts): Hono {
  const { settings, store, runs, catalog, log, now } = parts;
  const verifier = new OidcVerifier(settings.oidc, now);
  const claimsOf = (context: Context): Promise<Claims> =>
    verifier.verify(bearerOf(context.req.header('authorization')));
  async function trustedClaimsOf(context: Context): Promise<Claims> {
    const claims = await claimsOf(context);
    const distrust = distrustOfJob(settings.oidc, claims);
    if (distrust) throw new Refusal(403, 'not_trusted', distrust);
    return claims;
  }

  const app = new Hono();
  app.post('/runs', async (context) => {
    const claims = await trustedClaimsOf(context);
    const asked = await bodyOf(context, OPEN);
    await spendIdentity(store, claims, 'open');
    const objection = asked.models.map((model) => catalog.objection(model)).find(Boolean);
    if (objection) throw objection;

    const { caps } = settings;
    const { run, ticket } = await runs.open(
      {
        account: claims.repository.toLowerCase(),
        agent: asked.agent,
        item: asked.item,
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
    const { run, token } = await runs.redeem((await bodyOf(context, REDEEM)).ticket);
    log({ level: 'info', event: 'ticket_redeemed', run: run.id });
    return context.json({ token });
  });

  app.post('/runs/close', async (context) => {
    const claims = await trustedClaimsOf(context);
    const { run_id: runId, run_attempt: attempt } = await bodyOf(context, CLOSE);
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
    const claims = await claimsOf(context);
    const asked = await bodyOf(context, PREFLIGHT);
    const distrust = distrustOfJob(settings.oidc, claims);
    // Anyone on GitHub can get a token, so a stranger learns nothing of the accounts and leaves no row.
    if (!distrust) await spendIdentity(store, claims, 'preflight');
    return context.json(
      await preflight(parts, claims.repository.toLowerCase(), distrust, distrust ? undefined : asked.models),
    );
  });
  return app;
}
