/** All the ways out of one sandbox: the egress proxy, the registries, the services and the ports that the policy opens. */

import { mkdirSync } from 'node:fs';
import type { NetConnectOpts, Server } from 'node:net';
import { join } from 'node:path';
import { makeScratch, removeScratch, type SandboxSettings, type Variables } from '@open-autonomy/core';
import type { Access } from '@open-autonomy/runtime';
import { readPrivateAuthorities, trustAuthorities, withSystemAuthorities } from './certificates.ts';
import { createEgressProxy, createPortTunnel } from './egress.ts';
import { EGRESS_PORT } from './environment.ts';
import { type Destination, isLoopback, readAllowList, spellDestination } from './hosts.ts';
import { type Onward, openOnward } from './onward.ts';
import { openRegistries } from './registries.ts';

const MAX_BLOCKED_HOSTS = 10;

export interface Network {
  /** The socket behind each port of the sandbox's loopback that a command is offered. */
  offer(access: Pick<Access, 'online' | 'ports'>): Map<number, string>;
  /** Where the services' ports lead from now on. */
  leadTo(services: Map<number, NetConnectOpts>): void;
  /** The folder of the certificates to trust, and the variables that say so. */
  trust: { folder: string; env: Record<string, string> };
  blockedHosts(): string[];
  close(): void;
}

export async function openNetwork(
  settings: SandboxSettings,
  env: Record<string, string>,
  variables: Variables,
): Promise<Network> {
  const own = readPrivateAuthorities(env);
  let opened: Onward | undefined;
  const onward = (): Onward => {
    opened ??= openOnward(variables, withSystemAuthorities(own));
    return opened;
  };
  const registries = await openRegistries(settings.registries, variables, env.PATH, onward);
  const authorities = [...own, ...(registries.authority ? [registries.authority] : [])];
  // The sockets go in /tmp: a socket's path may have about 100 characters, and TMPDIR alone can be longer.
  const sockets = makeScratch('/tmp');
  const folder = join(sockets, 'certificates');
  mkdirSync(folder);

  const hosts = readAllowList(settings.allow_hosts);
  const blocked = new Set<string>();
  const admits = (destination: Destination): boolean => {
    if (hosts.allows(destination)) return true;
    if (blocked.size < MAX_BLOCKED_HOSTS) blocked.add(spellDestination(destination));
    return false;
  };
  const findRegistry = ({ host, port }: Destination): Server | undefined =>
    registries.servers.find((one) => one.host === host && one.port === port)?.server;
  const nearby = registries.servers.filter(({ host }) => isLoopback(host));

  let services = new Map<number, NetConnectOpts>();
  const servers = new Map<string, Server>();
  const listen = (name: string, create: () => Server): string => {
    const path = join(sockets, name);
    if (!servers.has(name)) servers.set(name, create().listen(path).unref());
    return path;
  };
  const toMachine = (port: number): [number, string] => [
    port,
    listen(String(port), () => createPortTunnel(() => ({ host: '127.0.0.1', port }))),
  ];
  const listOnline = (): [number, string][] => [
    [EGRESS_PORT, listen('egress', () => createEgressProxy({ admits, findRegistry, onward }))],
    ...hosts.loopbackPorts.map(toMachine),
    ...nearby.map(({ port, server }): [number, string] => [port, listen(`registry-${port}`, () => server)]),
    ...[...services.keys()].map((port): [number, string] => [
      port,
      listen(`service-${port}`, () => createPortTunnel(() => services.get(port))),
    ]),
  ];

  return {
    offer: ({ online, ports = [] }) => new Map([...(online ? listOnline() : []), ...ports.map(toMachine)]),
    leadTo(ways) {
      services = ways;
    },
    trust: { folder, env: authorities.length > 0 ? trustAuthorities(folder, authorities) : {} },
    blockedHosts: () => [...blocked],
    close() {
      for (const server of servers.values()) server.close();
      removeScratch(sockets);
    },
  };
}
