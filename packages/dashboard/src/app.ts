import { Consents, explainRefusal } from '@open-autonomy/chat';
import { trustHtml, UserError } from '@open-autonomy/core';
import { findDeveloper } from '@open-autonomy/gates';
import type { Operated, Reply } from '@open-autonomy/operator/operations';
import { renderMarkdown } from '@open-autonomy/pages/markdown';
import { HostError } from '@open-autonomy/runtime';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { getMimeType } from 'hono/utils/mime';
import { admitOwner, SCRIPTS } from './admit.ts';
import { inButtonWords, toCommand } from './buttons.ts';
import { showConversation, streamTurn } from './conversation.ts';
import { showFigures } from './figures.ts';
import { type Page, type Query, renderFrame, type Shown, type Site, spellQuery } from './frame.ts';
import { renderInbox } from './inbox.ts';
import { showItems } from './items.ts';
import { readPageFile, render } from './render.ts';
import { showItem } from './review/page.ts';
import { showRun } from './run.ts';
import { readStamp } from './stamp.ts';

const MAX_BODY_BYTES = 1_000_000;
/** The longest text that a person may submit. A comment on GitHub holds 65,536 characters. */
const MAX_TEXT_CHARS = 60_000;
const ITEM = '/items/:item{[0-9]{1,9}}';
const RUN = '/runs/:run{[0-9]{1,20}}';

async function readFields(context: Context): Promise<(name: string) => string> {
  const body = await context.req.parseBody();
  return (name) => String(body[name] ?? '').replaceAll('\r\n', '\n');
}

/** Renders a page, or answers 204 if the stamp that the browser sent is still current. */
async function follow(
  context: Context,
  site: Site,
  shown: Shown | undefined,
  show: () => Promise<Page>,
): Promise<Response> {
  const stamp = await readStamp(shown ? [shown] : site.repositories, context.req.param('run')).catch(explainRefusal);
  if (stamp === context.req.header('x-stamp')) return context.body(null, 204);
  return context.html(renderFrame(site, context.req.path, await show(), shown, stamp));
}

async function showInbox({ repositories }: Site): Promise<Page> {
  const parts = repositories.map((shown, at) =>
    renderInbox(shown, repositories.length > 1).catch((error: unknown) =>
      render('problem', { id: `problem-${at}`, name: shown.operations.name, message: explainRefusal(error) }),
    ),
  );
  return { title: 'Inbox', body: render('inboxes', { parts: trustHtml((await Promise.all(parts)).join('')) }) };
}

async function press(context: Context, { give, connection, operations }: Shown): Promise<Response> {
  const field = await readFields(context);
  const [item, pressed, text] = [Number(context.req.param('item')), field('command'), field('text')];
  const attempt = async (): Promise<Reply> => {
    if (text.length > MAX_TEXT_CHARS)
      throw new UserError(`Write at most ${MAX_TEXT_CHARS} characters. Nothing was done.`);
    const isAboutVersion = /^(?:approve |run …)/.test(pressed);
    return give(connection.host.self.login, item, toCommand(pressed, text), isAboutVersion ? field('sha') : undefined);
  };
  const reply = await attempt().catch((error: unknown): Reply => ({ outcome: 'refused', text: explainRefusal(error) }));
  const developer = findDeveloper((await operations.installation()).profile)?.name ?? '';
  return context.json({ outcome: reply.outcome, html: String(renderMarkdown(inButtonWords(reply.text, developer))) });
}

async function turnDown(context: Context, { connection, goOn }: Shown): Promise<Response> {
  const number = Number(context.req.param('item'));
  try {
    if ((await connection.host.pull(number)).state !== 'open') throw new UserError(`#${number} is no longer open.`);
    await connection.host.closeItem(number, 'not_planned');
  } catch (error) {
    return context.json({ outcome: 'refused', html: String(renderMarkdown(explainRefusal(error))) });
  }
  if (connection.local) goOn();
  return context.json({ outcome: 'done', html: `#${number} is closed, and will not be merged.` });
}

async function sendPicture(context: Context, { connection }: Shown): Promise<Response> {
  const path = context.req.query('path') ?? '';
  const type = getMimeType(path.toLowerCase());
  const bytes =
    type?.startsWith('image/') &&
    (await connection.repository.readFiles(context.req.param('sha') ?? '', [path])).get(path);
  if (!type || !bytes) return context.text('There is no such picture.', 404);
  // Sandbox the picture, or an SVG that is opened by itself would run as a page of ours.
  context.header('content-security-policy', "default-src 'none'; style-src 'unsafe-inline'; sandbox");
  return context.body(new Uint8Array(bytes), 200, { 'content-type': type });
}

export function createDashboard(all: readonly Operated[], token: string, stopped: AbortSignal): Hono {
  const link = (path: string, query: Query = {}): string => `${path}?${spellQuery({ token, ...query })}`;
  const site: Site = {
    link,
    repositories: all.map((operated, at) => ({ ...operated, link: (path, query) => link(`/${at + 1}${path}`, query) })),
  };
  const consents = new Consents();
  const showProblem = (context: Context, message: string): Response => {
    const title = 'This could not be shown';
    return context.html(renderFrame(site, '', { title, body: render('problem', { id: 'problem', title, message }) }));
  };

  const app = new Hono().use(admitOwner(token), bodyLimit({ maxSize: MAX_BODY_BYTES }));
  app.onError((error, context) => {
    if (!(error instanceof UserError || error instanceof HostError)) console.error(error);
    context.status(error instanceof UserError ? 400 : 500);
    return showProblem(context, error.message);
  });
  app.notFound((context) => {
    context.status(404);
    return showProblem(context, 'There is no such page.');
  });
  app.get(`${SCRIPTS}:name{[a-z]+\\.js}`, (context) =>
    context.body(readPageFile(context.req.param('name')), 200, { 'content-type': 'text/javascript' }),
  );
  app.get('/', (context) => follow(context, site, undefined, () => showInbox(site)));

  for (const [at, shown] of site.repositories.entries()) {
    const routes = app.basePath(`/${at + 1}`);
    const page = (path: string, show: (context: Context, query: Record<string, string>) => Promise<Page>): unknown =>
      routes.get(path, (context) => follow(context, site, shown, () => show(context, context.req.query())));
    page('/items', (_, query) => showItems(shown, query));
    page(ITEM, (context, query) => showItem(shown, Number(context.req.param('item')), query));
    page(RUN, (context, query) => showRun(shown, context.req.param('run') ?? '', query));
    page('/figures', () => showFigures(shown));
    routes.get('/pictures/:sha{[0-9a-f]{40,64}}', (context) => sendPicture(context, shown));
    routes.post(ITEM, (context) => press(context, shown));
    routes.post(`${ITEM}/close`, (context) => turnDown(context, shown));
    routes.post(`${RUN}/stop`, (context) => {
      shown.stopRun(context.req.param('run'));
      return context.json({ outcome: 'done', html: 'The run is being stopped.' });
    });
    routes.post('/start', (context) => {
      shown.goOn();
      return context.json({ outcome: 'done', html: 'The work goes on.' });
    });
    routes.get('/conversation', async (context) =>
      context.html(renderFrame(site, context.req.path, await showConversation(shown), shown)),
    );
    routes.post('/conversation', async (context) =>
      streamTurn(context, shown, consents, (await readFields(context))('text'), stopped),
    );
    routes.post('/consent', async (context) =>
      context.body(
        null,
        consents.press(shown.connection.host.self.login, (await readFields(context))('button')) ? 204 : 410,
      ),
    );
  }
  return app;
}
