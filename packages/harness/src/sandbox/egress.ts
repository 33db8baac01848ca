/** The sandbox has no network. These servers, on sockets that it is given, are its only ways out. */

import { createServer, type Server } from 'node:http';
import { connect, createServer as createTunnel, type NetConnectOpts, type Server as Tunnel } from 'node:net';
import type { Duplex } from 'node:stream';
import { describeError } from '@open-autonomy/core';
import type { Destination } from './hosts.ts';
import { type Onward, toDestination } from './onward.ts';

const REFUSAL = 'The sandbox does not allow this host. A maintainer can add it to sandbox.allow_hosts.\n';
const ESTABLISHED = 'HTTP/1.1 200 Connection Established\r\n\r\n';

function splice(one: Duplex, other: Duplex): void {
  one.on('error', () => other.destroy()).pipe(other);
  other.on('error', () => one.destroy()).pipe(one);
}

function readUrl(text: string): URL | undefined {
  return /^http:/i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
}

export interface EgressRules {
  admits(destination: Destination): boolean;
  /** The server of ours that stands in for a private registry. */
  findRegistry(destination: Destination): Tunnel | undefined;
  onward(): Onward;
}

/** An HTTP proxy that connects only where `admits` says. */
export function createEgressProxy({ admits, findRegistry, onward }: EgressRules): Server {
  const proxy = createServer(async (request, response) => {
    const url = readUrl(request.url ?? '');
    if (!url || !admits(toDestination(url))) return void response.writeHead(403).end(REFUSAL);
    const sent = await onward().request(url, request.method, request.headers);
    sent.on('response', (reply) => {
      reply.on('error', () => response.destroy()).pipe(response.writeHead(reply.statusCode ?? 502, reply.headers));
    });
    request.pipe(sent.on('error', () => response.destroy()));
    response.on('close', () => sent.destroy());
  });
  return proxy.on('connect', (request, client: Duplex, head: Buffer) => {
    client.on('error', () => {});
    const url = readUrl(`http://${request.url}`);
    const registry = url && findRegistry(toDestination(url));
    if (registry) return void client.write(ESTABLISHED, () => registry.emit('connection', client));
    if (!url || !admits(toDestination(url))) return void client.end(`HTTP/1.1 403 Forbidden\r\n\r\n${REFUSAL}`);
    onward()
      .connect(toDestination(url))
      .then(
        (socket) => {
          client.write(ESTABLISHED);
          socket.write(head);
          splice(client, socket);
        },
        (error: unknown) => client.end(`HTTP/1.1 502 Bad Gateway\r\n\r\n${describeError(error)}\n`),
      );
  });
}

/** Leads to one address on this machine, for as long as `locate` gives one. */
export function createPortTunnel(locate: () => NetConnectOpts | undefined): Tunnel {
  return createTunnel({ allowHalfOpen: true, noDelay: true }, (client) => {
    const address = locate();
    if (address) splice(client, connect({ ...address, allowHalfOpen: true, noDelay: true }));
    else client.destroy();
  });
}
