import { retry } from '@octokit/plugin-retry';
import { Octokit } from '@octokit/rest';
import type { Allowance } from '@open-autonomy/gates';
import { asHostError, isRequestFailure } from './errors.ts';

export interface RepoName {
  owner: string;
  repo: string;
}

export type GitHubClient = Octokit & {
  /** GitHub's time in milliseconds, from the `Date` of its last answer. Undefined before the first. */
  serverTime(): number | undefined;
  /** The tighter of the limits on REST and on GraphQL, as its last answers gave them. */
  allowance(): Allowance | undefined;
};

export interface ClientOptions {
  token: string;
  /** `https://HOST/api/v3` for GitHub Enterprise Server. The GraphQL address follows from it. */
  apiUrl: string;
}

/** The oldest version that GitHub Enterprise Server shares with github.com. */
const API_VERSION = '2022-11-28';
const REQUEST_TIMEOUT_MS = 60_000;
const RETRY_UNIT_MS = 250;
const LONGEST_WAIT_SECONDS = 60;

/** Marks a POST that does no harm when it arrives twice. Any other is sent once, since its answer may be what was lost. */
export const REPEATABLE = { request: { repeatable: true } };
export const SEND_ONCE = { request: { retries: 0 } };

/** Retries a request after a short rate limit. It was not carried out, so any kind may be sent again. */
function waitOutShortRateLimits(octokit: Pick<Octokit, 'hook'>): void {
  octokit.hook.error('request', (error) => {
    if (!isRequestFailure(error) || (error.status !== 403 && error.status !== 429)) throw error;
    const seconds = Number(error.response?.headers['retry-after']);
    if (seconds <= LONGEST_WAIT_SECONDS) {
      error.request.request = { retries: 1, retryAfter: (seconds * 1000) / RETRY_UNIT_MS };
    }
    throw error;
  });
}

function readAllowance(headers: Headers): Allowance | undefined {
  const [left, limit, reset] = ['remaining', 'limit', 'reset'].map((name) =>
    Number(headers.get(`x-ratelimit-${name}`)),
  );
  return limit && reset ? { left: left ?? 0, limit, resetsAt: new Date(reset * 1000).toISOString() } : undefined;
}

/** Every failure of the client is a `GitHubError`. */
export function createOctokit({ token, apiUrl }: ClientOptions): GitHubClient {
  let clockOffset: number | undefined;
  const allowances = new Map<string, Allowance>();

  const fetchWhole: typeof fetch = async (url, init) => {
    const response = await fetch(url, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
    const date = Date.parse(response.headers.get('date') ?? '');
    if (date && !response.redirected) clockOffset = date - performance.now();
    const [resource, allowance] = [response.headers.get('x-ratelimit-resource'), readAllowance(response.headers)];
    if (allowance && resource !== 'search') allowances.set(resource ?? 'core', allowance);
    // Read the body here, so that one which breaks off fails the request. Octokit would take it for an empty one.
    const { redirected, status, statusText, headers } = response;
    if (redirected && !headers.get('content-type')?.includes('json')) return response;
    const whole = new Response(response.body && (await response.arrayBuffer()), { status, statusText, headers });
    return Object.defineProperty(whole, 'url', { value: response.url });
  };

  const silent = (): void => {};
  const octokit = new (Octokit.plugin(waitOutShortRateLimits, retry))({
    auth: token,
    baseUrl: apiUrl.replace(/\/+$/, ''),
    userAgent: 'open-autonomy',
    log: { debug: silent, info: silent, warn: silent, error: silent },
    request: { fetch: fetchWhole },
    retry: { retryAfterBaseValue: RETRY_UNIT_MS, doNotRetry: Array.from({ length: 100 }, (_, at) => 400 + at) },
  });
  octokit.hook.before('request', (options) => {
    options.headers['x-github-api-version'] = API_VERSION;
    const isOnce = options.method === 'POST' && !options.request.repeatable;
    // Always a copy: the retry plugin counts in this object, which requests would otherwise share.
    options.request = { ...options.request, ...(isOnce && { retries: 0 }) };
  });
  octokit.hook.error('request', (error) => {
    throw asHostError(error);
  });
  return Object.assign(octokit, {
    serverTime: () => (clockOffset === undefined ? undefined : clockOffset + performance.now()),
    allowance: () => [...allowances.values()].sort((one, other) => one.left - other.left)[0],
  });
}

export async function findDefaultBranch(octokit: GitHubClient, repo: RepoName): Promise<string> {
  return (await octokit.rest.repos.get({ ...repo })).data.default_branch;
}

/** Runs a GraphQL query. Its faults come in an answer of status 200, which the client's own hooks do not see. */
export async function graphql<T>(octokit: GitHubClient, query: string, variables: Record<string, unknown>): Promise<T> {
  try {
    return await octokit.graphql<T>(query, { ...variables, ...(query.startsWith('query') ? REPEATABLE : {}) });
  } catch (error) {
    throw asHostError(error);
  }
}
