/** Stands in for a private registry at its own address, so that lockfiles work as they are, and adds the token to reads. */

import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { Server } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { describeError, type Registry, type Variables } from '@open-autonomy/core';
import { SetupError } from '@open-autonomy/runtime';
import { makeIdentity } from './certificates.ts';
import type { Destination } from './hosts.ts';
import { type Onward, toDestination } from './onward.ts';

/** No other header is passed on, since some make a server take a read for a write. */
const SENT = /^(?:accept|user-agent|range|if-[\w-]+)$/;
const RETURNED =
  /^(?:content-(?:type|length|range|disposition)|etag|last-modified|location|cache-control|accept-ranges|x-checksum-\w+)$/;

interface Reader {
  base: URL;
  authorization: string;
  /** The token, as it is and as it is sent. */
  secrets: string[];
}

export interface Registries {
  servers: (Destination & { server: Server })[];
  /** The certificate authority that vouches for the servers. */
  authority: string | undefined;
}

function toReader({ url, secret, username }: Registry, variables: Variables): Reader {
  const token = variables[secret]?.trim();
  if (!token)
    throw new SetupError(
      `${secret} is not set, and the registry ${url} needs it. Set that secret, or locally that variable.`,
    );
  const login = username === undefined ? undefined : Buffer.from(`${username}:${token}`).toString('base64');
  // Drop a closing `simple` from the address, since a Python index keeps its files beside that folder.
  const base = new URL(url.replace(/(?:\/\+?simple)?\/*$/, '/'));
  return {
    base,
    authorization: login ? `Basic ${login}` : `Bearer ${token}`,
    secrets: login ? [token, login] : [token],
  };
}

/** Ends the answer before a secret in it has been passed on. */
async function* withhold(chunks: AsyncIterable<Buffer>, secrets: string[]): AsyncIterable<Buffer> {
  const longest = Math.max(...secrets.map((secret) => Buffer.byteLength(secret)));
  let held: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const all = Buffer.concat([held, chunk]);
    if (secrets.some((secret) => all.includes(secret))) throw new Error('The answer holds the token.');
    held = all.subarray(Math.max(0, all.length - longest));
    yield all.subarray(0, all.length - held.length);
  }
  yield held;
}

async function read(
  reader: Reader,
  url: URL,
  request: IncomingMessage,
  response: ServerResponse,
  onward: Onward,
): Promise<void> {
  const { authorization, secrets } = reader;
  const asked = Object.entries(request.headers).filter(([name]) => SENT.test(name));
  const sent = await onward.request(url, request.method, { ...Object.fromEntries(asked), authorization });
  response.on('close', () => sent.destroy());
  const reply = await new Promise<IncomingMessage>((resolve, reject) =>
    sent.on('response', resolve).on('error', reject).end(),
  );
  const headers = Object.entries(reply.headers).filter(
    ([name, value]) => RETURNED.test(name) && !secrets.some((secret) => String(value).includes(secret)),
  );
  await pipeline(withhold(reply, secrets), response.writeHead(reply.statusCode ?? 502, Object.fromEntries(headers)));
}

function serve(origin: string, readers: Reader[], onward: () => Onward): RequestListener {
  return (request, response) => {
    const refuse = (status: number, why: string): void => void response.writeHead(status).end(`${why}\n`);
    if (request.method !== 'GET' && request.method !== 'HEAD')
      return refuse(405, 'The sandbox may only read this registry.');
    const url = request.url?.startsWith('/') ? new URL(origin + request.url) : undefined;
    // Look for `..` however often it is encoded, since the registry may decode once more than we do.
    const climbs = /(?:\.|%(?:25)*2e){2}(?:$|[/\\;]|%(?:25)*(?:2f|5c|3b))/i.test(url?.pathname ?? '');
    const reader = readers.find(({ base }) => `${url?.pathname}/`.startsWith(base.pathname));
    if (!url || !reader || climbs)
      return refuse(403, 'This address is not below the `url` of any of `sandbox.registries`.');
    read(reader, url, request, response, onward()).catch((error: unknown) =>
      response.headersSent ? response.destroy() : refuse(502, describeError(error)),
    );
  };
}

export async function openRegistries(
  registries: readonly Registry[],
  variables: Variables,
  path: string | undefined,
  onward: () => Onward,
): Promise<Registries> {
  const readers = registries
    .map((one) => toReader(one, variables))
    .sort((a, b) => b.base.href.length - a.base.href.length);
  const origins = [...new Set(readers.map(({ base }) => base.origin))].map((origin) => new URL(origin));
  const secure = origins.filter(({ protocol }) => protocol === 'https:').map(({ hostname }) => hostname);
  const identity = secure.length > 0 ? await makeIdentity(secure, path) : undefined;
  const servers = origins.map((url) => {
    const listener = serve(
      url.origin,
      readers.filter(({ base }) => base.origin === url.origin),
      onward,
    );
    const server =
      identity && url.protocol === 'https:' ? createSecureServer(identity, listener) : createServer(listener);
    return { ...toDestination(url), server };
  });
  return { servers, authority: identity?.authority };
}

/** Gives the variables that make a registry a tool's default. Maven takes it from a file in `home`. */
export function pointToolsAt(registries: readonly Registry[], home: string): Record<string, string> {
  const find = (tool: Registry['default_for']): string | undefined =>
    registries.find((one) => one.default_for === tool)?.url;
  const [npm, pip, maven] = [find('npm'), find('pip'), find('maven')];
  if (maven) {
    const mirror = `<id>private</id><mirrorOf>*</mirrorOf><url>${encodeURI(decodeURI(maven)).replaceAll('&', '&amp;')}</url>`;
    mkdirSync(join(home, '.m2'), { recursive: true });
    writeFileSync(
      join(home, '.m2/settings.xml'),
      `<settings><mirrors><mirror>${mirror}</mirror></mirrors></settings>\n`,
    );
  }
  return {
    ...(npm && {
      npm_config_registry: npm,
      NPM_CONFIG_REGISTRY: npm,
      YARN_NPM_REGISTRY_SERVER: npm,
      COREPACK_NPM_REGISTRY: npm,
    }),
    ...(pip && { PIP_INDEX_URL: pip, UV_DEFAULT_INDEX: pip }),
  };
}
