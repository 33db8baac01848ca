import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { describeError, UserError } from '@open-autonomy/core';
import { createDashboard } from '@open-autonomy/dashboard/app';
import type { CommonOptions } from '@open-autonomy/engine/options';
import { type Operated, withOperations } from '@open-autonomy/operator/operations';
import { print } from '../terminal/output.ts';
import { untilInterrupted } from '../terminal/signals.ts';

async function serve(all: readonly Operated[], port: number, signal: AbortSignal): Promise<void> {
  const token = randomBytes(24).toString('hex');
  const server = createServer(
    getRequestListener(createDashboard(all, token, signal).fetch, { overrideGlobalObjects: false }),
  );
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: unknown) => {
    throw new UserError(`Port ${port} cannot be used: ${describeError(error)}. Choose another, or leave --port out.`);
  });
  print(`http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`);
  console.error('Open that address. Whoever has it can give commands as you. Ctrl-C stops.');
  if (!signal.aborted) await once(signal, 'abort');
  server.close().closeAllConnections();
}

export function runDashboard(repos: readonly string[], options: CommonOptions & { port?: number }): Promise<void> {
  const wanted = repos.length > 0 ? [...new Set(repos)] : [undefined];
  return untilInterrupted((signal) => {
    const openRest = (opened: Operated[]): Promise<void> =>
      opened.length === wanted.length
        ? serve(opened, options.port ?? 0, signal)
        : withOperations({ ...options, command: 'dashboard', repo: wanted[opened.length] }, signal, (next) =>
            openRest([...opened, next]),
          );
    return openRest([]);
  });
}
