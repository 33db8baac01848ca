/** Git LFS by its batch API, so that no job needs the program, and none runs a filter that a change could steer. */

import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { lstat, mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { describeError, UserError } from '@open-autonomy/core';
import { HostError } from '@open-autonomy/runtime';
import type { Change } from './change-file.ts';
import type { Git, GitConfig } from './git.ts';
import { readObjects, writeBlobs } from './objects.ts';
import type { GitRemote } from './remote.ts';
import { editedTree, MODE, withIndex } from './trees.ts';

export const WITHOUT_LFS_FILTER: GitConfig = {
  'filter.lfs.process': '',
  'filter.lfs.clean': '',
  'filter.lfs.smudge': '',
  'filter.lfs.required': 'false',
};

const POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\noid sha256:([0-9a-f]{64})\r?\nsize (\d+)\r?\n$/;
const MAX_POINTER_BYTES = 200;
const BATCH_SIZE = 100;
const TIMEOUT_MS = 600_000;
const MEDIA_TYPE = 'application/vnd.git-lfs+json';

interface LfsObject {
  oid: string;
  size: number;
}

interface Action {
  href: string;
  header?: Record<string, string>;
}

type Answer = LfsObject & {
  actions?: Partial<Record<'download' | 'upload' | 'verify', Action>>;
  error?: { message: string };
};

function describeContent(content: Buffer): LfsObject {
  return { oid: createHash('sha256').update(content).digest('hex'), size: content.length };
}

function readPointer(content: Buffer): LfsObject | undefined {
  const [, oid, size] = (content.length <= MAX_POINTER_BYTES && POINTER.exec(content.toString())) || [];
  return oid ? { oid, size: Number(size) } : undefined;
}

/** The path of an LFS object in a repository on this machine. */
function locateObject({ url }: GitRemote, oid: string): string {
  return join(url, existsSync(join(url, '.git')) ? '.git' : '', 'lfs/objects', oid.slice(0, 2), oid.slice(2, 4), oid);
}

async function send({ href, header }: Action, method: string, body?: Buffer | object): Promise<Response> {
  const isJson = body !== undefined && !Buffer.isBuffer(body);
  const response = await fetch(href, {
    method,
    headers: { ...(isJson && { accept: MEDIA_TYPE, 'content-type': MEDIA_TYPE }), ...header },
    body: isJson ? JSON.stringify(body) : (body as Buffer | undefined),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: unknown) => {
    throw new HostError('unavailable', `Git LFS could not be reached: ${describeError(error)}`);
  });
  if (response.ok) return response;
  const kind = response.status >= 500 || response.status === 429 ? 'unavailable' : 'refused';
  throw new HostError(kind, `Git LFS answered ${response.status}: ${(await response.text()).slice(0, 300)}`);
}

async function* askFor(
  { url, token }: GitRemote,
  operation: 'download' | 'upload',
  objects: LfsObject[],
): AsyncGenerator<Answer> {
  const header: Record<string, string> = token ? { authorization: `Basic ${btoa(`x-access-token:${token}`)}` } : {};
  for (let at = 0; at < objects.length; at += BATCH_SIZE) {
    const request = { operation, transfers: ['basic'], objects: objects.slice(at, at + BATCH_SIZE) };
    const response = await send({ href: `${url}/info/lfs/objects/batch`, header }, 'POST', request);
    yield* ((await response.json()) as { objects: Answer[] }).objects;
  }
}

export async function uploadLfs(remote: GitRemote, contents: Buffer[]): Promise<void> {
  const byId = new Map(contents.map((content) => [describeContent(content).oid, content]));
  if (isAbsolute(remote.url)) {
    for (const [oid, content] of [...byId].filter(([id]) => !existsSync(locateObject(remote, id)))) {
      await mkdir(dirname(locateObject(remote, oid)), { recursive: true });
      await writeFile(locateObject(remote, oid), content);
    }
    return;
  }
  for await (const { oid, size, actions, error } of askFor(remote, 'upload', contents.map(describeContent))) {
    if (error) throw new HostError('refused', `Git LFS refused a file: ${error.message}`);
    // No upload action means that the server has the file already.
    if (actions?.upload) await send(actions.upload, 'PUT', byId.get(oid));
    if (actions?.verify) await send(actions.verify, 'POST', { oid, size });
  }
}

/** The tree with a pointer in the place of each changed file that its attributes give to LFS, and those files' contents. */
export async function withPointers(
  git: Git,
  config: GitConfig,
  { files }: Change,
  tree: string,
): Promise<{ tree: string; contents: Buffer[] }> {
  const plain = files.filter(({ mode, content }) => content !== '' && (mode === MODE.file || mode === MODE.executable));
  const { text } = await withIndex(git, tree, (env) =>
    git(['check-attr', '--cached', '-z', '--stdin', 'filter'], {
      env,
      config,
      input: plain.map(({ path }) => `${path}\0`).join(''),
    }),
  );
  const marked = new Set(
    [...text.matchAll(/([^\0]+)\0filter\0([^\0]*)\0/g)].flatMap(([, path, value]) => (value === 'lfs' ? [path] : [])),
  );
  const stored = plain
    .filter(({ path }) => marked.has(path))
    .map((file) => ({ ...file, bytes: Buffer.from(file.content, 'base64') }))
    .filter(({ bytes }) => !readPointer(bytes));
  if (stored.length === 0) return { tree, contents: [] };
  const [settings] = await readObjects(git, [`${tree}:.lfsconfig`], { config });
  if (/^\s*(?:lfs|push)?url\s*=/m.test(String(settings?.content))) {
    throw new UserError(
      'The change adds a file to Git LFS, and `.lfsconfig` names a server for which no job has a login.',
    );
  }
  const contents = stored.map(({ bytes }) => bytes);
  const pointers = contents
    .map(describeContent)
    .map(({ oid, size }) => `version https://git-lfs.github.com/spec/v1\noid sha256:${oid}\nsize ${size}\n`);
  const ids = await writeBlobs(git, pointers);
  return {
    contents,
    tree: await editedTree(
      git,
      tree,
      stored.map(({ path, mode }, at) => ({ path, mode, id: ids[at] ?? '' })),
    ),
  };
}

/** Puts each file's content in the place of its pointer, in a checkout in which no untrusted code has run. Gives the files that have it now. */
export async function downloadLfs(
  git: Git,
  remote: GitRemote,
  root: string,
): Promise<{ filled: string[]; lacking: string[] }> {
  const { text } = await git(['ls-files', '-z', ':(attr:filter=lfs)'], { env: { GIT_LITERAL_PATHSPECS: '0' } });
  const wanted = new Map<string, LfsObject & { paths: string[] }>();
  for (const path of text.split('\0').filter(Boolean)) {
    const stats = await lstat(join(root, path));
    const pointer = stats.isFile() && stats.size <= MAX_POINTER_BYTES && readPointer(await readFile(join(root, path)));
    if (pointer) wanted.set(pointer.oid, { ...pointer, paths: [...(wanted.get(pointer.oid)?.paths ?? []), path] });
  }
  const filled: string[] = [];
  const fill = async (oid: string, source: NodeJS.ReadableStream | AsyncIterable<Uint8Array>): Promise<void> => {
    const [first = '', ...copies] = wanted.get(oid)?.paths ?? [];
    await pipeline(source, createWriteStream(join(root, first)));
    for (const path of copies) await pipeline(createReadStream(join(root, first)), createWriteStream(join(root, path)));
    filled.push(first, ...copies);
    wanted.delete(oid);
  };
  if (isAbsolute(remote.url)) {
    for (const oid of [...wanted.keys()].filter((id) => existsSync(locateObject(remote, id))))
      await fill(oid, createReadStream(locateObject(remote, oid)));
  } else {
    const objects = [...wanted.values()].map(({ oid, size }) => ({ oid, size }));
    for await (const { oid, actions } of askFor(remote, 'download', objects)) {
      const body = actions?.download && (await send(actions.download, 'GET')).body;
      if (body) await fill(oid, body);
    }
  }
  return { filled, lacking: [...wanted.values()].flatMap(({ paths }) => paths) };
}
