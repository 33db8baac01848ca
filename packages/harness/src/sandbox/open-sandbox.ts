import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { makeScratch, removeScratch } from '@open-autonomy/core';
import { type OpenSandbox, type Outside, type Sandbox, SetupError } from '@open-autonomy/runtime';
import { createShell, runShell } from '../process/shell.ts';
import { onLoopback } from '../services/on-loopback.ts';
import { openServices } from '../services/services.ts';
import { AS_NOBODY, cover, ISOLATION, showSystem, showView } from './bubblewrap.ts';
import { copyCaches } from './caches.ts';
import { buildInnerEnvironment } from './environment.ts';
import { openNetwork } from './network.ts';
import { isWithin } from './paths.ts';
import { probeSandbox } from './probe.ts';
import { findPrograms } from './programs.ts';
import { pointToolsAt } from './registries.ts';
import { describeSystem } from './system.ts';
import { findToolchainVariables } from './toolchains.ts';

export const NO_SANDBOX: Sandbox = {
  isOn: false,
  confine: (command) => command,
  shell: runShell,
  useServices: async () => {},
  blockedHosts: () => [],
  close: async () => {},
};

/**
 * Passes the `LD_` variables as arguments. In the environment, the dynamic linker would obey them in bubblewrap itself,
 * which starts outside the sandbox.
 */
function splitLinkerSettings(env: Record<string, string>): { outer: Record<string, string>; args: string[] } {
  const entries = Object.entries(env);
  return {
    outer: Object.fromEntries(entries.filter(([name]) => !name.startsWith('LD_'))),
    args: entries.flatMap(([name, value]) => (name.startsWith('LD_') ? ['--setenv', name, value] : [])),
  };
}

function withoutSandbox(env: Record<string, string>, outside: Outside): Sandbox {
  const { use, close } = onLoopback(openServices({ env, sandbox: NO_SANDBOX }, outside));
  return { ...NO_SANDBOX, useServices: async (wanted) => void (await use(wanted)), close };
}

export const openSandbox: OpenSandbox = async (settings, env, outside = {}) => {
  const { enabled, allow_read, registries } = settings;
  if (!enabled) return withoutSandbox(env, outside);
  const probe = await probeSandbox(env.PATH);
  if (probe.kind === 'missing') throw new SetupError(probe.advice);

  const network = await openNetwork(settings, env, outside.variables ?? process.env);
  // Use the runner's temporary folder, since its /tmp may be in memory and too small for a build.
  const folder = makeScratch(env.RUNNER_TEMP);

  const [home, tmp, bridge] = [
    join(folder, 'home'),
    join(folder, 'tmp'),
    join(dirname(import.meta.filename), 'bridge.cjs'),
  ];
  const blank = join(folder, 'blank');
  await Promise.all([mkdir(home), mkdir(tmp), writeFile(blank, '')]);

  const personal = [env.HOME, env.RUNNER_TEMP, tmpdir()].flatMap((path) => (path ? resolve(path) : []));
  const system = describeSystem(personal, outside.clone);
  const allowed = allow_read
    .map((path) => resolve(path.replace(/^~/, env.HOME ?? '~')))
    .filter((path) => existsSync(path));
  const programs = findPrograms(env, system);
  const systemArgs = [...showSystem(system.shown), ...system.hidden.flatMap((path) => cover(path, blank))];
  const toolchainVariables = findToolchainVariables(env);

  const caches = await copyCaches(env, home);
  const { JAVA_TOOL_OPTIONS: javaTrust, ...trust } = network.trust.env;
  const pointers = { ...trust, ...pointToolsAt(registries, home) };

  const confine: Sandbox['confine'] = (command, { writes, reads = [], hides = [], asNobody, ...access }) => {
    const ways = network.offer(access);
    const bridged = ways.size > 0 ? [process.execPath, bridge, JSON.stringify(Object.fromEntries(ways))] : [];
    const view = showView({
      tmp,
      writes: [home, ...writes],
      reads: [...programs.reads, ...allowed, ...caches, network.trust.folder, bridge, ...ways.values(), ...reads],
      links: programs.links,
    });
    const given = [...allowed, ...writes, ...reads];
    const credentials = programs.hides.filter(
      (path) => !given.some((one) => isWithin(one, path) || isWithin(path, one)),
    );
    const { outer, args } = splitLinkerSettings(
      buildInnerEnvironment({ ...toolchainVariables, ...command.env, ...pointers }, home, javaTrust),
    );
    return {
      program: probe.program,
      args: [
        ...ISOLATION,
        ...(asNobody ? AS_NOBODY : []),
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

  const services = openServices({ env, sandbox: { isOn: true, confine } }, outside);
  return {
    isOn: true,
    confine,
    shell: createShell((command) => confine(command, { writes: [command.cwd], online: true })),
    useServices: (wanted) => services.replace(wanted).then(network.leadTo),
    blockedHosts: network.blockedHosts,
    async close() {
      await services.close();
      network.close();
      removeScratch(folder);
    },
  };
};
