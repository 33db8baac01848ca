/** A service that has been started, and how to tell that it is ready. */

import { connect, type NetConnectOpts } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { findUsualPort, SERVICE_PORTS, type Service } from '@open-autonomy/core';
import { SetupError } from '@open-autonomy/runtime';

export interface RunningService {
  /** Where this machine reaches each port at which the service listens. */
  addresses: Map<number, NetConnectOpts>;
  stop(): Promise<void>;
}

const READY_WITHIN_MS = 120_000;
/**
 * How long a connection must stay open to show that a service is ready. Docker accepts one for a container that does
 * not listen yet, and closes it at once.
 */
const STAYS_OPEN_MS = 200;
/** PostgreSQL listens while it starts, and answers a login with this code. */
const STARTING = '57P03';
const POSTGRES_LOGIN = Buffer.from('\0\0\0\x10\0\x03\0\0user\0x\0\0', 'latin1');

export function cannotStart({ name, image }: Service, why: string): SetupError {
  return new SetupError(`The service ${name} (${image}) cannot start: ${why}`);
}

function answers(service: Service, address: NetConnectOpts): Promise<boolean> {
  const greeting = { [SERVICE_PORTS.postgres ?? 0]: POSTGRES_LOGIN, [SERVICE_PORTS.redis ?? 0]: 'PING\r\n' };
  const socket = connect(address, () => socket.write(greeting[findUsualPort(service.image) ?? 0] ?? ''));
  return new Promise<boolean>((resolve) => {
    socket.setTimeout(STAYS_OPEN_MS, () => resolve(!socket.connecting));
    socket.on('data', (reply) => resolve(!reply.includes(STARTING)));
    socket.on('error', () => resolve(false)).on('close', () => resolve(false));
  }).finally(() => socket.destroy());
}

/** Waits until a service is ready. `findEnd` gives what the service printed, once it has ended. */
export async function awaitReady(
  service: Service,
  address: NetConnectOpts,
  findEnd: () => Promise<string | undefined>,
): Promise<void> {
  const deadline = performance.now() + READY_WITHIN_MS;
  for (let pause = 10; !(await answers(service, address)); pause = Math.min(1.3 * pause, 1000)) {
    const printed = await findEnd();
    if (printed !== undefined) throw cannotStart(service, `it ended.\n${printed.slice(-2000)}`);
    if (performance.now() > deadline) throw cannotStart(service, `it did not answer in ${READY_WITHIN_MS / 1000} s.`);
    await sleep(pause);
  }
}
