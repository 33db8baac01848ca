import { join } from 'node:path';
import { GitStore } from '../git/store.ts';
import type { User } from '../model/access.ts';
import { ApiError } from '../model/errors.ts';
import { Repository } from '../model/repository.ts';
import type { World } from '../model/world.ts';

function refuseName(message: string): never {
  const detail = { resource: 'Repository', code: 'custom', field: 'name', message };
  throw new ApiError(422, 'Repository creation failed.', [detail]);
}

export function newRepository(world: World, owner: User, name: string, parent?: Repository): Repository {
  if (!/^[\w.-]{1,100}$/.test(name) || /^\.+$/.test(name)) refuseName('name is invalid');
  const key = `${owner.login}/${name}`.toLowerCase();
  if (world.repositories.has(key)) refuseName('name already exists on this account');
  const id = world.nextId();
  const git = new GitStore(join(world.folder, 'repositories', `${name}-${id}.git`), parent?.git);
  const repository = new Repository({ id, owner, name, git, createdAt: world.clock.stamp() });
  repository.parent = parent;
  world.stores.push(git);
  world.repositories.set(key, repository);
  return repository;
}

export function setDefaultBranch(repository: Repository, branch: string): void {
  repository.defaultBranch = branch;
  repository.git.setHead(branch);
}

/** A new fork runs no workflows. */
export function forkRepository(world: World, parent: Repository, owner: User): Repository {
  const existing = [...world.repositories.values()].find((other) => other.parent === parent && other.owner === owner);
  if (existing) return existing;
  const fork = newRepository(world, owner, parent.name, parent);
  fork.private = parent.private;
  fork.settings.actionsEnabled = false;
  setDefaultBranch(fork, parent.defaultBranch);
  const refs = [...parent.git.refs].filter(([ref]) => !ref.startsWith('refs/pull/'));
  fork.git.setRefs(refs.map(([ref, after]) => ({ ref, after })));
  return fork;
}
