/** The sandbox has no network. These servers, on sockets that it is given, are its only ways out. */

import { createServer, type Server, request as send } from 'node:http';
import { connect, createServer as createTunnel, type Server as Tunnel } from 'node:net';
import type { Duplex } from 'node:stream';
import type { Destination } from './hosts.ts';

function splice(one: Duplex, other: Duplex): void {
  one.on('error', () => other.destroy()).pipe(other);
  other.on('error', () => one.destroy()).pipe(one);
}

function readDestination(url: string): Destination | undefined {
  if (!URL.canParse(url)) return undefined;
  const { protocol, hostname, port } = new URL(url);
  return protocol === 'http:' ? { host: hostname.replace(/\.$/, ''), port: Number(port || 80) } : undefined;
}

/** An HTTP proxy that connects only where `admits` says. */
export function createEgressProxy(admits: (destination: Destination) => boolean): Server {
  const refusal = 'The sandbox does not allow this host. A maintainer can add it to sandbox.allow_hosts.\n';
  const proxy = createServer((request, response) => {
    const destination = readDestination(request.url ?? '');
    if (!destination || !admits(destination)) return void response.writeHead(403).end(refusal);
    const url = new URL(request.url ?? '');
    const options = { ...destination, path: url.pathname + url.search, method: request.method };
    const onward = send({ ...options, headers: { ...request.headers, host: url.host } }, (reply) => {
      reply.on('error', () => response.destroy()).pipe(response.writeHead(reply.statusCode ?? 502, reply.headers));
    });
    request.pipe(onward.on('error', () => response.destroy()));
    response.on('close', () => onward.destroy());
  });
  return proxy.on('connect', (request, client: Duplex, head: Buffer) => {
    client.on('error', () => {});
    const destination = readDestination(`http://${request.url}`);
    if (!destination || !admits(destination)) return void client.end(`HTTP/1.1 403 Forbidden\r\n\r\n${refusal}`);
    const onward = connect(destination).on('error', () => client.destroy());
    onward.once('connect', () => {
      client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
      onward.write(head);
      splice(client, onward);
    });
  });
}

/** Leads to one port of this machine's loopback. */
export function createPortTunnel(port: number): Tunnel {
  return createTunnel({ allowHalfOpen: true }, (client) =>
    splice(client, connect({ host: '127.0.0.1', port, allowHalfOpen: true })),
  );
}
