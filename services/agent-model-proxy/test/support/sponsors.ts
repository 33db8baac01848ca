import { createHmac } from 'node:crypto';
import { post } from './world.ts';

export const SPONSORS = { GITHUB_SPONSORS_WEBHOOK_SECRET: 'made-up-secret', GITHUB_SPONSORS_ACCOUNT: 'acme/app' };

/** An event in the shape of `webhooks_sponsorship` in GitHub's OpenAPI description. */
export function sponsorship(action, more = {}) {
  const { login = 'octo-org', cents = 1000, once = false, privacy = 'public', at = '2026-12-10T11:00:00+00:00' } = more;
  return JSON.stringify({
    action,
    sponsorship: {
      node_id: `S_${Buffer.from(login).toString('hex')}`,
      created_at: at,
      privacy_level: privacy,
      sponsor: { login, id: 1 },
      tier: { monthly_price_in_cents: cents, is_one_time: once, description: 'Thanks ♥' },
    },
  });
}

export function deliver(url, body, headers = {}, secret = SPONSORS.GITHUB_SPONSORS_WEBHOOK_SECRET) {
  return post(`${url}/webhooks/github-sponsors`, body, {
    'content-type': 'application/json',
    'x-github-event': 'sponsorship',
    'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
    ...headers,
  });
}
