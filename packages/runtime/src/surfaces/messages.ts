/** Each surface's request. A notice may hold a model's words, so none of it is parsed as markup or mentions anyone. */
import type { SurfaceName } from '@open-autonomy/core';
import { clip } from '@open-autonomy/gates';

export interface Notice {
  title: string;
  text: string;
  url?: string | undefined;
}

export interface Surface {
  /** The variables that it needs. All of them are secrets. */
  settings: string[];
  request(notice: Notice, values: string[], env: Record<string, string | undefined>): { url: string; body: object };
}

const TITLE_LIMIT = 150;

/** The text gives way, so that the link always arrives. */
function plain({ title, text, url }: Notice, limit: number): string {
  const heading = clip(title, TITLE_LIMIT);
  const room = limit - heading.length - (url?.length ?? 0) - 4;
  return [heading, clip(text, room), url].filter(Boolean).join('\n\n');
}

export function escapeForSlack(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

export function escapeForDiscord(text: string): string {
  return text.replace(/[\\*_~`|<>#[\]()@:-]/g, '\\$&');
}

export const SURFACE_REQUESTS: Record<SurfaceName, Surface> = {
  slack: {
    settings: ['AUTONOMY_SLACK_WEBHOOK_URL'],
    request: (notice, [url = '']) => ({
      url,
      body: { text: escapeForSlack(plain(notice, 3000)), mrkdwn: false, unfurl_links: false, unfurl_media: false },
    }),
  },
  discord: {
    settings: ['AUTONOMY_DISCORD_WEBHOOK_URL'],
    request: ({ title, text, url: link }, [url = '']) => ({
      url,
      body: {
        content: plain(
          { title: escapeForDiscord(title), text: escapeForDiscord(text), url: link && `<${link}>` },
          2000,
        ),
        allowed_mentions: { parse: [] },
      },
    }),
  },
  telegram: {
    settings: ['AUTONOMY_TELEGRAM_BOT_TOKEN', 'AUTONOMY_TELEGRAM_CHAT_ID'],
    request: (notice, [token, chat], env) => ({
      // Telegram's Bot API server can be self-hosted.
      url: `${env.AUTONOMY_TELEGRAM_API_URL?.trim() || 'https://api.telegram.org'}/bot${token}/sendMessage`,
      body: {
        chat_id: chat,
        // Even plain text pings an @name there, unless a zero-width space breaks it.
        text: plain({ ...notice, title: unping(notice.title), text: unping(notice.text) }, 4096),
        link_preview_options: { is_disabled: true },
      },
    }),
  },
  webhook: {
    settings: ['AUTONOMY_WEBHOOK_URL'],
    request: ({ title, text, url: link }, [url = '']) => ({
      url,
      body: { schema: 'open-autonomy.notice.v1', title, text, url: link ?? null },
    }),
  },
};

export function unping(text: string): string {
  return text.replaceAll('@', '@\u200b');
}
