/** Services at ports of this machine's own loopback, for commands that run outside a sandbox. */

import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';
import type { Service } from '@open-autonomy/core';
import { createPortTunnel } from '../sandbox/egress.ts';
import { cannotStart } from './running.ts';
import type { Services } from './services.ts';

export interface LoopbackServices {
  /** Starts the services, and gives the port that each wanted port got. With `anyPort`, that is a free one. */
  use(wanted: readonly Service[], anyPort?: boolean): Promise<Map<number, number>>;
  close(): Promise<void>;
}

export function onLoopback(services: Services): LoopbackServices {
  const tunnels: Server[] = [];
  const use: LoopbackServices['use'] = async (wanted, anyPort) => {
    for (const tunnel of tunnels.splice(0)) tunnel.close();
    const ports = new Map<number, number>();
    for (const [port, address] of await services.replace(wanted)) {
      const tunnel = createPortTunnel(() => address).listen(anyPort ? 0 : port, '127.0.0.1');
      tunnels.push(tunnel.unref());
      await once(tunnel, 'listening').catch(() => {
        const owner = wanted.find((service) => service.ports.some((one) => one.port === port)) as Service;
        throw cannotStart(owner, `another program has the port ${port}. End it, or turn the sandbox on.`);
      });
      ports.set(port, (tunnel.address() as AddressInfo).port);
    }
    return ports;
  };
  return { use, close: () => use([]).then(services.close) };
}
