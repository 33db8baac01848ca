import { tryGit } from '../git/command.ts';
import { NotModelled } from '../model/errors.ts';
import type { Repository } from '../model/repository.ts';
import type { World } from '../model/world.ts';
import { Reply } from '../rest/route.ts';
import { packets } from './packets.ts';
import { advertiseForPush, receivePush } from './receive-pack.ts';
import type { Incoming } from './server.ts';

export const GIT_PATH = /^\/([^/]+\/[^/]+?)(?:\.git)?\/(info\/refs|git-upload-pack|git-receive-pack)$/;

const ADVERTISE = ['upload-pack', '--stateless-rpc', '--advertise-refs', '.'];

/** Protocol 2 opens with the server's abilities alone, which are the same for every repository. */
let abilities: Buffer | undefined;

async function uploadPack({ git }: Repository, { headers, content }: Incoming, isOpening: boolean): Promise<Buffer> {
  const env = { GIT_PROTOCOL: headers['git-protocol'] ?? '' };
  if (!isOpening)
    return (await tryGit(git.dir, ['upload-pack', '--stateless-rpc', '.'], { env, input: content })).stdout;
  if (env.GIT_PROTOCOL.includes('version=2')) {
    abilities ??= Buffer.from(`${await git.text(ADVERTISE, { env })}`);
    return abilities;
  }
  return Buffer.from(packets('# service=git-upload-pack\n') + (await git.text(ADVERTISE, { env })));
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
