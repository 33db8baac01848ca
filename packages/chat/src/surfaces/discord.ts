import {
  type APIButtonComponentWithCustomId,
  ButtonStyle,
  Client,
  ComponentType,
  GatewayDispatchEvents,
  GatewayIntentBits,
  InteractionType,
  MessageFlags,
} from '@discordjs/core';
import { REST } from '@discordjs/rest';
import { WebSocketManager, WebSocketShardEvents } from '@discordjs/ws';
import { escapeForDiscord } from '@open-autonomy/runtime';
import type { Surface } from '../surface.ts';

export function discord([token = '']: string[], apiUrl: string | undefined): Surface {
  const rest = new REST(apiUrl ? { api: apiUrl } : {}).setToken(token);
  // The text of a private message needs no privileged intent.
  const gateway = new WebSocketManager({ token, rest, intents: GatewayIntentBits.DirectMessages });
  const client = new Client({ rest, gateway });
  const channels = new Map<string, string>();
  return {
    name: 'discord',
    limit: 2000,
    escape: escapeForDiscord,
    async connect(inbox) {
      client.on(GatewayDispatchEvents.MessageCreate, ({ data: { author, content, guild_id, channel_id } }) => {
        if (guild_id || author.bot) return;
        channels.set(author.id, channel_id);
        inbox.message(author.id, content);
      });
      client.on(GatewayDispatchEvents.InteractionCreate, ({ data: press, api }) => {
        // In a server it has a `member`, and no `user`.
        if (press.type !== InteractionType.MessageComponent || !press.user) return;
        api.interactions.deferMessageUpdate(press.id, press.token).catch(inbox.fault);
        inbox.press(press.user.id, press.data.custom_id);
      });
      gateway.on(WebSocketShardEvents.Closed, inbox.disconnected).on(WebSocketShardEvents.Error, inbox.fault);
      await gateway.connect();
    },
    async post(user, content, buttons) {
      const channel = channels.get(user) ?? (await client.api.users.createDM(user)).id;
      channels.set(user, channel);
      const row = buttons.map(
        ({ id, label }): APIButtonComponentWithCustomId => ({
          type: ComponentType.Button,
          style: ButtonStyle.Secondary,
          custom_id: id,
          label,
        }),
      );
      await client.api.channels.createMessage(channel, {
        content,
        allowed_mentions: { parse: [] },
        flags: MessageFlags.SuppressEmbeds,
        components: row.length > 0 ? [{ type: ComponentType.ActionRow, components: row }] : [],
      });
    },
    close: async () => gateway.destroy(),
  };
}
