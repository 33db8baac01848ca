import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import type { Server } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { makeScratch, removeScratch } from '@open-autonomy/core';
import { type OpenSandbox, type Sandbox, SetupError } from '@open-autonomy/runtime';
import { createShell, runShell } from '../process/shell.ts';
import { cover, ISOLATION, showSystem, showView } from './bubblewrap.ts';
import { createEgressProxy, createPortTunnel } from './egress.ts';
import { buildInnerEnvironment, EGRESS_PORT } from './environment.ts';
import { type Destination, readAllowList, spellDestination } from './hosts.ts';
import { isWithin } from './paths.ts';
import { probeSandbox } from './probe.ts';
import { findPrograms } from './programs.ts';
import { describeSystem } from './system.ts';
import { findToolchainVariables } from './toolchains.ts';

const MAX_BLOCKED_HOSTS = 10;

export const NO_SANDBOX: Sandbox = {
  isOn: false,
  confine: (command) => command,
  shell: runShell,
  blockedHosts: () => [],
  close: async () => {},
};

/** The dynamic linker would obey these in bubblewrap itself, which starts outside the sandbox. */
function splitLinkerSettings(env: Record<string, string>): { outer: Record<string, string>; args: string[] } {
  const entries = Object.entries(env);
  return {
    outer: Object.fromEntries(entries.filter(([name]) => !name.startsWith('LD_'))),
    args: entries.flatMap(([name, value]) => (name.startsWith('LD_') ? ['--setenv', name, value] : [])),
  };
}

export const openSandbox: OpenSandbox = async ({ enabled, allow_hosts, allow_read }, env, clone) => {
  if (!enabled) return NO_SANDBOX;
  const probe = await probeSandbox(env.PATH);
  if (probe.kind === 'missing') throw new SetupError(probe.advice);

  // A runner's /tmp may be in memory, and too small for a build.
  const folder = makeScratch(env.RUNNER_TEMP);
  // A socket's path may have about 100 characters, which TMPDIR alone can pass.
  const sockets = makeScratch('/tmp');
  const [home, tmp, bridge] = [
    join(folder, 'home'),
    join(folder, 'tmp'),
    join(dirname(import.meta.filename), 'bridge.cjs'),
  ];
  const blank = join(folder, 'blank');
  await Promise.all([mkdir(home), mkdir(tmp), writeFile(blank, '')]);

  const personal = [env.HOME, env.RUNNER_TEMP, tmpdir()].flatMap((path) => (path ? resolve(path) : []));
  const system = describeSystem(personal, clone);
  const allowed = allow_read
    .map((path) => resolve(path.replace(/^~/, env.HOME ?? '~')))
    .filter((path) => existsSync(path));
  const programs = findPrograms(env, system);
  const systemArgs = [...showSystem(system.shown), ...system.hidden.flatMap((path) => cover(path, blank))];
  const toolchainVariables = findToolchainVariables(env);

  const hosts = readAllowList(allow_hosts);
  const blocked = new Set<string>();
  const admits = (destination: Destination): boolean => {
    if (hosts.allows(destination)) return true;
    if (blocked.size < MAX_BLOCKED_HOSTS) blocked.add(spellDestination(destination));
    return false;
  };
  const servers = new Map<number, Server>();
  const offer = (port: number): [number, string] => {
    const path = join(sockets, String(port));
    if (!servers.has(port))
      servers.set(
        port,
        (port === EGRESS_PORT ? createEgressProxy(admits) : createPortTunnel(port)).listen(path).unref(),
      );
    return [port, path];
  };

  const confine: Sandbox['confine'] = (command, { writes, reads = [], hides = [], online, ports = [] }) => {
    const ways = new Map([...ports, ...(online ? [EGRESS_PORT, ...hosts.loopbackPorts] : [])].map(offer));
    const bridged = ways.size > 0 ? [process.execPath, bridge, JSON.stringify(Object.fromEntries(ways))] : [];
    const view = showView({
      tmp,
      writes: [home, ...writes],
      reads: [...programs.reads, ...allowed, bridge, ...ways.values(), ...reads],
      links: programs.links,
    });
    const given = [...allowed, ...writes, ...reads];
    const credentials = programs.hides.filter(
      (path) => !given.some((one) => isWithin(one, path) || isWithin(path, one)),
    );
    const { outer, args } = splitLinkerSettings(buildInnerEnvironment({ ...toolchainVariables, ...command.env }, home));
    return {
      program: probe.program,
      args: [
        ...ISOLATION,
        ...systemArgs,
        ...view,
        ...credentials.flatMap((path) => cover(path, blank)),
        ...hides.flatMap((path) => cover(path)),
        ...args,
        '--chdir',
        command.cwd,
        '--',
        ...bridged,
        command.program,
        ...command.args,
      ],
      cwd: '/',
      env: outer,
    };
  };

  return {
    isOn: true,
    confine,
    shell: createShell((command) => confine(command, { writes: [command.cwd], online: true })),
    blockedHosts: () => [...blocked],
    async close() {
      for (const server of servers.values()) server.close();
      for (const path of [folder, sockets]) removeScratch(path);
    },
  };
};
