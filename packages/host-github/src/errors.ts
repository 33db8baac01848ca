import { describeError } from '@open-autonomy/core';
import { HostError } from '@open-autonomy/runtime';

export class GitHubError extends HostError {
  /** Undefined when no answer came, or the fault is GraphQL's. */
  readonly status: number | undefined;
  /** GitHub's own words. */
  readonly reason: string;
  constructor(kind: HostError['kind'], message: string, status: number | undefined, reason: string) {
    super(kind, message);
    this.status = status;
    this.reason = reason;
  }
}

interface RequestFailure extends Error {
  status: number;
  request: { method: string; url: string; request?: object };
  response?: { headers: Record<string, string | number | undefined> };
}

export function isRequestFailure(error: unknown): error is RequestFailure {
  return error instanceof Error && error.name === 'HttpError';
}

export function asHostError(error: unknown): HostError {
  if (error instanceof HostError) return error;
  const reason = describeError(error)
    .replace(/ - https?:\/\/\S+$/, '')
    .replace(/\s+/g, ' ')
    .slice(0, 500);
  const limited = /rate limit/i.test(reason);
  if (!isRequestFailure(error)) {
    const isRefusal = error instanceof Error && error.name === 'GraphqlResponseError' && !limited;
    return new GitHubError(isRefusal ? 'refused' : 'unavailable', `GitHub: ${reason}`, undefined, reason);
  }
  const { status, request, response } = error;
  const { origin, pathname } = new URL(request.url);
  if (!response) return new GitHubError('unavailable', `Could not reach ${origin}: ${reason}`, undefined, reason);
  const kind = limited || status >= 500 || status === 408 || status === 429 ? 'unavailable' : 'refused';
  return new GitHubError(kind, `GitHub answered ${status} to ${request.method} ${pathname}: ${reason}`, status, reason);
}

export function hasStatus(error: unknown, ...statuses: number[]): error is GitHubError {
  return error instanceof GitHubError && error.kind === 'refused' && statuses.includes(error.status ?? 0);
}

/** Undefined for these statuses alone. Every other failure is passed on. */
export async function unless<T>(statuses: number[], request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (hasStatus(error, ...statuses)) return undefined;
    throw error;
  }
}
