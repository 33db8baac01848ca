/** The batch API of Git LFS, with its basic transfer. */
import { createHash } from 'node:crypto';
import { ApiError, notFound } from '../model/errors.ts';
import type { World } from '../model/world.ts';
import { Input } from '../rest/input.ts';
import { Reply } from '../rest/route.ts';
import type { Incoming } from './incoming.ts';

export const LFS_PATH = /^\/([^/]+\/[^/]+?)(?:\.git)?\/info\/lfs\/objects\/(batch|[0-9a-f]{64})$/;

export function answerLfs(world: World, { method, url, by, content, headers }: Incoming): Reply {
  const [, name = '', target = ''] = LFS_PATH.exec(url.pathname) ?? [];
  const repository = world.repositories.get(name.toLowerCase()) ?? notFound();
  const request = new Input(target === 'batch' ? JSON.parse(content.toString()) : undefined);
  const uploads = method === 'PUT' || request.text('operation') === 'upload';
  if (!repository.allows(by, uploads ? 'contents:write' : 'contents:read', uploads ? 'write' : 'read'))
    throw new ApiError(by ? 403 : 401, 'Authorization error');
  if (method === 'GET')
    return new Reply(200, repository.lfs.get(target) ?? notFound(), { 'content-type': 'application/octet-stream' });
  if (method === 'PUT') {
    if (createHash('sha256').update(content).digest('hex') !== target)
      throw new ApiError(422, 'The content does not match its id');
    repository.lfs.set(target, content);
    return new Reply(200);
  }
  const objects = (request.objects('objects') ?? []).map((object) => {
    const [oid, size] = [object.required('oid'), object.integer('size')];
    const action = {
      href: url.href.replace(/batch$/, oid),
      header: headers.authorization ? { authorization: headers.authorization } : {},
    };
    if (repository.lfs.has(oid)) return uploads ? { oid, size } : { oid, size, actions: { download: action } };
    return uploads
      ? { oid, size, actions: { upload: action } }
      : { oid, size, error: { code: 404, message: 'Object does not exist on the server' } };
  });
  return new Reply(200, { transfer: 'basic', objects }, { 'content-type': 'application/vnd.git-lfs+json' });
}
