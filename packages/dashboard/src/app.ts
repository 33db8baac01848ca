import { randomUUID, timingSafeEqual } from 'node:crypto';
import { Consents, describeAside, describeCost, explainRefusal, respond } from '@open-autonomy/chat';
import { printable, type Rendered, UserError } from '@open-autonomy/core';
import type { Operated } from '@open-autonomy/operator/operations';
import { HostError, type Listener } from '@open-autonomy/runtime';
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';

import { stream } from 'hono/streaming';
import { renderFrame, type Shown, type Site } from './frame.ts';
import { toCommand } from './proposal.ts';
import { readPageFile, render } from './render.ts';
import { renderAllFigures, renderConversation, renderItem, renderNow, renderRun } from './views.ts';

const MAX_BODY_BYTES = 1_000_000;
const KEPT_REPLIES = 50;

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; connect-src 'self'; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  // The address holds the token. With `no-referrer` a form would send no Origin.
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

/** The token is in the address, and not in a cookie, which every other port of this machine would be sent. */
function admitOwner(token: string): MiddlewareHandler {
  return async (context, next) => {
    const [host = '', origin] = [context.req.header('host'), context.req.header('origin')];
    const given = Buffer.from(context.req.query('token') ?? '');
    const isOwnOrigin = origin === undefined ? context.req.method === 'GET' : origin === `http://${host}`;
    for (const [name, value] of Object.entries(HEADERS)) context.header(name, value);
    if (!/^(?:127\.0\.0\.1|localhost)(?::\d+)?$/.test(host) || !isOwnOrigin)
      return context.text('This page answers only itself, on 127.0.0.1.', 403);
    if (given.length !== token.length || !timingSafeEqual(given, Buffer.from(token)))
      return context.text('Open the whole address that `open-autonomy dashboard` printed.', 401);
    return next();
  };
}

function streamTurn(
  context: Context,
  { operations, connection }: Shown,
  consents: Consents,
  text: string,
  stopped: AbortSignal,
): Response {
  const [login, surface] = [connection.host.self.login, randomUUID()];
  context.header('content-type', 'application/x-ndjson');
  return stream(context, async (out) => {
    const send = (event: object): Promise<unknown> => out.writeln(JSON.stringify(event));
    const left = new AbortController();
    const signal = AbortSignal.any([stopped, left.signal]);
    out.onAbort(() => left.abort());
    signal.addEventListener('abort', () => consents.denyAll(surface));
    const { confirm_seconds: seconds } = (await operations.installation()).policy.chat;
    const listener: Listener = {
      watch: (event) => void send(event.kind === 'text' ? { more: event.text } : { aside: describeAside(event) }),
      allows: (change) =>
        consents.ask({ login, surface }, seconds, (buttons) => send({ change: printable(change), buttons })),
    };
    const answer = await respond(operations, { login, text, listener, signal });
    await send({ answer: answer.text, cost: describeCost(answer) });
  });
}

export function createDashboard(all: readonly Operated[], token: string, stopped: AbortSignal): Hono {
  const link = (path: string): string => `${path}?token=${token}`;
  const site: Site = {
    link,
    repositories: all.map((operated, at) => ({ ...operated, link: (path) => link(`/${at + 1}${path}`) })),
  };
  const [consents, replies] = [new Consents(), new Map<string, string>()];
  const page = (context: Context, title: string, body: Rendered): Response =>
    context.html(renderFrame(site, link(context.req.path), title, body, replies.get(context.req.query('reply') ?? '')));
  const fields = async (context: Context): Promise<(name: string) => string> => {
    const body = await context.req.parseBody();
    return (name) => String(body[name] ?? '').replaceAll('\r\n', '\n');
  };

  const app = new Hono().use(admitOwner(token), bodyLimit({ maxSize: MAX_BODY_BYTES }));
  app.onError((error, context) => {
    if (!(error instanceof UserError || error instanceof HostError)) console.error(error);
    context.status(error instanceof UserError ? 400 : 500);
    return page(context, 'This could not be shown', render('problem', { message: error.message }));
  });
  app.get('/conversation.js', (context) =>
    context.body(readPageFile('conversation.js'), 200, { 'content-type': 'text/javascript' }),
  );
  app.get('/', async (context) => {
    const [only, ...others] = site.repositories;
    if (only && others.length === 0) return page(context, only.operations.name, await renderNow(only));
    const parts = site.repositories.map(async (shown) => {
      const body = await renderNow(shown).catch((error: unknown) =>
        render('problem', { message: explainRefusal(error) }),
      );
      return { name: shown.operations.name, body };
    });
    return page(context, 'Your repositories', render('repositories', await Promise.all(parts)));
  });

  for (const [at, shown] of site.repositories.entries()) {
    const { operations, connection } = shown;
    const { login } = connection.host.self;
    const routes = app.basePath(`/${at + 1}`);
    routes.get('/figures', async (context) => page(context, operations.name, await renderAllFigures(shown)));
    routes.get('/runs/:run', (context) =>
      page(context, `Run ${context.req.param('run')}`, renderRun(shown, context.req.param('run'))),
    );
    routes.get('/items/:item{[0-9]{1,9}}', async (context) =>
      page(context, ...(await renderItem(shown, Number(context.req.param('item'))))),
    );
    routes.post('/items/:item{[0-9]{1,9}}', async (context) => {
      const [field, item, id] = [await fields(context), Number(context.req.param('item')), randomUUID()];
      const press = async (): Promise<string> =>
        operations.command(login, item, toCommand(field('action'), field('sha'), field('text')), field('sha'));
      replies.set(id, await press().catch(explainRefusal));
      for (const old of [...replies.keys()].slice(0, -KEPT_REPLIES)) replies.delete(old);
      return context.redirect(`${shown.link(`/items/${item}`)}&reply=${id}`, 303);
    });
    routes.get('/conversation', async (context) =>
      page(context, operations.name, await renderConversation(shown, link('/conversation.js'))),
    );
    routes.post('/conversation', async (context) =>
      streamTurn(context, shown, consents, (await fields(context))('text'), stopped),
    );
    routes.post('/consent', async (context) =>
      context.body(null, consents.press(login, (await fields(context))('button')) ? 204 : 410),
    );
  }
  return app;
}
