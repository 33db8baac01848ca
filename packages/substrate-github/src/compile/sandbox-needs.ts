/** What a job with a sandbox is given besides its files: service containers, and the tokens of registries. */

import { listRegistrySecrets, nameContainer, type Policy, REGISTRY_PREFIX, type Service } from '@open-autonomy/core';
import { expression, type Job, type Step } from './workflow.ts';

/** Escapes `${{` in a value, which the runner would evaluate as an expression. */
function asText(value: string): string {
  return value.replaceAll('${{', () => expression("'${{'"));
}

/**
 * A job's service containers. Each gets a free port of the runner, so that two jobs' services never clash, and the
 * sandbox offers it at the wanted one.
 */
export function serviceContainers(services: readonly Service[]): Pick<Job, 'services'> {
  const entries = services.map((service) => {
    const { image, ports, options } = service;
    const env = Object.entries(service.env).map(([name, value]) => [name, asText(value)]);
    const definition = {
      image,
      ...(env.length > 0 && { env: Object.fromEntries(env) }),
      ports: ports.map(({ target }) => `${target}/tcp`),
      ...(options && { options: asText(options) }),
    };
    return [nameContainer(service), definition];
  });
  return entries.length > 0 ? { services: Object.fromEntries(entries) } : {};
}

export function serviceInputs(services: readonly Service[]): Record<string, string> {
  return services.length > 0 ? { services: expression('toJSON(job.services)') } : {};
}

export function registryTokens(policy: Policy): Step['env'] {
  const entries = listRegistrySecrets(policy).map((name) => [REGISTRY_PREFIX + name, expression(`secrets.${name}`)]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
