import { timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';

/** Scripts need no token. They are the same for everybody, and import one another. */
export const SCRIPTS = '/scripts/';

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; connect-src 'self'; img-src 'self' data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  // Send no referrer to other sites, because the address holds the token. With `no-referrer` a form would send no
  // Origin.
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

/** The token is in the address, and not in a cookie, which every other port of this machine would be sent. */
export function admitOwner(token: string): MiddlewareHandler {
  return async (context, next) => {
    const [host = '', origin] = [context.req.header('host'), context.req.header('origin')];
    const given = Buffer.from(context.req.query('token') ?? '');
    const isOwnOrigin = origin === undefined ? context.req.method === 'GET' : origin === `http://${host}`;
    for (const [name, value] of Object.entries(HEADERS)) context.header(name, value);
    if (!/^(?:127\.0\.0\.1|localhost)(?::\d+)?$/.test(host) || !isOwnOrigin)
      return context.text('This page answers only itself, on 127.0.0.1.', 403);
    const hasToken = given.length === token.length && timingSafeEqual(given, Buffer.from(token));
    if (!hasToken && !context.req.path.startsWith(SCRIPTS))
      return context.text('Open the whole address that `open-autonomy dashboard` printed.', 401);
    return next();
  };
}
