import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import type { Actions } from '../actions/actions.ts';
import { ApiError, notFound } from '../model/errors.ts';
import type { RequestRecord, World } from '../model/world.ts';
import { computeAllowance, findShortAllowance, isUsedUp, rateHeaders } from '../rest/rate-limit.ts';
import { Reply } from '../rest/route.ts';
import { answerRest, apiPath, findRoute, openApiPath } from '../rest/router.ts';
import { APP_PATH, answerApp } from './apps.ts';
import { type Fault, type RequestMatch, RequestRules } from './faults.ts';
import { answerGit, GIT_PATH } from './git-http.ts';
import type { Incoming } from './incoming.ts';
import { answerLfs, LFS_PATH } from './lfs.ts';
import { answerOidc, OIDC_PATH } from './oidc.ts';

function readToken(authorization: string = ''): string | undefined {
  const [scheme = '', value = ''] = authorization.split(' ');
  if (scheme.toLowerCase() !== 'basic') return value || undefined;
  const [user, password] = Buffer.from(value, 'base64').toString().split(':');
  return password || user;
}

function toJson(content: Buffer): unknown {
  try {
    return content.length > 0 ? JSON.parse(content.toString()) : undefined;
  } catch {
    throw new ApiError(400, 'Problems parsing JSON');
  }
}

function refusal(status: number, message: string, errors?: unknown, headers?: Record<string, string>): Reply {
  const body = { message, errors, documentation_url: 'https://docs.github.com/rest', status: String(status) };
  return new Reply(status, body, headers);
}

/** Git, the API, OIDC and downloads, on one loopback port. */
export class GitHubServer {
  readonly faults = new RequestRules<Fault>();
  readonly interceptions = new RequestRules<RequestMatch & { act: () => unknown }>();
  readonly #world: World;
  readonly #actions: Actions;
  readonly #recordsBodies: boolean;
  readonly #http: Server;

  constructor(world: World, actions: Actions, recordsBodies: boolean) {
    this.#world = world;
    this.#actions = actions;
    this.#recordsBodies = recordsBodies;
    this.#http = createServer({ noDelay: true }, (request, response) => {
      this.#serve(request, response).catch(() => response.destroy());
    });
    // Never close idle connections. On a busy machine a client would reuse one just as it is closed.
    this.#http.keepAliveTimeout = 0;
  }

  async listen(port: number): Promise<void> {
    await once(this.#http.listen(port, '127.0.0.1'), 'listening');
    this.#world.url = `http://127.0.0.1:${(this.#http.address() as AddressInfo).port}`;
  }

  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.#http.close(resolve));
    this.#http.closeAllConnections();
    await closed;
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const world = this.#world;
    const raw = await buffer(request);
    const token = readToken(request.headers.authorization);
    const incoming: Incoming = {
      method: request.method ?? 'GET',
      url: new URL(world.url + request.url),
      headers: request.headers as Incoming['headers'],
      token,
      by: token ? world.callers.get(token) : undefined,
      content: request.headers['content-encoding'] === 'gzip' ? gunzipSync(raw) : raw,
    };
    const { status, body, headers } = await this.#answer(incoming);
    if (status === 0) return void response.destroy();
    const isJson = typeof body === 'object' && !Buffer.isBuffer(body);
    const content = isJson ? JSON.stringify(body) : ((body as string | Buffer | undefined) ?? '');
    response.writeHead(status, {
      date: world.clock.now().toUTCString(),
      ...(body !== undefined && {
        'content-type': `${isJson ? 'application/json' : 'text/plain'}; charset=utf-8`,
        'content-length': Buffer.byteLength(content),
      }),
      ...headers,
    });
    response.end(content);
  }

  async #answer(incoming: Incoming): Promise<Reply> {
    const { method, url, by } = incoming;
    const world = this.#world;
    const record: RequestRecord = {
      method,
      path: apiPath(url) + url.search,
      status: 0,
      actor: by?.user.login ?? null,
      at: world.clock.stamp(),
      ...by?.origin,
    };
    const isApi =
      !url.pathname.startsWith('/_') && ![GIT_PATH, LFS_PATH, APP_PATH].some((path) => path.test(url.pathname));
    const fault = this.faults.take(
      record,
      ({ until, isLimit }) => (!!isLimit && !isApi) || (!!until && until <= world.clock.now()),
    );
    fault?.onMet?.();
    const carryOut = async (): Promise<Reply> => {
      await this.interceptions.take(record)?.act();
      return isApi ? this.#answerApi(incoming, record) : this.#answerOther(incoming);
    };
    const real = !fault || fault.when === 'after' ? await carryOut().catch((error) => this.#failure(error)) : undefined;
    const { status = 500, message = STATUS_CODES[status] ?? '', headers } = fault ?? {};
    const reply = real && !fault ? real : refusal(status, message, undefined, headers);
    const isLimited = isApi && !!by?.grant && findShortAllowance(world, by);
    const isOutage = fault?.isLasting && !fault.isLimit;
    this.#actions.noteRequest(record, isOutage ? 'outage' : isLimited || fault?.isLasting ? 'limit' : undefined);
    if (!isApi) return reply;
    record.status = reply.status;
    if (fault) record.injected = true;
    if (this.#recordsBodies && typeof reply.body === 'object' && !Buffer.isBuffer(reply.body)) {
      record.responseBody = JSON.parse(JSON.stringify(reply.body));
    }
    world.requests.push(record);
    this.#actions.countRequest(record);
    world.emit({ type: 'request', request: record });
    return reply;
  }

  #failure(error: unknown): Reply {
    const message = this.#world.explain(error);
    if (error instanceof ApiError) return refusal(error.status, message, error.details);
    this.#world.unmodelled.add(`The simulator failed: ${message}`);
    return refusal(500, message);
  }

  async #answerOther(incoming: Incoming): Promise<Reply> {
    const { pathname } = incoming.url;
    if (GIT_PATH.test(pathname)) return answerGit(this.#world, incoming);
    if (LFS_PATH.test(pathname)) return answerLfs(this.#world, incoming);
    if (APP_PATH.test(pathname)) return answerApp(this.#world, incoming);
    if (pathname.startsWith(OIDC_PATH)) return answerOidc(this.#world, incoming);
    const { content, type } = this.#world.downloads.get(pathname) ?? notFound();
    return new Reply(200, content, { 'content-type': type });
  }

  async #answerApi(incoming: Incoming, record: RequestRecord): Promise<Reply> {
    const world = this.#world;
    const { method, url, token, by } = incoming;
    const path = apiPath(url);
    const isGraphql = method === 'POST' && path === '/graphql';
    const found = findRoute(method, path);
    if (found) record.route = openApiPath(found.route);
    const body = toJson(incoming.content);
    if (this.#recordsBodies) record.requestBody = body;
    if (token && !by) throw new ApiError(401, 'Bad credentials');

    const resource = isGraphql ? 'graphql' : 'core';
    const allowance = computeAllowance(world, by, resource);
    const limitHeaders = (): Record<string, string> => ({
      ...rateHeaders(allowance),
      'x-ratelimit-resource': resource,
    });
    if (path !== '/rate_limit') {
      if (isUsedUp(allowance)) {
        const who = by?.grant ? 'installation' : `user ID ${by?.user.id ?? 0}`;
        return refusal(403, `API rate limit exceeded for ${who}.`, undefined, limitHeaders());
      }
      allowance.used += 1;
    }
    const answer = isGraphql
      ? import('../graphql/execute.ts').then(({ answerGraphql }) => answerGraphql(world, by, body))
      : answerRest(world, this.#actions, { ...incoming, body });
    const reply = await answer.catch((error) => this.#failure(error));
    const scopes = by && !by.grant && { 'x-oauth-scopes': 'delete_repo, read:org, repo, workflow' };
    return new Reply(reply.status, reply.body, { ...limitHeaders(), ...scopes, ...reply.headers });
  }
}
