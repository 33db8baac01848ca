import { tryGit } from '../git/command.ts';
import { NotModelled } from '../model/errors.ts';
import type { Repository } from '../model/repository.ts';
import type { World } from '../model/world.ts';
import { Reply } from '../rest/route.ts';
import type { Incoming } from './incoming.ts';
import { packets } from './packets.ts';
import { advertiseForPush, receivePush } from './receive-pack.ts';

export const GIT_PATH = /^\/([^/]+\/[^/]+?)(?:\.git)?\/(info\/refs|git-upload-pack|git-receive-pack)$/;

const ADVERTISE = ['upload-pack', '--stateless-rpc', '--advertise-refs', '.'];

/** The cached opening of protocol 2. It lists only the server's abilities, which are the same for every repository. */
let abilities: string | undefined;

/** The answer to protocol 2's `ls-refs`, which needs no git unless it asks about tags. Those must be peeled. */
function listRefs({ git, defaultBranch }: Repository, request: string): string | undefined {
  if (!/^[0-9a-f]{4}command=ls-refs/.test(request)) return undefined;
  const prefixes = [...request.matchAll(/ref-prefix (.*)\n/g)].map(([, prefix = '']) => prefix);
  const isWanted = (ref: string): boolean => prefixes.length === 0 || prefixes.some((prefix) => ref.startsWith(prefix));
  const refs = [...git.refs.keys()].filter(isWanted).sort();
  const head = git.refs.get(`refs/heads/${defaultBranch}`);
  if (!head || refs.some((ref) => ref.startsWith('refs/tags/'))) return undefined;
  const target = request.includes('000csymrefs\n') ? ` symref-target:refs/heads/${defaultBranch}` : '';
  const lines = refs.map((ref) => `${git.refs.get(ref)} ${ref}\n`);
  return packets(...(isWanted('HEAD') ? [`${head} HEAD${target}\n`] : []), ...lines);
}

async function uploadPack(
  repository: Repository,
  { headers, content }: Incoming,
  isOpening: boolean,
): Promise<string | Buffer> {
  const { git } = repository;
  const env = { GIT_PROTOCOL: headers['git-protocol'] ?? '' };
  if (!isOpening) {
    const listed = listRefs(repository, content.toString());
    return listed ?? (await tryGit(git.dir, ['upload-pack', '--stateless-rpc', '.'], { env, input: content })).stdout;
  }
  if (!env.GIT_PROTOCOL.includes('version=2')) {
    return packets('# service=git-upload-pack\n') + (await git.text(ADVERTISE, { env }));
  }
  abilities ??= await git.text(ADVERTISE, { env });
  return abilities;
}

/** Git's smart HTTP protocol. */
export async function answerGit(world: World, incoming: Incoming): Promise<Reply> {
  const { url, token, by } = incoming;
  const [, name = '', endpoint] = GIT_PATH.exec(url.pathname) ?? [];
  const isOpening = endpoint === 'info/refs';
  const service = isOpening ? url.searchParams.get('service') : endpoint;
  if (service !== 'git-upload-pack' && service !== 'git-receive-pack') throw new NotModelled("git's dumb protocol");
  const isPush = service === 'git-receive-pack';
  const repository = world.repositories.get(name.toLowerCase());
  if (!by && (token || isPush || !repository || repository.private)) {
    return new Reply(401, 'Invalid username or token.', { 'www-authenticate': 'Basic realm="GitHub"' });
  }
  if (!repository?.allows(by, 'contents:read', 'read')) return new Reply(404, 'Repository not found.');
  const headers = { 'content-type': `application/x-${service}-${isOpening ? 'advertisement' : 'result'}` };
  if (!isPush) return new Reply(200, await uploadPack(repository, incoming, isOpening), headers);
  if (!by || !repository.allows(by, 'contents:write', 'write')) {
    return new Reply(403, `Permission to ${repository.fullName}.git denied to ${by?.user.login}.`);
  }
  const answer = isOpening
    ? advertiseForPush(repository)
    : await receivePush({ world, repository, by }, incoming.content);
  return new Reply(200, answer, headers);
}
