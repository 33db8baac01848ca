import { escapeForSlack } from '@open-autonomy/runtime';
import { LogLevel, SocketModeClient } from '@slack/socket-mode';
import { WebClient } from '@slack/web-api';
import type { Surface } from '../surface.ts';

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
  const socket = new SocketModeClient({ appToken, clientOptions: { ...clientOptions }, logLevel: LogLevel.ERROR });
  const web = new WebClient(botToken, { ...clientOptions, logLevel: LogLevel.ERROR });
  const channels = new Map<string, string>();
  return {
    name: 'slack',
    // That of a section's text.
    limit: 3000,
    escape: escapeForSlack,
    async connect(inbox) {
      socket.on('slack_event', ({ ack, body: { event, user, actions } }: Envelope) => {
        ack().catch(inbox.fault);
        if (user && actions?.[0]) inbox.press(user.id, actions[0].action_id);
        if (event?.type !== 'message' || event.channel_type !== 'im' || event.subtype || event.bot_id || !event.user)
          return;
        if (event.channel) channels.set(event.user, event.channel);
        inbox.message(event.user, unescapeText(event.text ?? ''));
      });
      socket.on('reconnecting', inbox.disconnected).on('disconnected', inbox.disconnected);
      await socket.start();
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
    close: () => socket.disconnect(),
  };
}
