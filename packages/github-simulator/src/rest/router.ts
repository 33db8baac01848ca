import type { Actions } from '../actions/actions.ts';
import { settleMerges } from '../hosting/merge-queue.ts';
import type { Caller } from '../model/access.ts';
import { SECOND } from '../model/clock.ts';
import { ApiError, NotModelled, notFound } from '../model/errors.ts';
import type { Repository } from '../model/repository.ts';
import type { World } from '../model/world.ts';
import { actionSettingRoutes } from './action-settings.ts';
import { alertRoutes } from './alerts.ts';
import { artifactRoutes } from './artifacts.ts';
import { branchRoutes } from './branches.ts';
import { checkRoutes } from './checks.ts';
import { commentRoutes, findComment } from './comments.ts';
import { contentRoutes } from './contents.ts';
import { gitDataRoutes } from './git-data.ts';
import { Input } from './input.ts';
import { issueRoutes } from './issues.ts';
import { labelRoutes } from './labels.ts';
import { pullRoutes } from './pulls.ts';
import { rateLimitRoutes } from './rate-limit.ts';
import { reactionRoutes } from './reactions.ts';
import { repositoryRoutes } from './repositories.ts';
import { forbidden, Reply, type Route } from './route.ts';
import { runRoutes } from './runs.ts';
import { searchRoutes } from './search.ts';
import { workflowRoutes } from './workflows.ts';

export interface ApiRequest {
  method: string;
  url: URL;
  /** Missing when the request has no token. */
  by: Caller | undefined;
  headers: Record<string, string | undefined>;
  body: unknown;
}

type Params = Record<string, string | undefined>;

const ANONYMOUS: Caller = { user: { login: 'ghost', id: 0, type: 'User', token: '' }, origin: {} };

function toPattern(template: string): RegExp {
  const source = template
    .replace(/\/\{(\w+)\*\}/g, '(?:/(?<$1>.*))?')
    .replace(/\{(\w+)\+\}/g, '(?<$1>.+)')
    .replace(/\{(?!workflow_id)(\w+_(?:id|number))\}/g, '(?<$1>\\d+)')
    .replace(/\{(\w+)\}/g, '(?<$1>[^/]+)');
  return new RegExp(`^${source}$`);
}

// The first match wins, so a route that ends in `{name+}` comes after those that add to its path.
const ROUTES = [
  ...repositoryRoutes,
  ...rateLimitRoutes,
  ...issueRoutes,
  ...searchRoutes,
  ...commentRoutes,
  ...reactionRoutes,
  ...alertRoutes,
  ...labelRoutes,
  ...pullRoutes,
  ...checkRoutes,
  ...gitDataRoutes,
  ...contentRoutes,
  ...branchRoutes,
  ...actionSettingRoutes,
  ...workflowRoutes,
  ...runRoutes,
  ...artifactRoutes,
].map((route) => ({ route, pattern: toPattern(route.template) }));

/** GitHub Enterprise Server puts the same API below `/api/v3`, and GraphQL at `/api/graphql`. */
export function apiPath(url: URL): string {
  return url.pathname.replace(/^\/api\/v3(?=\/)|^\/api(?=\/graphql$)/, '');
}

/** Every modelled operation, as `METHOD /path/{parameter}`. */
export function operations(): string[] {
  return ROUTES.map(({ route }) => `${route.method} ${openApiPath(route)}`);
}

export function openApiPath({ template }: Route): string {
  return template.replace(/[+*]\}/g, '}');
}

export function findRoute(method: string, path: string): { route: Route; params: Params } | undefined {
  for (const { route, pattern } of ROUTES) {
    const match = route.method === method && pattern.exec(path);
    if (match) return { route, params: match.groups ?? {} };
  }
  return undefined;
}

/** A private repository does not exist for those who cannot read it. */
export function visibleRepository(world: World, fullName: string, by: Caller | undefined): Repository {
  const repository = world.repositories.get(fullName.toLowerCase());
  return repository?.allows(by, 'metadata:read', 'read') ? repository : notFound();
}

/**
 * The scopes of which a request needs any one. A write to a pull request needs `pull-requests`, also through an issue's
 * route.
 */
function scopesFor(need: string, repository: Repository, params: Params): string[] {
  const [scope, level] = need.split(':');
  if (scope !== 'item') return [need];
  const item = params.issue_number
    ? repository.item(Number(params.issue_number))
    : params.comment_id && findComment(repository, params.comment_id).item;
  const either = !item || (item.pull && level === 'read');
  const scopes = either ? ['issues', 'pull-requests'] : [item.pull ? 'pull-requests' : 'issues'];
  return scopes.map((name) => `${name}:${level}`);
}

/** One write at a time. A person's takes a second, so that their actions have an order in time. */
export function write<T>(world: World, by: Caller, change: () => T | Promise<T>): Promise<T> {
  return world.exclusively(async () => {
    if (!by.grant) world.clock.advance(SECOND);
    const result = await change();
    await settleMerges(world);
    return result;
  });
}

export async function answerRest(world: World, actions: Actions, request: ApiRequest): Promise<Reply> {
  const { method, url, headers, by = ANONYMOUS } = request;
  const found = findRoute(method, apiPath(url));
  if (!found) throw new NotModelled(`${method} ${apiPath(url)}`);
  const { route, params } = found;
  if (by === ANONYMOUS && (method !== 'GET' || /^\/user(\/|$)/.test(route.template))) {
    throw new ApiError(401, 'Requires authentication');
  }
  const param = (name: string): string => decodeURIComponent(params[name] ?? '');
  const call = { world, actions, by, url, headers, body: new Input(request.body), param };
  const handle = (): unknown => {
    if (route.need === undefined) return route.handle(call);
    const repository = visibleRepository(world, `${param('owner')}/${param('repo')}`, by);
    const scopes = scopesFor(route.need, repository, params);
    if (!scopes.some((scope) => repository.allows(by, scope, route.role))) forbidden(by);
    return route.handle({ ...call, repository });
  };
  const answer = await (method === 'GET' ? handle() : write(world, by, handle));
  return answer instanceof Reply ? answer : new Reply(200, answer);
}
