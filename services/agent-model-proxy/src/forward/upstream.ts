import http, {
  type ClientRequest,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type OutgoingHttpHeaders,
  type RequestOptions,
} from 'node:http';
import https from 'node:https';
import { urlToHttpOptions } from 'node:url';
import type { Provider } from '../models/providers.ts';
import type { Wire } from '../wires/wire.ts';

export interface Exchange {
  reply: Promise<IncomingMessage>;
  /** False while no connection has been made, when the provider cannot have seen the call. */
  readonly mayHaveArrived: boolean;
  abort(reason: Error): void;
}

export interface Outgoing {
  provider: Provider;
  wire: Wire;
  path: string;
  callerHeaders: IncomingHttpHeaders;
  body: Buffer;
}

// Idle connections are dropped early, since a call sent on one that has died must be booked in full.
// Bun resends a POST when a pooled connection resets, so there nothing is pooled.
const POOLING = { keepAlive: !process.versions.bun, timeout: 4000 };

/** Sends each call once. It follows no redirect and never retries: a second try would be a second bill. */
export class Upstream {
  readonly #agents = { http: new http.Agent(POOLING), https: new https.Agent(POOLING) };
  readonly #addresses = new Map<Provider, RequestOptions>();

  send({ provider, wire, path, callerHeaders, body }: Outgoing): Exchange {
    const headers: OutgoingHttpHeaders = {
      'content-type': 'application/json',
      'content-length': body.length,
      'accept-encoding': 'identity',
    };
    if (wire.name === 'messages') headers['anthropic-version'] = '2023-06-01';
    for (const name of wire.passedHeaders) if (callerHeaders[name]) headers[name] = callerHeaders[name];
    if (provider.apiKey)
      headers[provider.keyHeader] =
        provider.keyHeader === 'authorization' ? `Bearer ${provider.apiKey}` : provider.apiKey;

    const { protocol, hostname, port, path: base } = this.#address(provider);
    const isSecure = protocol === 'https:';
    const agent = isSecure ? this.#agents.https : this.#agents.http;
    const request: ClientRequest = (isSecure ? https : http).request({
      hostname,
      port,
      path: base + path,
      method: 'POST',
      headers,
      agent,
    });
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
  }

  close(): void {
    for (const agent of Object.values(this.#agents)) agent.destroy();
  }

  #address(provider: Provider): RequestOptions {
    let address = this.#addresses.get(provider);
    if (!address) {
      const url = new URL(provider.baseUrl + (provider.pathPrefix ?? ''));
      address = { ...urlToHttpOptions(url), path: url.pathname.replace(/\/$/, '') };
      this.#addresses.set(provider, address);
    }
    return address;
  }
}
