import { createHmac } from 'node:crypto';
import { anyText, flag, having, orNull, shaped, Type, whole } from '@open-autonomy/core';
import { Hono } from 'hono';
import { recordSponsorship } from '../ledger/sponsorships.ts';
import { fromCents, MAX_CENTS } from '../money.ts';
import type { Parts } from '../parts.ts';
import { Refusal } from '../refusal.ts';
import { sameSecret } from '../secrets.ts';
import { parseJson } from '../wires/wire.ts';
import { checkedRequest } from './common.ts';

const EVENT = having({
  action: anyText,
  sponsorship: having({
    node_id: Type.String({ minLength: 1, maxLength: 200 }),
    created_at: shaped(
      '^\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])T([01]\\d|2[0-3])(:[0-5]\\d){2}(\\.\\d+)?(Z|[+-]\\d\\d:\\d\\d)$',
      'expected a time',
    ),
    privacy_level: anyText,
    sponsor: orNull(having({ login: Type.String({ maxLength: 100 }) })),
    tier: having({ monthly_price_in_cents: whole(0, MAX_CENTS), is_one_time: flag }),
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
    const { action, sponsorship } = checkedRequest(EVENT, parseJson(text ?? ''));
    const { node_id, privacy_level, sponsor, tier } = sponsorship;
    const startedAt = Date.parse(sponsorship.created_at);
    const event = {
      action,
      // The delivery's id is not signed, so it cannot be what makes a payment happen once.
      id: `${node_id}:${startedAt}:${tier.is_one_time ? 'once' : 'monthly'}`,
      account: sponsors.account,
      publicLogin: privacy_level === 'public' && sponsor ? sponsor.login : null,
      amount: fromCents(tier.monthly_price_in_cents),
      isOneTime: tier.is_one_time,
      startedAt,
    };
    await store.transaction((sql) => recordSponsorship(sql, event, now()));
    log({ level: 'info', event: 'sponsorship', action, account: sponsors.account });
    return context.json({ recorded: true });
  });
}
