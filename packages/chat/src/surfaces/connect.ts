import type { Policy, Variables } from '@open-autonomy/core';
import { CHAT_SURFACES, POLICY_PATH, readVariable, UserError } from '@open-autonomy/core';
import type { ChatName, Surface } from '../surface.ts';
import { discord } from './discord.ts';
import { slack } from './slack.ts';
import { telegram } from './telegram.ts';

/** Only `chat serve` imports this, and with it the services' libraries. */

const SERVICES: Record<ChatName, { tokens: string[]; create(tokens: string[], apiUrl: string | undefined): Surface }> =
  {
    slack: { tokens: ['AUTONOMY_SLACK_BOT_TOKEN', 'AUTONOMY_SLACK_APP_TOKEN'], create: slack },
    discord: { tokens: ['AUTONOMY_DISCORD_BOT_TOKEN'], create: discord },
    telegram: { tokens: ['AUTONOMY_TELEGRAM_BOT_TOKEN'], create: telegram },
  };

/** Each service that somebody in the policy has an account on, and whose tokens are set. */
export function createSurfaces(
  { chat }: Policy,
  variables: Variables,
  say: (line: string) => void,
): { surfaces: Surface[]; secrets: string[] } {
  const wanted = CHAT_SURFACES.filter((name) => Object.values(chat.people).some((ids) => ids[name]));
  if (wanted.length === 0)
    throw new UserError(
      `Nobody may talk to it yet. List the maintainers under \`chat.people\` in ${POLICY_PATH}, and commit that.`,
    );
  const secrets: string[] = [];
  const surfaces = wanted.flatMap((name) => {
    const { tokens, create } = SERVICES[name];
    const values = tokens.flatMap((token) => readVariable(variables, token) ?? []);
    secrets.push(...values);
    if (values.length === tokens.length)
      return [create(values, readVariable(variables, `AUTONOMY_${name.toUpperCase()}_API_URL`))];
    say(`${name} is left out. To connect it, set ${tokens.join(' and ')}.`);
    return [];
  });
  if (surfaces.length === 0) throw new UserError('No chat service has its tokens.');
  return { surfaces, secrets };
}
