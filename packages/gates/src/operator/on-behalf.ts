import type { Policy } from '@open-autonomy/core';
import type { Access, Actor, Comment } from '../facts.ts';
import { mayWrite } from '../facts.ts';
import { sameActor } from '../situation.ts';

/** `chat serve` posts a maintainer's command from its own account, and names them in the comment. */

const ON_BEHALF = /^<!-- open-autonomy:for:([\w.-]+) -->\n\nAsked for by \S+ in chat\.\n\n/;

export function writeOnBehalf(login: string, body: string): string {
  return `<!-- open-autonomy:for:${login} -->\n\nAsked for by ${login} in chat.\n\n${body}`;
}

export function readPrincipal({ body }: Comment): string | undefined {
  return ON_BEHALF.exec(body)?.[1];
}

export function withoutPrincipal(body: string): string {
  return body.replace(ON_BEHALF, '');
}

/**
 * Whether an account may post commands for others. Only an administrator and the chat's own account may, or any
 * maintainer could give a code owner's approval.
 */
export function maySpeakForOthers({ chat }: Policy, poster: Actor, access: Access): boolean {
  return access === 'admin' || (mayWrite(access) && sameActor(poster, { login: chat.login ?? '' }));
}
