/** How a GitHub App trades a token that it signed for one of its installation. */
import { verify } from 'node:crypto';
import { ApiError } from '../model/errors.ts';
import type { World } from '../model/world.ts';
import { Reply } from '../rest/route.ts';
import type { Incoming } from './incoming.ts';

export const APP_PATH = /^\/repos\/[^/]+\/[^/]+\/installation$|^\/app\/installations\/\d+\/access_tokens$/;

export function answerApp(world: World, { method, token = '' }: Incoming): Reply {
  const [header, claims = '', signature = ''] = token.split('.');
  const { iss, exp } = JSON.parse(Buffer.from(claims, 'base64url').toString() || '{}');
  const app = [...world.repositories.values()].map(({ apps }) => apps.get(iss)).find(Boolean);
  const isSigned =
    app && verify('sha256', Buffer.from(`${header}.${claims}`), app.publicKey, Buffer.from(signature, 'base64url'));
  // Check the expiry by the wall clock. The App signs by its own clock, which a simulation does not move.
  if (!isSigned || exp * 1000 < Date.now()) throw new ApiError(401, 'A JSON web token could not be decoded');
  if (method === 'GET') return new Reply(200, { id: app.user.id, app_slug: app.user.login.replace('[bot]', '') });
  return new Reply(201, { token: world.issueToken({ user: app.user, origin: {} }), expires_at: world.clock.stamp() });
}
