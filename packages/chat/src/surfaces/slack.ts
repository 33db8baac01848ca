import { escapeForSlack } from '@open-autonomy/runtime';
import { LogLevel, SocketModeClient } from '@slack/socket-mode';
import { WebClient } from '@slack/web-api';
import retry from 'p-retry';
import { asPlainError } from '../plain-error.ts';
import type { Inbox, Surface } from '../surface.ts';

const LONGEST_PAUSE_MS = 10_000;

interface Envelope {
  ack(): Promise<void>;
  body: {
    event?: {
      type: string;
      subtype?: string;
      channel?: string;
      channel_type?: string;
      user?: string;
      bot_id?: string;
      text?: string;
    };
    user?: { id: string };
    actions?: { action_id: string }[];
  };
}

function unescapeText(text: string): string {
  return text
    .replace(/<([^|>]*)(?:\|([^>]*))?>/g, (_, target: string, label?: string) => label ?? target)
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&');
}

export function slack([botToken = '', appToken = '']: string[], apiUrl: string | undefined): Surface {
  const clientOptions = { ...(apiUrl && { slackApiUrl: apiUrl }), retryConfig: { retries: 2 }, timeout: 15_000 };
  // Turn off the client's own reconnecting. It gives up when the network is away, with an error that nobody can catch.
  const socket = new SocketModeClient({
    appToken,
    autoReconnectEnabled: false,
    clientOptions: { ...clientOptions, retryConfig: { retries: 0 } },
    logLevel: LogLevel.ERROR,
  });
  const closing = new AbortController();
  let isReconnecting = false;
  function reconnect(inbox: Inbox): void {
    if (isReconnecting || closing.signal.aborted) return;
    isReconnecting = true;
    const start = (): Promise<unknown> => socket.start().catch(asPlainError);
    retry(start, { retries: Infinity, maxTimeout: LONGEST_PAUSE_MS, signal: closing.signal })
      .catch((error: unknown) => closing.signal.aborted || inbox.fault(error))
      .finally(() => {
        isReconnecting = false;
      });
  }
  const web = new WebClient(botToken, { ...clientOptions, logLevel: LogLevel.ERROR });
  const channels = new Map<string, string>();
  return {
    name: 'slack',
    // The most characters that Slack takes in a section's text.
    limit: 3000,
    escape: escapeForSlack,
    async connect(inbox) {
      socket
        .removeAllListeners('slack_event')
        .on('slack_event', ({ ack, body: { event, user, actions } }: Envelope) => {
          ack().catch(inbox.fault);
          if (user && actions?.[0]) inbox.press(user.id, actions[0].action_id);
          if (event?.type !== 'message' || event.channel_type !== 'im' || event.subtype || event.bot_id || !event.user)
            return;
          if (event.channel) channels.set(event.user, event.channel);
          inbox.message(event.user, unescapeText(event.text ?? ''));
        });
      await socket.start();
      socket.on('disconnected', () => {
        inbox.disconnected();
        reconnect(inbox);
      });
    },
    async post(user, text, buttons) {
      const elements = buttons.map(({ id, label }) => ({
        type: 'button',
        action_id: id,
        text: { type: 'plain_text', text: label },
      }));
      const blocks = [
        { type: 'section', text: { type: 'plain_text', text, emoji: false } },
        { type: 'actions', elements },
      ];
      await web.chat.postMessage({
        channel: channels.get(user) ?? user,
        text,
        mrkdwn: false,
        unfurl_links: false,
        unfurl_media: false,
        ...(buttons.length > 0 && { blocks }),
      });
    },
    async close() {
      closing.abort();
      if (socket.websocket?.isActive()) await socket.disconnect();
    },
  };
}
