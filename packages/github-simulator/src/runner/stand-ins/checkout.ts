import { appendFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runGit } from '../../git/command.ts';
import type { Repository } from '../../model/repository.ts';
import type { Machine } from '../machine.ts';
import { flag, lines, refuseOtherInputs, type StandIn } from './stand-in.ts';

interface Wanted {
  sha: string;
  /** A branch is checked out by name, and anything else detached. */
  ref?: string | undefined;
  /** 0 fetches every branch and tag, whole. */
  depth?: number;
  sparse?: string[];
  cone?: boolean;
  filter?: string | undefined;
}

const INPUTS =
  'repository ref token path fetch-depth persist-credentials sparse-checkout sparse-checkout-cone-mode filter ' +
  'clean show-progress set-safe-directory';

/** Finished `.git` folders, by what was asked for. Most jobs ask for the same, and fetching is the slow part. */
const templates = new WeakMap<Repository, Map<string, string>>();

function listRefspecs({ git }: Repository, { sha, ref, depth }: Wanted): string[] {
  const refs: [string, string][] = depth === 0 ? [...git.refs].filter(([name]) => !name.startsWith('refs/pull/')) : [];
  const all = new Map(ref ? [...refs, [ref, sha]] : refs);
  const local = (name: string): string =>
    name.replace('refs/heads/', 'refs/remotes/origin/').replace('refs/pull/', 'refs/remotes/pull/');
  return [...[...all].map(([name, id]) => `+${id}:${local(name)}`), ...(ref ? [] : [sha])];
}

/** As shallow and as partial as the real action's: a sparse checkout lacks the blobs of every other file. */
export async function checkOut(
  { world }: Machine,
  repository: Repository,
  target: string,
  wanted: Wanted,
): Promise<void> {
  const {
    sha,
    ref,
    depth = 1,
    sparse = [],
    cone = true,
    filter = sparse.length > 0 ? 'blob:none' : undefined,
  } = wanted;
  const git = (...args: string[]): Promise<Buffer> => runGit(target, args);
  const [gitDir, source] = [join(target, '.git'), pathToFileURL(repository.git.dir).href];
  const branch = ref?.startsWith('refs/heads/') ? ref.slice('refs/heads/'.length) : undefined;
  const populate = (): Promise<Buffer> =>
    git('checkout', '--quiet', '--force', ...(branch ? ['-B', branch, `refs/remotes/origin/${branch}`] : [sha]));
  const refspecs = listRefspecs(repository, wanted);
  const known = templates.get(repository) ?? new Map<string, string>();
  templates.set(repository, known);
  const key = JSON.stringify([wanted, refspecs]);
  const template = known.get(key);

  rmSync(target, { recursive: true, force: true });
  mkdirSync(target, { recursive: true });
  if (template) {
    cpSync(template, gitDir, { recursive: true });
    await populate();
  } else {
    await git('init', '--quiet', '--template=');
    const remote = `[remote "origin"]\n\turl = "${source}"\n\tfetch = +refs/heads/*:refs/remotes/origin/*\n`;
    appendFileSync(join(gitDir, 'config'), `${remote}[gc]\n\tauto = 0\n`);
    const limits = [...(depth > 0 ? [`--depth=${depth}`] : []), ...(filter ? [`--filter=${filter}`] : [])];
    await git('fetch', '--quiet', '--keep', '--no-tags', '--no-auto-gc', ...limits, 'origin', ...refspecs);
    if (sparse.length > 0) await git('sparse-checkout', 'set', cone ? '--cone' : '--no-cone', ...sparse);
    await populate();
    const copy = join(world.folder, 'checkouts', String(world.nextId()));
    cpSync(gitDir, copy, { recursive: true, filter: (path) => path !== join(gitDir, 'index') });
    known.set(key, copy);
  }
  for (const folder of ['info', 'hooks']) mkdirSync(join(gitDir, folder), { recursive: true });
  const config = readFileSync(join(gitDir, 'config'), 'utf8');
  writeFileSync(join(gitDir, 'config'), config.replace(source, `${world.url}/${repository.fullName}`));
}

async function commitFor({ run }: Machine, repository: Repository, name: string): Promise<Pick<Wanted, 'sha' | 'ref'>> {
  if (!name && repository === run.repository) return { sha: run.sha, ref: run.ref };
  const given = name || repository.defaultBranch;
  const ref = [given, `refs/heads/${given}`, `refs/tags/${given}`].find((candidate) =>
    repository.git.refs.has(candidate),
  );
  const sha = (ref || /^[0-9a-f]{40}$/i.test(given)) && (await repository.git.resolve(ref ?? given));
  if (!sha) throw new Error(`A branch or tag with the name '${given}' could not be found`);
  return { sha, ref };
}

export const checkout: StandIn = async ({ machine, inputs, outputs }) => {
  const { world, run, workspace, log } = machine;
  refuseOtherInputs('actions/checkout', inputs, INPUTS);
  const token = inputs.token || machine.token;
  const repository = world.repositories.get((inputs.repository || run.repository.fullName).toLowerCase());
  const caller = world.callers.get(token);
  if (!caller || !repository || (repository.private && !repository.allows(caller, 'contents:read', 'read'))) {
    throw new Error('remote: Repository not found.');
  }
  const target = resolve(workspace, inputs.path ?? '');
  if (relative(workspace, target).startsWith('..'))
    throw new Error(`Repository path '${target}' is not under '${workspace}'`);
  const commit = await commitFor(machine, repository, inputs.ref ?? '');
  await checkOut(machine, repository, target, {
    ...commit,
    depth: Number(inputs['fetch-depth'] || 1),
    sparse: lines(inputs['sparse-checkout']),
    cone: flag(inputs['sparse-checkout-cone-mode'], true),
    filter: inputs.filter || undefined,
  });
  const credential = Buffer.from(`x-access-token:${token}`).toString('base64');
  log.mask(credential);
  if (flag(inputs['persist-credentials'], true)) {
    appendFileSync(
      join(target, '.git', 'config'),
      `[http "${world.url}/"]\n\textraheader = AUTHORIZATION: basic ${credential}\n`,
    );
  }
  Object.assign(outputs, { ref: commit.ref ?? '', commit: commit.sha });
  log.write(commit.sha);
};
