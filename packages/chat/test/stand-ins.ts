/** Slack, Discord and Telegram on loopback: the routes and frames that their API documents give, and their limits. */

import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';

export const TOKENS = {
  slackBot: 'made-up-slack-bot-token',
  slackApp: 'made-up-slack-app-token',
  discord: 'made-up-discord-token',
  telegram: '1:made-up-telegram-token',
};

/** `route` gives a status and a body. `sent` is for what the bot posts: `{ to, text, buttons, raw }`. */
async function listen(route, onSocket = () => {}) {
  let isAway = false;
  const server = createServer(async (request, response) => {
    if (isAway) {
      service.refused += 1;
      return request.socket.destroy();
    }
    const raw = await text(request);
    const body = raw.startsWith('{') ? JSON.parse(raw) : Object.fromEntries(new URLSearchParams(raw));
    const [status, reply] = service.isDown
      ? [400, { ok: false, error_code: 400, description: 'down' }]
      : await route(request, body);
    response.writeHead(status, { 'content-type': 'application/json' }).end(reply && JSON.stringify(reply));
  });
  const sockets = new WebSocketServer({ server }).on('connection', onSocket);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets.clients) socket.terminate();
    server.close().closeAllConnections();
  });
  const address = `127.0.0.1:${server.address().port}`;
  const service = { url: `http://${address}`, socketUrl: `ws://${address}`, sent: [], isDown: false, sockets };
  return Object.assign(service, {
    refused: 0,
    /** Drops every connection until `meanwhile` has ended. */
    async goAway(meanwhile) {
      isAway = true;
      for (const socket of sockets.clients) socket.terminate();
      await meanwhile();
      isAway = false;
    },
    push(frame) {
      for (const socket of sockets.clients) socket.send(JSON.stringify(frame));
    },
  });
}

export async function slackStandIn() {
  const unacknowledged = new Set();
  const slack = await listen(
    ({ url, headers }, body) => {
      const opens = url === '/apps.connections.open';
      if (headers.authorization !== `Bearer ${opens ? TOKENS.slackApp : TOKENS.slackBot}`)
        return [200, { ok: false, error: 'invalid_auth' }];
      if (opens) return [200, { ok: true, url: slack.socketUrl }];
      if (url !== '/chat.postMessage') return [200, { ok: false, error: 'unknown_method' }];
      const [section, actions] = JSON.parse(body.blocks ?? '[]');
      if (section?.text.text.length > 3000) return [200, { ok: false, error: 'invalid_blocks' }];
      const buttons = actions?.elements.map((button) => button.action_id) ?? [];
      slack.sent.push({ to: body.channel.replace(/^D/, ''), text: body.text, buttons, raw: body });
      return [200, { ok: true, channel: body.channel, ts: '1.0' }];
    },
    (socket) =>
      socket
        .on('message', (frame) => unacknowledged.delete(JSON.parse(frame).envelope_id))
        .send(JSON.stringify({ type: 'hello' })),
  );
  let envelopes = 0;
  const deliver = (type, payload) => {
    unacknowledged.add(String(++envelopes));
    slack.push({ envelope_id: String(envelopes), type, payload, accepts_response_payload: false });
  };
  return Object.assign(slack, {
    unacknowledged,
    say: (user, words, channel_type = 'im') =>
      deliver('events_api', {
        type: 'event_callback',
        event: { type: 'message', channel: `D${user}`, channel_type, user, text: words },
      }),
    press: (id, action_id) =>
      deliver('interactive', { type: 'block_actions', user: { id }, actions: [{ type: 'button', action_id }] }),
  });
}

export async function discordStandIn() {
  let sequence = 0;
  const dispatch = (t, d) => discord.push({ op: 0, t, s: ++sequence, d });
  const discord = await listen(
    ({ url, headers }, body) => {
      if (/^\/v10\/interactions\/\d+\/\w+\/callback/.test(url)) return body.type === 6 ? [204] : [400, { code: 50035 }];
      if (headers.authorization !== `Bot ${TOKENS.discord}`) return [401, { code: 0, message: '401: Unauthorized' }];
      if (url === '/v10/gateway/bot')
        return [
          200,
          {
            url: discord.socketUrl,
            shards: 1,
            session_start_limit: { total: 1000, remaining: 1000, reset_after: 0, max_concurrency: 1 },
          },
        ];
      if (url === '/v10/users/@me/channels') return [200, { id: `9${body.recipient_id}`, type: 1 }];
      const to = /^\/v10\/channels\/9(\d+)\/messages$/.exec(url)?.[1];
      if (!to || body.content.length > 2000) return [400, { code: 50035, message: 'Invalid Form Body' }];
      discord.sent.push({
        to,
        text: body.content,
        buttons: body.components[0]?.components.map((button) => button.custom_id) ?? [],
        raw: body,
      });
      return [200, { id: '1' }];
    },
    (socket) => {
      socket.send(JSON.stringify({ op: 10, d: { heartbeat_interval: 45_000 } }));
      socket.on('message', (frame) => {
        const { op, d } = JSON.parse(frame);
        if (op === 1) socket.send(JSON.stringify({ op: 11 }));
        if (op === 2 && d.token === TOKENS.discord)
          dispatch('READY', {
            v: 10,
            user: { id: '1', bot: true },
            guilds: [],
            session_id: 'session',
            resume_gateway_url: discord.socketUrl,
          });
      });
    },
  );
  return Object.assign(discord, {
    say: (id, content) => dispatch('MESSAGE_CREATE', { id: '2', channel_id: `9${id}`, author: { id }, content }),
    press: (id, custom_id) =>
      dispatch('INTERACTION_CREATE', {
        id: '3',
        token: 'once',
        type: 3,
        user: { id },
        data: { custom_id, component_type: 2 },
      }),
  });
}

export async function telegramStandIn() {
  const updates = [];
  let wake = () => {};
  let confirmed = 0;
  const methods = {
    getMe: () => ({ id: 1, is_bot: true, first_name: 'Bot', username: 'demo_bot' }),
    deleteWebhook: () => true,
    answerCallbackQuery: () => true,
    async getUpdates({ offset = 0, timeout }) {
      confirmed = Math.max(confirmed, offset);
      const fresh = () => updates.filter(({ update_id }) => update_id >= confirmed);
      if (timeout && fresh().length === 0)
        await new Promise((resolve) => {
          wake = resolve;
        });
      return fresh();
    },
    sendMessage(body) {
      const buttons = body.reply_markup?.inline_keyboard.flat().map((button) => button.callback_data) ?? [];
      if (body.text.length > 4096 || buttons.some((data) => Buffer.byteLength(data) > 64)) return undefined;
      return { message_id: telegram.sent.push({ to: String(body.chat_id), text: body.text, buttons, raw: body }) };
    },
  };
  const telegram = await listen(async ({ url }, body) => {
    const result = await methods[url.replace(`/bot${TOKENS.telegram}/`, '')]?.(body);
    return result ? [200, { ok: true, result }] : [400, { ok: false, error_code: 400, description: 'Bad Request' }];
  });
  const deliver = (update) => wake(updates.push({ update_id: updates.length + 1, ...update }));
  const from = (id) => ({ id: Number(id), is_bot: false, first_name: 'User' });
  return Object.assign(telegram, {
    say: (id, words) =>
      deliver({
        message: { message_id: 1, date: 0, from: from(id), chat: { id: Number(id), type: 'private' }, text: words },
      }),
    press: (id, data) => deliver({ callback_query: { id: '1', from: from(id), chat_instance: '1', data } }),
  });
}
