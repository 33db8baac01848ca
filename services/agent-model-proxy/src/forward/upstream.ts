import http, { type ClientRequest, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import https from 'node:https';
import type { HttpCall } from '@open-autonomy/providers';
import type { Provider } from '../models/providers.ts';
import type { Json } from '../wires/json.ts';
import type { Wire } from '../wires/wire.ts';
import { type Exchange, sendLoggedIn } from './logged-in.ts';
import { withChanges } from './request-body.ts';

export interface Outgoing {
  provider: Provider;
  wire: Wire;
  path: string;
  callerHeaders: IncomingHttpHeaders;
  json: Json;
}

// Idle connections are dropped early, since a call sent on one that has died must be booked in full.
// Bun resends a POST when a pooled connection resets, so there nothing is pooled.
const POOLING = { keepAlive: !process.versions.bun, timeout: 4000 };

export function keyedHeaders({ apiKey, keyHeader, keyedHeaders, values }: Provider): Record<string, string> {
  if (!apiKey || !keyHeader) return {};
  return { [keyHeader]: keyHeader === 'authorization' ? `Bearer ${apiKey}` : apiKey, ...keyedHeaders?.(values) };
}

function toCall({ provider, wire, path, callerHeaders, json }: Outgoing): HttpCall {
  const call = { wire: wire.name, path, model: String(json.model), isStream: json.stream === true };
  const address = provider.address?.(call, provider.values);
  const body = withChanges(json, address?.changes ?? {});
  const headers: Record<string, string> = {
    'content-type': 'application/json',
    'content-length': String(body.length),
    'accept-encoding': 'identity',
    ...(wire.name === 'messages' && { 'anthropic-version': '2023-06-01' }),
    ...keyedHeaders(provider),
  };
  for (const name of wire.passedHeaders) if (callerHeaders[name]) headers[name] = String(callerHeaders[name]);
  return { url: provider.baseUrl + (address?.path ?? path), headers, body };
}

/** Sends calls to the providers. It follows no redirect, and repeats no call that may have been billed. */
export class Upstream {
  readonly #agents = { http: new http.Agent(POOLING), https: new https.Agent(POOLING) };

  send(outgoing: Outgoing): Exchange {
    const { provider } = outgoing;
    const call = toCall(outgoing);
    return provider.login ? sendLoggedIn(provider, provider.login, call, this.#post) : this.#post(call);
  }

  close(): void {
    for (const agent of Object.values(this.#agents)) agent.destroy();
  }

  readonly #post = ({ url, headers, body }: HttpCall): Exchange => {
    const target = new URL(url);
    const isSecure = target.protocol === 'https:';
    const agent = isSecure ? this.#agents.https : this.#agents.http;
    const request: ClientRequest = (isSecure ? https : http).request(target, { method: 'POST', headers, agent });
    let incoming: IncomingMessage | undefined;
    const exchange = {
      mayHaveArrived: Boolean(process.versions.bun),
      reply: new Promise<IncomingMessage>((resolve, reject) => {
        request.on('error', reject).on('response', (reply) => {
          incoming = reply;
          resolve(reply);
        });
      }),
      abort: (reason: Error) => void (incoming ?? request).destroy(reason),
    };
    const arrived = (): void => {
      exchange.mayHaveArrived = true;
    };
    request.on('socket', (socket) =>
      socket.connecting ? socket.once(isSecure ? 'secureConnect' : 'connect', arrived) : arrived(),
    );
    request.write(body);
    request.end();
    return exchange;
  };
}
