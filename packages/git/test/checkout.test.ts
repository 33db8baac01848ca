import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { gitRepository } from '../src/repository.ts';
import { gitWorkspace } from '../src/workspace.ts';
import { git, INFO, origin, write } from './fixture.ts';

async function open({ url, at }, start, base = start, name = 'work') {
  const remote = { url: join(url, '.git') };
  const workspace = gitWorkspace({ remote, folder: at(name) });
  const repository = gitRepository({ remote, folder: at(`${name}-cache`) });
  await workspace.open({ start });
  const lacking = await workspace.complete(base);
  const carry = async () => {
    await workspace.capture(at('out'), []);
    const { sha } = await repository.importChange(at('out'), { start }, INFO);
    await repository.push('agent/issue-1', sha, undefined);
    return { sha, paths: (await repository.changes(start, sha)).map(({ path }) => path) };
  };
  return { work: at(name), lacking, carry };
}

test('a checkout has the tags and the history back to them, under safe.bareRepository too', async () => {
  const source = origin();
  write(source.root, { config: '[safe]\nbareRepository = explicit\n' });
  vi.stubEnv('GIT_CONFIG_GLOBAL', source.at('config'));
  source.commit({ a: '' });
  git(source.url, 'tag', '-a', 'v1.0.0', '-m', 'One');
  const commits = Array.from({ length: 55 }, () => git(source.url, 'commit', '-q', '--allow-empty', '-m', 'More'));
  const { work } = await open(source, source.commit({}));
  expect(git(work, 'describe', '--tags')).toMatch(`v1.0.0-${commits.length + 1}-`);
});

test("submodules come from the default branch's addresses only", async () => {
  const [source, inner] = [origin(), origin()];
  inner.commit({ 'data.txt': 'inner\n' });
  git(source.url, '-c', 'protocol.file.allow=always', 'submodule', 'add', inner.url, 'lib');
  const base = source.commit({});
  const { work, carry } = await open(source, base);
  expect(readFileSync(join(work, 'lib/data.txt'), 'utf8')).toBe('inner\n');
  write(work, { a: 'x' });
  expect((await carry()).paths).toEqual(['a']);
  const moved = source.commit({ '.gitmodules': '[submodule "lib"]\npath = lib\nurl = /elsewhere\n' });
  expect((await open(source, moved, base, 'other')).lacking).toEqual([expect.stringContaining('left empty')]);
});

test('a new LFS file becomes a pointer with its content stored, and the next checkout has the content', async () => {
  const source = origin();
  const image = Buffer.from([0x89, 0x50, 0, 1, 2]);
  const first = await open(source, source.commit({ '.gitattributes': '*.png filter=lfs -text\n' }));
  write(first.work, { 'logo.png': image });
  const { sha } = await first.carry();
  expect(git(source.url, 'show', `${sha}:logo.png`)).toContain(
    `oid sha256:${createHash('sha256').update(image).digest('hex')}\nsize 5`,
  );
  git(source.url, 'branch', '-m', 'agent/issue-1', 'landed');
  const next = await open(source, sha, sha, 'next');
  expect(readFileSync(join(next.work, 'logo.png'))).toEqual(image);
  write(next.work, { a: 'x' });
  expect((await next.carry()).paths).toEqual(['a']);
});

test('caches are not proposed, unless the repository tracks their kind', async () => {
  const source = origin();
  const { work, carry } = await open(source, source.commit({ 'fixtures/node_modules/a.js': '' }));
  write(work, { 'a.py': '', '__pycache__/a.pyc': '', '.pytest_cache/v': '', 'fixtures/node_modules/b.js': '' });
  expect((await carry()).paths).toEqual(['a.py', 'fixtures/node_modules/b.js']);
});
