import pRetry from 'p-retry';
import { HostError } from './ports/code-host.ts';

export function retrying<T>(attempt: (count: number) => Promise<T>, retries = 2): Promise<T> {
  return pRetry(attempt, {
    retries,
    minTimeout: 300,
    randomize: true,
    shouldRetry: ({ error }) => error instanceof HostError && error.kind === 'unavailable',
  });
}
