/** A service as a container of Docker or Podman. */

import { execFile, spawnSync } from 'node:child_process';
import { promisify } from 'node:util';
import { describeError, type Service } from '@open-autonomy/core';
import { parse } from 'shell-quote';
import { awaitReady, cannotStart, type RunningService } from './running.ts';

const ANSWER_MS = 10_000;
const PULL_MS = 10 * 60_000;

export interface Engine {
  program: string;
  env: NodeJS.ProcessEnv;
}

const started = new Map<string, Engine>();
process.once('exit', () => {
  for (const [id, { program, env }] of started) spawnSync(program, ['rm', '--force', '--volumes', id], { env });
});

function ask(
  { program, env }: Engine,
  args: string[],
  timeout = ANSWER_MS,
): Promise<{ stdout: string; stderr: string }> {
  return promisify(execFile)(program, args, { env, timeout });
}

/** Finds a container engine that answers. Many machines have the program, and no engine behind it. */
export async function findEngine(env: NodeJS.ProcessEnv): Promise<Engine | undefined> {
  for (const program of ['docker', 'podman'])
    if (await ask({ program, env }, ['info']).catch(() => false)) return { program, env };
  return undefined;
}

export async function startContainer(engine: Engine, service: Service): Promise<RunningService> {
  const { image, env, ports, options = '' } = service;
  const args = [
    ...['run', '--detach', '--label', 'open-autonomy'],
    ...ports.flatMap(({ target }) => ['--publish', `127.0.0.1::${target}`]),
    ...Object.entries(env).flatMap(([name, value]) => ['--env', `${name}=${value}`]),
    ...parse(options, (name) => `$${name}`).filter((word) => typeof word === 'string'),
    // Name the registry, since Podman would ask which one a short name means.
    /^[^/]*[.:][^/]*\//.test(image) ? image : `docker.io/${image}`,
  ];
  const { stdout } = await ask(engine, args, PULL_MS).catch((error: unknown) => {
    throw cannotStart(service, describeError(error));
  });
  const id = stdout.trim();
  started.set(id, engine);
  const stop = async (): Promise<void> => {
    await ask(engine, ['rm', '--force', '--volumes', id]).catch(() => undefined);
    started.delete(id);
  };
  const findEnd = async (): Promise<string | undefined> => {
    if ((await ask(engine, ['inspect', '--format', '{{.State.Running}}', id])).stdout.trim() === 'true')
      return undefined;
    return Object.values(await ask(engine, ['logs', '--tail', '20', id])).join('');
  };
  try {
    const addresses: RunningService['addresses'] = new Map();
    for (const { target } of ports) {
      const published = await ask(engine, ['port', id, String(target)]).catch(() => undefined);
      addresses.set(target, { host: '127.0.0.1', port: Number(/:(\d+)$/m.exec(published?.stdout ?? '')?.[1] ?? 0) });
    }
    for (const address of [...addresses.values()].slice(0, 1)) await awaitReady(service, address, findEnd);
    return { addresses, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
