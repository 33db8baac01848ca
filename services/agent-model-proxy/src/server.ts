import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { describeError, UserError } from '@open-autonomy/core/user-error';
import { forgetEarlierInstances } from './ledger/recovery.ts';
import type { Log } from './log.ts';
import { assemble, type Parts } from './parts.ts';
import { createApp } from './routes/app.ts';
import { serveModelRoute } from './routes/models.ts';
import type { Settings } from './settings.ts';
import { openStore } from './store/open.ts';
import type { Clock } from './time.ts';
import { retrySettlements, startUpkeep, upkeep } from './upkeep.ts';

export interface ProxyOptions {
  now?: Clock;
  /** Nothing is logged unless this is given. */
  log?: Log;
}

export interface RunningProxy {
  url: string;
  /** Takes no new connection, lets calls end within the shutdown grace, and books the rest at their worst case. */
  close(): Promise<void>;
}

// Longer than load balancers keep an idle connection, so that they never reuse one that is closing.
const KEEP_ALIVE = 75_000;
const LAST_SETTLEMENTS = 15_000;

async function listen(server: Server, { host, port }: Settings): Promise<string> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new UserError(`Could not listen on ${host}:${port}: ${describeError(error)}. Choose another HOST or PORT.`);
  }
  return `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

async function shutDown(server: Server, parts: Parts, stopUpkeep: () => Promise<void>): Promise<void> {
  const { flights, settings, upstream, store, log } = parts;
  server.close();
  await flights.landed(settings.shutdownGrace);
  flights.abortAll(new Error('the proxy is shutting down'));
  await flights.landed(LAST_SETTLEMENTS);
  await stopUpkeep();
  await retrySettlements(parts).catch((error: unknown) =>
    log({ level: 'error', event: 'settlements_lost', error: describeError(error) }),
  );
  // Replies that have been ended get a moment to leave their buffers.
  server.closeIdleConnections();
  setTimeout(() => server.closeAllConnections(), 1000).unref();
  upstream.close();
  await store.close();
  log({ level: 'info', event: 'stopped' });
}

export async function startProxy(
  settings: Settings,
  { now = Date.now, log = () => {} }: ProxyOptions = {},
): Promise<RunningProxy> {
  const store = await openStore(settings.databaseUrl, log);
  const parts = assemble(settings, store, now, log);
  // The proxy may be embedded in a program that has its own use for the global Request and Response.
  const serveOther = getRequestListener(createApp(parts).fetch, { overrideGlobalObjects: false });
  let closing: Promise<void> | undefined;
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE }, (request, response) => {
    if (closing) response.writeHead(503, { connection: 'close', 'retry-after': '1' }).end();
    else if (!serveModelRoute(parts, request, response)) void serveOther(request, response);
  });

  try {
    // The port comes first: a second start by mistake must fail before it takes the first one's calls for lost.
    const url = await listen(server, settings);
    await forgetEarlierInstances(store);
    await upkeep(parts);
    const stopUpkeep = startUpkeep(parts);
    const providers = settings.providers.map(({ name }) => name).join(',');
    log({
      level: 'info',
      event: 'listening',
      url,
      store: store.dialect,
      providers,
      trust_entries: settings.oidc.trust.length,
    });
    return { url, close: () => (closing ??= shutDown(server, parts, stopUpkeep)) };
  } catch (error) {
    server.close();
    await store.close();
    throw error;
  }
}
