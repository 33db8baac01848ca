/** Which hosts code in the sandbox may connect to. */

import { listOfEcosystems } from '@open-autonomy/core';

const WEB_PORTS = [80, 443];
const LOOPBACK = ['localhost', '127.0.0.1'];

export interface Destination {
  host: string;
  port: number;
}

export interface AllowList {
  allows(destination: Destination): boolean;
  /** Programs connect to these directly, and not through the egress proxy. */
  loopbackPorts: number[];
}

export function isLoopback(host: string): boolean {
  return LOOPBACK.includes(host);
}

export function readAllowList(entries: readonly string[]): AllowList {
  const rules = entries
    .flatMap((entry) => (entry === 'defaults' ? listOfEcosystems('registries') : entry.toLowerCase()))
    .map((entry) => {
      const [name = '', port] = entry.split(':');
      return { name, ports: port ? [Number(port)] : WEB_PORTS };
    });
  const matches = (name: string, host: string): boolean =>
    name.startsWith('*.') ? host.endsWith(name.slice(1)) : host === name;
  return {
    allows: ({ host, port }) => rules.some(({ name, ports }) => matches(name, host) && ports.includes(port)),
    // Ports below 1024 are left out, since nothing in the sandbox may listen on them.
    loopbackPorts: rules.flatMap(({ name, ports }) => (isLoopback(name) ? ports.filter((port) => port >= 1024) : [])),
  };
}

export function spellDestination({ host, port }: Destination): string {
  return WEB_PORTS.includes(port) ? host : `${host}:${port}`;
}
