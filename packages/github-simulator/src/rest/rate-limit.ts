import type { Caller } from '../model/access.ts';
import { HOUR, SECOND } from '../model/clock.ts';
import type { World } from '../model/world.ts';
import { accountRoute, type Route } from './route.ts';

export type Resource = 'core' | 'graphql' | 'search';

export interface Allowance {
  limit: number;
  used: number;
  /** In seconds since 1970. */
  reset: number;
}

const PERSONAL_LIMIT = 5000;
const ANONYMOUS_LIMIT = 60;

/** All the jobs of a repository share one allowance, which starts anew an hour after its first use. */
export function computeAllowance(world: World, by: Caller | undefined, resource: Resource): Allowance {
  const repository = [...world.repositories.values()].find(({ id }) => id === by?.grant?.repositoryId);
  const key = `${resource} ${repository?.id ?? by?.user.id ?? 0}`;
  const now = world.clock.now().getTime();
  const running = world.allowances.get(key);
  const allowance =
    running && running.reset * SECOND > now ? running : { used: 0, limit: 0, reset: (now + HOUR) / SECOND };
  const limit = repository?.settings.requestsPerHour ?? (by?.user.id ? PERSONAL_LIMIT : ANONYMOUS_LIMIT);
  world.allowances.set(key, allowance);
  return Object.assign(allowance, { limit });
}

export function isUsedUp({ used, limit }: Allowance): boolean {
  return used >= limit;
}

/** Whether a job would wait for this limit to lift, which it does once no more than half is left. */
export function isShort({ used, limit }: Allowance): boolean {
  return used >= limit / 2;
}

export function findShortAllowance(world: World, by: Caller): Allowance | undefined {
  return (['core', 'graphql'] as const).map((resource) => computeAllowance(world, by, resource)).find(isShort);
}

function rateShape({ limit, used, reset }: Allowance): Record<string, number> {
  return { limit, used, remaining: Math.max(limit - used, 0), reset: Math.floor(reset) };
}

export function rateHeaders(allowance: Allowance): Record<string, string> {
  return Object.fromEntries(
    Object.entries(rateShape(allowance)).map(([name, value]) => [`x-ratelimit-${name}`, String(value)]),
  );
}

export const rateLimitRoutes: Route[] = [
  accountRoute('GET /rate_limit', ({ world, by }) => {
    const of = (resource: Resource): object => rateShape(computeAllowance(world, by, resource));
    return { rate: of('core'), resources: { core: of('core'), graphql: of('graphql'), search: of('search') } };
  }),
];
