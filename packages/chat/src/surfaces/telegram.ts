import { unping } from '@open-autonomy/runtime';
// This build uses Node's own fetch. The other brings a copy that breaks in a bundle.
import { Bot } from 'grammy/web';
import type { Surface } from '../surface.ts';

export function telegram([token = '']: string[], apiUrl: string | undefined): Surface {
  const bot = new Bot(token, { client: apiUrl ? { apiRoot: apiUrl } : {} });
  return {
    name: 'telegram',
    limit: 4096,
    // With no `parse_mode` nothing is markup, but a name still pings and a command is still a link.
    escape: unping,
    async connect(inbox) {
      bot.api.config.use(async (call, method, payload, signal) => {
        try {
          return await call(method, payload, signal);
        } catch (error) {
          if (method === 'getUpdates') inbox.disconnected();
          throw error;
        }
      });
      bot.chatType('private').on('message:text', ({ from, message }) => inbox.message(String(from.id), message.text));
      bot.on('callback_query:data', async (context) => {
        inbox.press(String(context.from.id), context.callbackQuery.data);
        await context.answerCallbackQuery();
      });
      bot.catch(({ error }) => inbox.fault(error));
      // `start` would try again without end.
      bot.botInfo = await bot.api.getMe();
      bot.start({ allowed_updates: ['message', 'callback_query'] }).catch((error: unknown) => {
        inbox.disconnected();
        inbox.fault(error);
      });
    },
    async post(user, text, buttons) {
      const keyboard = [buttons.map(({ id, label }) => ({ text: label, callback_data: id }))];
      await bot.api.sendMessage(user, text, {
        link_preview_options: { is_disabled: true },
        ...(buttons.length > 0 && { reply_markup: { inline_keyboard: keyboard } }),
      });
    },
    close: () => bot.stop(),
  };
}
