import type { IncomingMessage } from 'node:http';
import type { Credential, HttpCall } from '@open-autonomy/providers';
import { type Login, loginRefusal } from '../login/login.ts';
import type { Provider } from '../models/providers.ts';
import { readReply } from './reply.ts';

export interface Exchange {
  reply: Promise<IncomingMessage>;
  /** False while no connection has been made, when the provider cannot have seen the call. */
  readonly mayHaveArrived: boolean;
  abort(reason: Error): void;
}

/** Whether the provider refused the credential. AWS answers an expired one with 403. */
const isTurnedDown = ({ statusCode }: IncomingMessage): boolean => statusCode === 401 || statusCode === 403;

/** A call whose credential is turned down was not billed, so it is made once more with a new one. */
export function sendLoggedIn(
  provider: Provider,
  login: Login,
  call: HttpCall,
  post: (call: HttpCall) => Exchange,
): Exchange {
  const aborted = new AbortController();
  let current: Exchange | undefined;

  async function attempt(rejected?: Credential): Promise<IncomingMessage> {
    const credential = await login.credential(rejected);
    const headers = { ...call.headers, ...(await credential.present(call)) };
    aborted.signal.throwIfAborted();
    current = post({ ...call, headers });
    const reply = await current.reply;
    if (!isTurnedDown(reply)) return reply;
    const said = await readReply(reply, provider).catch(() => '');
    current = undefined;
    if (!rejected) return attempt(credential);
    const words = `${reply.statusCode} ${said.toString().replace(/\s+/g, ' ').slice(0, 300)}`.trim();
    throw loginRefusal(`${provider.title} turned down a new credential (${words}). ${login.advice}`);
  }

  return {
    reply: attempt(),
    get mayHaveArrived() {
      return current?.mayHaveArrived ?? false;
    },
    abort(reason) {
      aborted.abort(reason);
      current?.abort(reason);
    },
  };
}
