/** Starts a job's services in the best way that this machine has. */

import type { NetConnectOpts } from 'node:net';
import { nameContainer, type Service } from '@open-autonomy/core';
import type { Outside } from '@open-autonomy/runtime';
import { type Engine, findEngine, startContainer } from './container.ts';
import { findRecipe, findServiceProgram, type Machine, programStarter } from './program.ts';
import { awaitReady, cannotStart, type RunningService } from './running.ts';

export interface Services {
  /** Ends those that run, and starts these. Gives where each port that the tests use leads. */
  replace(wanted: readonly Service[]): Promise<Map<number, NetConnectOpts>>;
  close(): Promise<void>;
}

function explainMissing(service: Service): string {
  const program = findRecipe(service)?.programs[0];
  return `neither Docker nor Podman is running${program ? `, and \`${program}\` is not on the PATH. Install one of them.` : '. Start one of them.'}`;
}

/** Why a service could not start on this machine. It starts none. */
export async function findMissingService(
  services: readonly Service[],
  env: NodeJS.ProcessEnv,
): Promise<string | undefined> {
  const missing = services.find((service) => !findServiceProgram(service, env.PATH));
  return missing && !(await findEngine(env)) ? cannotStart(missing, explainMissing(missing)).message : undefined;
}

export function openServices(machine: Machine, { containers = {}, variables = process.env }: Outside): Services {
  const programs = programStarter(machine);
  const unused = new Map(Object.entries(containers));
  let engine: Promise<Engine | undefined> | undefined;
  let running: RunningService[] = [];

  /** Takes the container that the job started for a service. Each is taken only once, since it is clean only then. */
  async function takeContainer(service: Service): Promise<RunningService | undefined> {
    const ports = unused.get(nameContainer(service))?.ports;
    if (!ports) return undefined;
    unused.delete(nameContainer(service));
    const addresses = new Map(
      service.ports.map(({ target }) => [target, { host: '127.0.0.1', port: Number(ports[target]) }]),
    );
    for (const address of [...addresses.values()].slice(0, 1))
      await awaitReady(service, address, async () => undefined);
    return { addresses, stop: async () => {} };
  }

  async function start(service: Service): Promise<RunningService> {
    const given = await takeContainer(service);
    if (given) return given;
    engine ??= findEngine({ ...variables, ...machine.env });
    const [found, program] = [await engine, findServiceProgram(service, machine.env.PATH)];
    if (found) return startContainer(found, service);
    if (program) return programs.start(service, program);
    throw cannotStart(service, explainMissing(service));
  }

  async function replace(wanted: readonly Service[]): Promise<Map<number, NetConnectOpts>> {
    await Promise.all(running.map(({ stop }) => stop()));
    running = [];
    const ways = new Map<number, NetConnectOpts>();
    for (const service of wanted) {
      const started = await start(service);
      running.push(started);
      for (const { port, target } of service.ports) ways.set(port, started.addresses.get(target) as NetConnectOpts);
    }
    return ways;
  }

  return { replace, close: () => replace([]).then(programs.close) };
}
