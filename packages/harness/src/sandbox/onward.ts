/** Connections from outside the sandbox to the network, through the network's own proxy where it has one. */

import { once } from 'node:events';
import { type ClientRequest, type IncomingMessage, type OutgoingHttpHeaders, request as sendPlain } from 'node:http';
import { request as sendSecure } from 'node:https';
import { connect, isIP, type Socket } from 'node:net';
import { connect as connectSecure } from 'node:tls';
import type { Variables } from '@open-autonomy/core';
import { type Destination, isLoopback } from './hosts.ts';

export interface Onward {
  connect(destination: Destination): Promise<Socket>;
  request(url: URL, method: string | undefined, headers: OutgoingHttpHeaders): Promise<ClientRequest>;
}

function findProxy(variables: Variables, scheme: 'http' | 'https', { host, port }: Destination): URL | undefined {
  const read = (name: string): string => variables[name.toLowerCase()] || variables[name] || '';
  const isDirect = read('NO_PROXY')
    .toLowerCase()
    .split(/[\s,]+/)
    .map((entry) => entry.replace(/^\*?\./, ''))
    .some((entry) => entry === '*' || [host, `${host}:${port}`].some((name) => `.${name}`.endsWith(`.${entry}`)));
  const named = read(`${scheme.toUpperCase()}_PROXY`) || read('ALL_PROXY');
  const url = named.includes('://') ? named : `http://${named}`;
  return isDirect || isLoopback(host) || !/^https?:\/\/./.test(url) || !URL.canParse(url) ? undefined : new URL(url);
}

export function toDestination({ protocol, hostname, port }: URL): Destination {
  return { host: hostname.replace(/\.$/, ''), port: Number(port || (protocol === 'https:' ? 443 : 80)) };
}

/** `ca` has the authorities to trust, where they are not Node's own. */
export function openOnward(variables: Variables, ca: string[] | undefined): Onward {
  const askProxy = (
    proxy: URL,
    method: string | undefined,
    path: string,
    headers: OutgoingHttpHeaders,
  ): ClientRequest => {
    const login = Buffer.from(decodeURIComponent(`${proxy.username}:${proxy.password}`)).toString('base64');
    const { host, port } = toDestination(proxy);
    const all = { ...headers, ...(proxy.username && { 'proxy-authorization': `Basic ${login}` }) };
    return (proxy.protocol === 'https:' ? sendSecure : sendPlain)({ host, port, method, path, headers: all, ca });
  };

  async function dial(destination: Destination): Promise<Socket> {
    const proxy = findProxy(variables, 'https', destination);
    if (!proxy) {
      const socket = connect(destination);
      return once(socket, 'connect').then(() => socket);
    }
    const target = `${destination.host}:${destination.port}`;
    const answer = await once(askProxy(proxy, 'CONNECT', target, { host: target }).end(), 'connect');
    const [{ statusCode }, socket, head] = answer as [IncomingMessage, Socket, Buffer];
    if (statusCode === 200) {
      if (head.length > 0) socket.unshift(head);
      return socket;
    }
    socket.destroy();
    throw new Error(`The network's proxy answered ${statusCode} for ${target}.`);
  }

  return {
    connect: dial,
    async request(url, method, given) {
      const [destination, headers] = [toDestination(url), { ...given, host: url.host }];
      const options = { ...destination, path: url.pathname + url.search, method, headers };
      if (url.protocol === 'http:') {
        const proxy = findProxy(variables, 'http', destination);
        return proxy ? askProxy(proxy, method, url.href, headers) : sendPlain(options);
      }
      const { host } = destination;
      const socket = connectSecure({
        socket: await dial(destination),
        host,
        ca,
        ...(!isIP(host) && { servername: host }),
      });
      return sendPlain({ ...options, createConnection: () => socket });
    },
  };
}
