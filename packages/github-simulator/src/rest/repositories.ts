import { writeCommit } from '../git/write-files.ts';
import { buildSignature } from '../hosting/mergeability.ts';
import { forkRepository, newRepository, setDefaultBranch } from '../hosting/repositories.ts';
import { atLeast, type Role, type User } from '../model/access.ts';
import { ApiError, invalid, notFound } from '../model/errors.ts';
import type { Repository } from '../model/repository.ts';
import {
  type AccountCall,
  accountRoute,
  type Call,
  created,
  forbidden,
  list,
  NO_CONTENT,
  Reply,
  type Route,
  route,
} from './route.ts';
import { profileShape, repositoryShape, type Shape, userShape } from './shapes/accounts.ts';

const ROLE_NAMES = { pull: 'read', triage: 'triage', push: 'write', maintain: 'maintain', admin: 'admin' } as const;
const SWITCHES = {
  has_pull_requests: 'hasPullRequests',
  allow_auto_merge: 'allowAutoMerge',
  allow_squash_merge: 'allowSquashMerge',
  allow_merge_commit: 'allowMergeCommit',
  allow_rebase_merge: 'allowRebaseMerge',
  delete_branch_on_merge: 'deleteBranchOnMerge',
} as const;

function abilities(role: Role): Shape {
  return Object.fromEntries(Object.entries(ROLE_NAMES).map(([name, needed]) => [name, atLeast(role, needed)]));
}

/** A repository's full REST shape. GitHub shows the merge settings only to those who can push. */
function fullShape({ world, by }: AccountCall, repository: Repository): Shape {
  const switches = Object.entries(SWITCHES).map(([name, setting]) => [name, repository.settings[setting]]);
  return {
    ...repositoryShape({ world, repository }),
    ...(repository.allows(by, 'contents:write', 'write') && Object.fromEntries(switches)),
    permissions: abilities(by.grant ? 'none' : repository.roleOf(by.user)),
    network_count: 0,
    subscribers_count: 0,
  };
}

function applySettings({ body }: AccountCall, repository: Repository): void {
  repository.private = body.flag('private') ?? (body.text('visibility') ?? visibility(repository)) !== 'public';
  repository.description = body.text('description') ?? repository.description;
  for (const [name, setting] of Object.entries(SWITCHES)) {
    repository.settings[setting] = body.flag(name) ?? repository.settings[setting];
  }
  repository.settings.allowAutoMerge &&= repository.hasPaidFeatures;
}

function visibility(repository: Repository): string {
  return repository.private ? 'private' : 'public';
}

function person({ by }: AccountCall): User {
  return by.grant ? forbidden(by) : by.user;
}

function account(call: AccountCall, parameter: string): User {
  return call.world.users.get(call.param(parameter).toLowerCase()) ?? notFound();
}

async function create(call: AccountCall, owner: User): Promise<Reply> {
  const creator = person(call);
  const repository = newRepository(call.world, owner, call.body.required('name'));
  if (creator !== owner) repository.collaborators.set(creator, 'admin');
  repository.settings.actionsCanCreatePulls = false;
  applySettings(call, repository);
  if (call.body.flag('auto_init')) {
    const files = { 'README.md': `# ${repository.name}\n` };
    const author = buildSignature(call.world, creator);
    const after = await writeCommit(repository.git, { parent: undefined, files, message: 'Initial commit', author });
    repository.git.setRefs([{ ref: `refs/heads/${repository.defaultBranch}`, after }]);
  }
  return created(fullShape(call, repository));
}

function collaboratorShape(call: Call, user: User): Shape {
  const role = call.repository.roleOf(user);
  return { ...userShape(call.world, user), role_name: role, permissions: abilities(role) };
}

function collaborators({ repository }: Call): User[] {
  const invited = [...repository.collaborators].filter(([, role]) => role !== 'none').map(([user]) => user);
  return [...new Set([repository.owner, ...invited])].filter((user) => user.type !== 'Organization');
}

function permission(call: Call): Shape {
  const user = call.world.users.get(call.param('username').toLowerCase());
  // Some bots, such as Copilot, have a login that no account has.
  if (!user || (user.type === 'Bot' && !user.login.endsWith('[bot]'))) {
    throw new ApiError(404, `${call.param('username')} is not a user`);
  }
  const role = user.type === 'Bot' ? 'none' : call.repository.roleOf(user);
  const legacy = role === 'maintain' ? 'write' : role === 'triage' ? 'read' : role;
  return { permission: legacy, role_name: role === 'none' ? '' : role, user: collaboratorShape(call, user) };
}

export const repositoryRoutes: Route[] = [
  accountRoute('GET /user', (call) => profileShape(call.world, person(call))),
  accountRoute('GET /users/{username}', (call) => profileShape(call.world, account(call, 'username'))),
  accountRoute('GET /user/repos', (call) => {
    const user = person(call);
    const own = [...call.world.repositories.values()].filter((one) => atLeast(one.roleOf(user), 'triage'));
    return list(call, own, (repository) => fullShape(call, repository));
  }),
  accountRoute('POST /user/repos', (call) => create(call, call.by.user)),
  accountRoute('POST /orgs/{org}/repos', (call) => {
    const owner = account(call, 'org');
    return owner.type === 'Organization' ? create(call, owner) : notFound();
  }),
  route('GET', 'metadata:read', (call) => fullShape(call, call.repository)),
  route('PATCH', 'administration:write', (call) => {
    const { repository, body } = call;
    body.refuse('archived');
    const branch = body.text('default_branch');
    if (branch && !repository.tip(branch)) invalid('Repository', `The branch ${branch} was not found.`, 'invalid');
    if (branch) setDefaultBranch(repository, branch);
    applySettings(call, repository);
    return fullShape(call, repository);
  }),
  route('DELETE', 'administration:write', ({ world, repository, actions }) => {
    world.repositories.delete(repository.fullName.toLowerCase());
    for (const run of repository.runs) actions.cancel(run, true);
    return NO_CONTENT;
  }),
  route('POST /forks', ['administration:write', 'read'], (call) => {
    call.body.refuse('organization', 'name');
    return new Reply(202, fullShape(call, forkRepository(call.world, call.repository, call.by.user)));
  }),
  route('GET /topics', 'metadata:read', ({ repository }) => ({ names: repository.topics })),
  route('PUT /topics', 'administration:write', ({ repository, body }) => {
    repository.topics = body.texts('names') ?? body.missing('names');
    return { names: repository.topics };
  }),
  route('GET /collaborators', ['metadata:read', 'write'], (call) =>
    list(call, collaborators(call), (user) => collaboratorShape(call, user)),
  ),
  route('GET /collaborators/{username}', ['metadata:read', 'write'], (call) =>
    collaborators(call).includes(account(call, 'username')) ? NO_CONTENT : notFound(),
  ),
  route('GET /collaborators/{username}/permission', ['metadata:read', 'write'], permission),
  route('PUT /collaborators/{username}', 'administration:write', (call) => {
    const name = call.body.oneOf('permission', ['pull', 'triage', 'push', 'maintain', 'admin']) ?? 'push';
    call.repository.collaborators.set(account(call, 'username'), ROLE_NAMES[name]);
    return NO_CONTENT;
  }),
  route('DELETE /collaborators/{username}', 'administration:write', (call) => {
    call.repository.collaborators.delete(account(call, 'username'));
    return NO_CONTENT;
  }),
];
