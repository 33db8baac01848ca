import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, rm } from 'node:fs/promises';
import type { Server } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { OpenSandbox, Sandbox } from '@open-autonomy/runtime';
import { SetupError } from '@open-autonomy/runtime';
import { createShell, runShell } from '../process/shell.ts';
import { cover, ISOLATION, isSystemPath, showSystem, showView } from './bubblewrap.ts';
import { buildInnerEnvironment, GATEWAY_PORT } from './environment.ts';
import { createGateway, createPortTunnel } from './gateway.ts';
import type { Destination } from './hosts.ts';
import { readAllowList, spellDestination } from './hosts.ts';
import { probeSandbox } from './probe.ts';
import { findToolchainVariables, listToolchainPaths } from './toolchains.ts';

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

export const openSandbox: OpenSandbox = async ({ enabled, allow_hosts, allow_read }, env) => {
  if (!enabled) return NO_SANDBOX;
  const probe = await probeSandbox(env.PATH);
  if (probe.kind === 'missing') throw new SetupError(probe.advice);

  const folder = await realpath(await mkdtemp(join(tmpdir(), 'open-autonomy-sandbox-')));
  // A socket's path may have about 100 characters, which TMPDIR alone can pass.
  const sockets = await mkdtemp('/tmp/open-autonomy-sockets-');
  const [home, tmp, bridge] = [
    join(folder, 'home'),
    join(folder, 'tmp'),
    join(dirname(import.meta.filename), 'bridge.cjs'),
  ];
  await Promise.all([mkdir(home), mkdir(tmp)]);

  const hidden = [env.HOME, env.RUNNER_TEMP, tmpdir()].filter((path) => path !== undefined);
  const system = showSystem(hidden);
  const allowed = allow_read
    .map((path) => resolve(path.replace(/^~/, env.HOME ?? '~')))
    .filter((path) => existsSync(path));
  const toolchains = [...listToolchainPaths(env), ...allowed].filter((path) => !isSystemPath(path, hidden));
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
      servers.set(port, (port === GATEWAY_PORT ? createGateway(admits) : createPortTunnel(port)).listen(path).unref());
    return [port, path];
  };

  const confine: Sandbox['confine'] = (command, { writes, reads = [], hides = [], online, ports = [] }) => {
    const ways = new Map([...ports, ...(online ? [GATEWAY_PORT, ...hosts.loopbackPorts] : [])].map(offer));
    const bridged = ways.size > 0 ? [process.execPath, bridge, JSON.stringify(Object.fromEntries(ways))] : [];
    const view = showView({
      tmp,
      writes: [home, ...writes],
      reads: [...toolchains, bridge, ...ways.values(), ...reads],
    });
    const { outer, args } = splitLinkerSettings(buildInnerEnvironment({ ...toolchainVariables, ...command.env }, home));
    return {
      program: probe.program,
      args: [
        ...ISOLATION,
        ...system,
        ...view,
        ...hides.flatMap(cover),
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
      // A toolchain may leave files that cannot be removed, which is no reason to lose the run.
      await Promise.allSettled([folder, sockets].map((path) => rm(path, { recursive: true, force: true })));
    },
  };
};
