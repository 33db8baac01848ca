import type { User } from '../../model/access.ts';
import type { Repository } from '../../model/repository.ts';
import type { World } from '../../model/world.ts';

export type Shape = Record<string, unknown>;

export interface Place {
  world: World;
  repository: Repository;
}

export function apiUrl({ world, repository }: Place, rest: string = ''): string {
  return `${world.url}/repos/${repository.fullName}${rest}`;
}

export function webUrl({ world, repository }: Place, rest: string = ''): string {
  return `${world.url}/${repository.fullName}${rest}`;
}

export function nodeId(kind: string, id: number | string): string {
  return `${kind}_${id}`;
}

/** `names` gives `{name}_url` for each `base/{name}`. */
function links(base: string, names: string): Shape {
  return Object.fromEntries(names.split(' ').map((name) => [`${name}_url`, `${base}/${name.replace('_', '/')}`]));
}

const USER_LINKS = 'events followers following gists organizations received_events repos starred subscriptions';
const REPOSITORY_LINKS =
  'archive assignees blobs branches collaborators comments commits compare contents contributors deployments ' +
  'downloads events forks git_commits git_refs git_tags hooks issue_comment issue_events issues keys labels ' +
  'languages merges milestones notifications pulls releases stargazers statuses subscribers subscription tags ' +
  'teams trees';

export function userShape(world: World, user: User): Shape {
  const name = encodeURIComponent(user.login);
  const url = `${world.url}/users/${name}`;
  return {
    login: user.login,
    id: user.id,
    node_id: nodeId(user.type === 'Bot' ? 'BOT' : 'U', user.id),
    type: user.type,
    site_admin: false,
    url,
    html_url: `${world.url}/${name}`,
    avatar_url: `${url}/avatar`,
    gravatar_id: '',
    ...links(url, USER_LINKS),
  };
}

export function profileShape(world: World, user: User): Shape {
  return {
    ...userShape(world, user),
    ...{ name: null, bio: null, blog: '', company: null, email: null, hireable: null, location: null },
    ...{ followers: 0, following: 0, public_gists: 0, public_repos: 0 },
    created_at: '2020-01-01T00:00:00Z',
    updated_at: '2020-01-01T00:00:00Z',
  };
}

/** It tells how someone is related to the repository, and nothing about their access. */
export function toAssociation(repository: Repository, user: User): string {
  if (user === repository.owner) return 'OWNER';
  if ((repository.collaborators.get(user) ?? 'none') !== 'none') {
    return repository.owner.type === 'Organization' ? 'MEMBER' : 'COLLABORATOR';
  }
  return repository.pulls().some((pull) => pull.merged && pull.item.author === user) ? 'CONTRIBUTOR' : 'NONE';
}

export function repositoryShape(place: Place): Shape {
  const { world, repository } = place;
  const open = repository.items.filter((item) => item.state === 'open').length;
  const cloneUrl = webUrl(place, '.git');
  return {
    id: repository.id,
    node_id: nodeId('R', repository.id),
    name: repository.name,
    full_name: repository.fullName,
    owner: userShape(world, repository.owner),
    private: repository.private,
    visibility: repository.private ? 'private' : 'public',
    description: repository.description,
    topics: repository.topics,
    fork: repository.parent !== undefined,
    default_branch: repository.defaultBranch,
    url: apiUrl(place),
    html_url: webUrl(place),
    ...{ clone_url: cloneUrl, git_url: cloneUrl, ssh_url: cloneUrl, svn_url: webUrl(place), mirror_url: null },
    ...links(apiUrl(place), REPOSITORY_LINKS),
    ...{ has_issues: true, has_projects: false, has_wiki: false, has_pages: false, has_discussions: false },
    ...{ has_downloads: true, archived: false, disabled: false, homepage: null, language: null, license: null },
    ...{ forks: 0, forks_count: 0, watchers: 0, watchers_count: 0, stargazers_count: 0, size: 0 },
    open_issues: open,
    open_issues_count: open,
    created_at: repository.createdAt,
    updated_at: repository.createdAt,
    pushed_at: repository.pushes.at(-1)?.at ?? repository.createdAt,
  };
}
