import { randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import type { Repository } from '../src/index.ts';
import { git, scratch, setUp } from './setup.ts';

const signed = (repo: Repository, token: string) => repo.cloneUrl.replace('//', `//x-access-token:${token}@`);

async function clone(repo: Repository, token: string, ...options: string[]) {
  const dir = scratch();
  expect(await git(dir, 'clone', '-q', ...options, signed(repo, token), '.')).toMatchObject({ ok: true });
  return {
    dir,
    git: (...args: string[]) => git(dir, ...args),
    async commit(path: string, content: string | Buffer) {
      mkdirSync(dirname(join(dir, path)), { recursive: true });
      writeFileSync(join(dir, path), content);
      await git(dir, 'add', '-A');
      await git(dir, 'commit', '-qm', `Write ${path}`);
      return (await git(dir, 'rev-parse', 'HEAD')).text;
    },
  };
}

test('a large binary file pushed from a shallow clone arrives intact', async () => {
  const { github, repo, owner } = await setUp();
  await owner.push({ files: { 'second.txt': '2' } });
  const local = await clone(repo, github.token('writer'), '--depth=1');
  expect((await local.git('rev-list', '--count', 'HEAD')).text).toBe('1');
  const bytes = randomBytes(1_500_000);
  const sha = await local.commit('data/naïve "x".bin', bytes);
  expect(await local.git('push', 'origin', 'HEAD:refs/heads/_fix/a+b,c@d#2')).toMatchObject({ ok: true });
  expect(repo.snapshot().pushes.at(-1)).toMatchObject({
    ref: 'refs/heads/_fix/a+b,c@d#2',
    before: null,
    after: sha,
    by: 'writer',
  });
  const other = await clone(repo, github.token('reader'), '--branch=_fix/a+b,c@d#2', '-c', 'protocol.version=0');
  expect(readFileSync(join(other.dir, 'data/naïve "x".bin')).equals(bytes)).toBe(true);
});

test('a partial clone fetches a blob when it is needed', async () => {
  const { github, repo } = await setUp();
  const local = await clone(repo, github.token('reader'), '--filter=blob:none', '--no-checkout');
  expect((await local.git('rev-list', '--objects', '--missing=print', 'HEAD')).text).toMatch(/^\?/m);
  expect((await local.git('show', 'HEAD:README.md')).text).toContain('# Demo');
});

test('a private repository needs a token that may read it, and a push one that may write', async () => {
  const { github, repo } = await setUp({ private: true });
  expect((await git(scratch(), 'ls-remote', repo.cloneUrl)).text).toContain('could not read Username');
  for (const token of [github.token('stranger'), repo.jobToken({ issues: 'write' })]) {
    expect((await git(scratch(), 'ls-remote', signed(repo, token))).text).toContain('not found');
  }
  const local = await clone(repo, repo.jobToken({ contents: 'read' }));
  await local.commit('a', 'a');
  expect((await local.git('push')).text).toContain('denied to github-actions[bot]');
  expect(repo.snapshot().pushes).toEqual([]);
});

test('of two pushes that start from the same commit, one wins', async () => {
  const { github, repo, owner } = await setUp();
  const local = await clone(repo, github.token('writer'));
  await local.commit('a', 'a');
  let winner = '';
  github.beforeRequest({ method: 'POST', path: 'git-receive-pack' }, async () => {
    winner = await owner.push({ files: { b: 'b' } });
  });
  expect((await local.git('push')).text).toContain("cannot lock ref 'refs/heads/main'");
  expect(repo.tip()).toBe(winner);
});

test("a job's token cannot push a workflow file, and a person can", async () => {
  const { github, repo } = await setUp();
  const local = await clone(repo, repo.jobToken({ contents: 'write' }));
  await local.commit('.github/actions/x/action.yml', 'name: x');
  expect(await local.git('push', 'origin', 'HEAD:topic')).toMatchObject({ ok: true });
  await local.commit('.github/workflows/é.yml', 'on: push');
  expect((await local.git('push', 'origin', 'HEAD:topic')).text).toContain('without `workflows` permission');
  expect(await local.git('push', signed(repo, github.token('writer')), 'HEAD:topic')).toMatchObject({ ok: true });
});

test('a protected branch and the refs of pull requests refuse a push, and --atomic then moves nothing', async () => {
  const { github, repo } = await setUp({ protection: { requirePull: true } });
  const local = await clone(repo, github.token('writer'));
  await local.commit('a', 'a');
  expect((await local.git('push', '--atomic', 'origin', 'HEAD:main', 'HEAD:topic')).text).toContain(
    'through a pull request',
  );
  expect((await local.git('push', 'origin', 'HEAD:refs/pull/1/head')).text).toContain('hidden ref');
  expect(Object.keys(repo.snapshot().branches)).toEqual(['main']);
});

test("a fork's head is fetched through its pull request", async () => {
  const { github, repo } = await setUp();
  const visitor = repo.as('visitor');
  await expect(visitor.push({ files: { a: 'a' } })).rejects.toMatchObject({ status: 403 });
  const sha = await visitor.push({ fork: true, files: { a: 'a' } });
  const number = await visitor.openPull({ fork: true, head: 'main', title: 'From a fork' });
  const local = await clone(repo, github.token('reader'));
  await local.git('fetch', '-q', 'origin', `refs/pull/${number}/head`);
  expect((await local.git('rev-parse', 'FETCH_HEAD')).text).toBe(sha);
  expect(repo.tip()).not.toBe(sha);
});

test('the first branch pushed to an empty repository becomes its default', async () => {
  const { github, admin } = await setUp();
  await admin.rest.repos.createForAuthenticatedUser({ name: 'fresh' });
  const fresh = github.repository('owner/fresh');
  const local = await clone(fresh, github.token('owner'));
  await local.commit('a', 'a');
  expect(await local.git('push', 'origin', 'HEAD:refs/heads/trunk')).toMatchObject({ ok: true });
  expect([fresh.defaultBranch, await fresh.readFile('a')]).toEqual(['trunk', 'a']);
});
