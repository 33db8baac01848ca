import { posix } from 'node:path';
import type { TreeEntry } from '../git/store.ts';
import { type FileContent, writeCommit } from '../git/write-files.ts';
import { buildSignature } from '../hosting/mergeability.ts';
import { changeRef } from '../hosting/refs.ts';
import { ApiError, notFound } from '../model/errors.ts';
import { commitAt } from './git-data.ts';
import { type Call, query, Reply, type Route, route } from './route.ts';
import { apiUrl, type Shape, webUrl } from './shapes/accounts.ts';
import { gitCommitShape } from './shapes/commits.ts';

const MAX_INLINE = 1024 * 1024;
const MAX_ENTRIES = 1000;

function entryShape(call: Call, commit: string, entry: TreeEntry): Shape {
  const path = encodeURI(entry.path);
  const links = {
    self: apiUrl(call, `/contents/${path}?ref=${commit}`),
    git: apiUrl(call, `/git/${entry.type}s/${entry.sha}`),
    html: webUrl(call, `/${entry.type}/${commit}/${path}`),
  };
  return {
    type: entry.type === 'tree' ? 'dir' : 'file',
    name: posix.basename(entry.path),
    path: entry.path,
    sha: entry.sha,
    size: entry.size,
    download_url: entry.type === 'tree' ? null : webUrl(call, `/raw/${commit}/${path}`),
    ...{ url: links.self, git_url: links.git, html_url: links.html, _links: links },
  };
}

async function entryAt(call: Call, commit: string | undefined, path: string): Promise<TreeEntry | undefined> {
  const entries = commit ? await call.repository.git.entries(commit) : [];
  return entries.find((entry) => entry.path === path);
}

async function read(call: Call, path: string): Promise<unknown> {
  const { git, defaultBranch } = call.repository;
  const ref = query(call, 'ref') ?? defaultBranch;
  const commit = await git.resolve(ref);
  if (!commit)
    throw new ApiError(404, git.refs.size ? `No commit found for the ref ${ref}` : 'This repository is empty.');
  const entry = path === '' ? undefined : ((await entryAt(call, commit, path)) ?? notFound());
  if (!entry || entry.type === 'tree') {
    return (await git.entries(commit, path)).slice(0, MAX_ENTRIES).map((one) => entryShape(call, commit, one));
  }
  const blob = (await git.blob(entry.sha)) ?? notFound();
  if (call.headers.accept?.includes('raw'))
    return new Reply(200, blob, { 'content-type': 'text/plain; charset=utf-8' });
  const content = blob.length > MAX_INLINE ? '' : blob.toString('base64').replace(/.{1,60}/g, '$&\n');
  return { ...entryShape(call, commit, entry), encoding: blob.length > MAX_INLINE ? 'none' : 'base64', content };
}

async function write(call: Call, content: FileContent | null): Promise<Reply> {
  const { world, repository, body, by } = call;
  const path = call.param('path');
  if (path.split('/').some((part) => ['', '.', '..', '.git'].includes(part))) {
    throw new ApiError(422, 'path contains a malformed path component');
  }
  const branch = body.text('branch') ?? repository.defaultBranch;
  const parent = repository.tip(branch);
  if (!parent && repository.git.refs.size > 0) throw new ApiError(404, `Branch ${branch} not found`);
  const old = await entryAt(call, parent, path);
  if (!old && content === null) notFound();
  if (old && old.sha !== body.required('sha')) throw new ApiError(409, `${path} does not match ${body.text('sha')}`);
  const author = buildSignature(world, by.user);
  const files = { [path]: content };
  const after = await writeCommit(repository.git, { parent, files, message: body.required('message'), author });
  await changeRef(call, { ref: `refs/heads/${branch}`, after }, 'api');
  const entry = await entryAt(call, after, path);
  const commit = gitCommitShape(call, await commitAt(call, after));
  return new Reply(old ? 200 : 201, { content: entry ? entryShape(call, after, entry) : null, commit });
}

export const contentRoutes: Route[] = [
  route('GET /contents/{path*}', 'contents:read', (call) => read(call, call.param('path'))),
  route('PUT /contents/{path+}', 'contents:write', (call) =>
    write(call, Buffer.from(call.body.required('content'), 'base64')),
  ),
  route('DELETE /contents/{path+}', 'contents:write', (call) => write(call, null)),
];
