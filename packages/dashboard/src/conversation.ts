import { randomUUID } from 'node:crypto';
import { type Consents, describeAside, describeCost, readExchanges, respond } from '@open-autonomy/chat';
import { printable } from '@open-autonomy/core';
import { renderMarkdown } from '@open-autonomy/pages/markdown';
import type { Listener } from '@open-autonomy/runtime';
import type { Context } from 'hono';
import { stream } from 'hono/streaming';
import type { Page, Shown } from './frame.ts';
import { render } from './render.ts';

export async function showConversation({ operations, connection, link }: Shown): Promise<Page> {
  const { chat } = (await operations.installation()).policy;
  const earlier = readExchanges(operations.stateDir, connection.host.self.login, chat.idle_minutes);
  const body = render('conversation', { earlier, action: link('/conversation'), consent: link('/consent') });
  return { title: 'Conversation', body };
}

export function streamTurn(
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
    await send({ html: String(renderMarkdown(printable(answer.text))), cost: describeCost(answer) });
  });
}
