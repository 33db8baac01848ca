/** A job's service containers. The simulator runs no container itself, so it is given a way to start each. */

import { NotModelled } from '../model/errors.ts';
import { isRecord } from '../rest/input.ts';

export interface ServiceDefinition {
  image: string;
  env?: Record<string, string>;
  /** `"HOST:CONTAINER"`, or the container's port alone for a free one of the host. */
  ports?: (string | number)[];
  options?: string;
}

/** Gives the host's port for each of the container's. */
export type StartService = (
  name: string,
  service: ServiceDefinition,
) => Promise<{ ports: Record<string, string>; stop(): Promise<void> }>;

/** Starts a job's services. Each is put into `started` at once, so that it is stopped even if a later one fails. */
export async function startServices(
  definitions: unknown,
  start: StartService | undefined,
  started: Record<string, Awaited<ReturnType<StartService>>>,
): Promise<void> {
  for (const [name, written] of Object.entries(isRecord(definitions) ? definitions : {})) {
    if (!start) throw new NotModelled('service containers');
    const service = (typeof written === 'string' ? { image: written } : written) as ServiceDefinition;
    if (service.image) started[name] = await start(name, service);
  }
}
