import { createHmac } from 'node:crypto';
import { Hono } from 'hono';
import * as z from 'zod';
import { recordSponsorship } from '../ledger/sponsorships.ts';
import { fromCents, MAX_CENTS } from '../money.ts';
import type { Parts } from '../parts.ts';
import { Refusal } from '../refusal.ts';
import { sameSecret } from '../secrets.ts';
import { parseJson } from '../wires/wire.ts';
import { checked } from './common.ts';

const EVENT = z.object({
  action: z.string(),
  sponsorship: z.object({
    node_id: z.string().min(1).max(200),
    created_at: z.iso.datetime({ offset: true }).transform(Date.parse),
    privacy_level: z.string(),
    sponsor: z.object({ login: z.string().max(100) }).nullable(),
    tier: z.object({ monthly_price_in_cents: z.int().min(0).max(MAX_CENTS), is_one_time: z.boolean() }),
  }),
});

/** GitHub Sponsors' webhook. */
export function sponsorRoutes({ settings, store, log, now }: Parts): Hono {
  return new Hono().post('/github-sponsors', async (context) => {
    const { sponsors } = settings;
    if (!sponsors) {
      const message = 'Sponsoring is off. Set GITHUB_SPONSORS_WEBHOOK_SECRET and GITHUB_SPONSORS_ACCOUNT.';
      throw new Refusal(404, 'sponsors_off', message);
    }
    const bytes = Buffer.from(await context.req.arrayBuffer());
    const signature = `sha256=${createHmac('sha256', sponsors.secret).update(bytes).digest('hex')}`;
    if (!sameSecret(context.req.header('x-hub-signature-256') ?? '', signature)) {
      const message = "The signature is wrong. The webhook's secret must be GITHUB_SPONSORS_WEBHOOK_SECRET.";
      throw new Refusal(401, 'signature_invalid', message);
    }
    if (context.req.header('x-github-event') !== 'sponsorship') return context.json({ recorded: false });

    const isForm = context.req.header('content-type')?.startsWith('application/x-www-form-urlencoded');
    const text = isForm ? new URLSearchParams(bytes.toString()).get('payload') : bytes.toString();
    const { action, sponsorship } = checked(EVENT, parseJson(text ?? ''));
    const { node_id, created_at, privacy_level, sponsor, tier } = sponsorship;
    const event = {
      action,
      // The delivery's id is not signed, so it cannot be what makes a payment happen once.
      id: `${node_id}:${created_at}:${tier.is_one_time ? 'once' : 'monthly'}`,
      account: sponsors.account,
      publicLogin: privacy_level === 'public' && sponsor ? sponsor.login : null,
      amount: fromCents(tier.monthly_price_in_cents),
      isOneTime: tier.is_one_time,
      startedAt: created_at,
    };
    await store.transaction((sql) => recordSponsorship(sql, event, now()));
    log({ level: 'info', event: 'sponsorship', action, account: sponsors.account });
    return context.json({ recorded: true });
  });
}
