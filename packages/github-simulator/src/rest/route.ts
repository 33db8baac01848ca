import { randomUUID } from 'node:crypto';
import type { Actions } from '../actions/actions.ts';
import type { Act } from '../hosting/items.ts';
import type { Caller, Role } from '../model/access.ts';
import { ApiError, NotModelled } from '../model/errors.ts';
import type { World } from '../model/world.ts';
import type { Input } from './input.ts';

export interface AccountCall {
  world: World;
  actions: Actions;
  by: Caller;
  url: URL;
  headers: Record<string, string | undefined>;
  body: Input;
  param: (name: string) => string;
}

/** A call under `/repos/{owner}/{repo}`. */
export type Call = AccountCall & Act;

export class Reply {
  readonly status: number;
  readonly body: unknown;
  readonly headers: Record<string, string>;

  constructor(status: number, body?: unknown, headers: Record<string, string> = {}) {
    this.status = status;
    this.body = body;
    this.headers = headers;
  }
}

export const NO_CONTENT = new Reply(204);

export function created(body: unknown): Reply {
  return new Reply(201, body);
}

/** Logs and artifacts are served from another address, which needs no token. */
export function download({ world }: AccountCall, content: Buffer, type: string): Reply {
  const path = `/_downloads/${randomUUID()}`;
  world.downloads.set(path, { content, type });
  return new Reply(302, undefined, { location: world.url + path });
}

/** A handler gives a `Reply`, or the body of a 200. */
type Handler<C> = (call: C) => unknown;

/**
 * What a job's token needs, as `scope:level`. `item` is `issues` or `pull-requests`, whichever the item is.
 * A person needs the role: by default `read` to read, `write` to write and `admin` for `administration`.
 */
type Need = string | [need: string, role: Role];

export type Route = { method: string; template: string } & (
  | { need: string; role: Role; handle: Handler<Call> }
  | { need?: undefined; handle: Handler<AccountCall> }
);

/** `signature` is a method and an OpenAPI path below the repository. `{name+}` may hold slashes. */
export function route(signature: string, need: Need, handle: Handler<Call>): Route {
  const [method = '', path = ''] = signature.split(' ');
  const usual = (scope: string): Role =>
    scope.startsWith('administration') ? 'admin' : scope.endsWith(':write') ? 'write' : 'read';
  const [scope, role] = typeof need === 'string' ? [need, usual(need)] : need;
  return { method, template: `/repos/{owner}/{repo}${path}`, need: scope, role, handle };
}

export function accountRoute(signature: string, handle: Handler<AccountCall>): Route {
  const [method = '', template = ''] = signature.split(' ');
  return { method, template, handle };
}

export function forbidden(by: Caller): never {
  throw new ApiError(403, by.grant ? 'Resource not accessible by integration' : 'Must have push access to do this.');
}

export function query(call: AccountCall, name: string): string | undefined {
  return call.url.searchParams.get(name) ?? undefined;
}

/** For filters that would change the answer on GitHub and have no effect here. */
export function refuseQuery(call: AccountCall, ...names: string[]): void {
  const used = names.find((name) => call.url.searchParams.has(name));
  if (used) throw new NotModelled(`the parameter "${used}"`);
}

/** One page, with GitHub's sizes and its `Link` header. */
export async function paged<T>(
  call: AccountCall,
  all: T[],
  shape: (page: T[]) => unknown,
  [usual, most]: [number, number] = [30, 100],
): Promise<Reply> {
  const size = Math.min(Math.max(Number(query(call, 'per_page')) || usual, 1), most);
  const page = Math.max(Number(query(call, 'page')) || 1, 1);
  const last = Math.ceil(all.length / size);
  const link = (number: number, relation: string): string => {
    const url = new URL(call.url);
    url.searchParams.set('page', String(number));
    return `<${url.href}>; rel="${relation}"`;
  };
  const links = [
    ...(page < last ? [link(page + 1, 'next'), link(last, 'last')] : []),
    ...(page > 1 ? [link(page - 1, 'prev'), link(1, 'first')] : []),
  ];
  const body = await shape(all.slice((page - 1) * size, page * size));
  return new Reply(200, body, links.length > 0 ? { link: links.join(', ') } : {});
}

export function list<T>(call: AccountCall, all: T[], shape: (one: T) => unknown): Promise<Reply> {
  return paged(call, all, (page) => Promise.all(page.map(shape)));
}

/** A page inside `{total_count, [key]: [...]}`. */
export function countedList<T>(call: AccountCall, key: string, all: T[], shape: (one: T) => unknown): Promise<Reply> {
  return paged(call, all, async (page) => ({ total_count: all.length, [key]: await Promise.all(page.map(shape)) }));
}

/** Applies `since`, `sort` and `direction` to things that are given oldest first. */
export function ordered<T>(
  call: AccountCall,
  all: T[],
  times: (one: T) => { createdAt: string; updatedAt: string },
  usualDirection: 'asc' | 'desc',
): T[] {
  const sort = query(call, 'sort') ?? 'created';
  if (sort !== 'created' && sort !== 'updated') throw new NotModelled(`sorting by "${sort}"`);
  const since = Date.parse(query(call, 'since') ?? '1970-01-01');
  if (Number.isNaN(since)) throw new ApiError(422, 'The since parameter needs to be in ISO 8601 format');
  const key = sort === 'created' ? 'createdAt' : 'updatedAt';
  const sorted = all
    .filter((one) => Date.parse(times(one).updatedAt) >= since)
    .sort((a, b) => times(a)[key].localeCompare(times(b)[key]));
  return (query(call, 'direction') ?? usualDirection) === 'desc' ? sorted.reverse() : sorted;
}
