import { hash } from 'node:crypto';
import { type Context, Hono } from 'hono';
import { ACCOUNT_NAME } from '../account-name.ts';
import type { Parts } from '../parts.ts';
import { badge } from '../storefront/badge.ts';
import { type Funding, readActivity, readFunding } from '../storefront/funding.ts';
import { accountPage, indexPage, missingPage } from '../storefront/pages.ts';
import { STYLE } from '../storefront/style.ts';

const MOST_LISTED = 1000;
const HEADERS = {
  'cache-control': 'public, max-age=60',
  'content-security-policy': `default-src 'none'; img-src 'self' data:; style-src 'sha256-${hash('sha256', STYLE, 'base64')}'`,
  'x-content-type-options': 'nosniff',
};

const ownerOf = (account: string): string | undefined => account.split('/')[0];

/** What anyone may read. */
export function storefrontRoutes({ settings, store, now }: Parts): Hono {
  const { publicUrl, githubUrl: github, sponsors, caps } = settings;
  const fundingOf = async (name: string): Promise<Funding | undefined> =>
    ACCOUNT_NAME.test(name) ? readFunding(store, name.toLowerCase(), caps.enforceBalance, now()) : undefined;
  const originOf = (context: Context): string => publicUrl ?? new URL(context.req.url).origin;

  const app = new Hono();
  app.get('/', async (context) => {
    const listed = 'SELECT name FROM accounts WHERE is_public = 1 ORDER BY name LIMIT ?';
    const names = (await store.all<{ name: string }>(listed, MOST_LISTED)).map(({ name }) => name);
    return context.html(indexPage(names), 200, HEADERS);
  });
  app.get('/accounts/:name{.+}', async (context) => {
    const funding = await fundingOf(context.req.param('name').replace(/\/$/, ''));
    if (!funding) return context.html(missingPage(), 404, HEADERS);
    const sponsorable = sponsors?.account === funding.name ? ownerOf(funding.name) : undefined;
    const visit = { now: now(), origin: originOf(context), github, sponsorable };
    return context.html(accountPage(funding, await readActivity(store, funding.name), visit), 200, HEADERS);
  });
  // GitHub shows a broken image for any status but 200.
  app.get('/badges/:name{.+}', async (context) => {
    const funding = await fundingOf(context.req.param('name').replace(/\.svg$/, ''));
    return context.body(badge(funding), 200, { ...HEADERS, 'content-type': 'image/svg+xml' });
  });
  return app;
}
