import { chmodSync, existsSync, readFileSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '@open-autonomy/core';
import { expect, test } from 'vitest';
import { gitRepository, gitWorkspace } from '../../src/index.ts';
import { git, INFO, origin, write } from './fixture.ts';

function setUp(files: Record<string, string> = { 'a.txt': 'one\n', 'CLAUDE.md': 'base\n' }) {
  const source = origin();
  const start = source.commit(files);
  const { remote, at } = source;
  const workspace = gitWorkspace({ remote, folder: at('work') });
  const repository = gitRepository({ remote, folder: at('cache') });
  const carry = async (from: { start: string; merge?: string } = { start }) => {
    await workspace.capture(at('out'));
    return repository.importChange(at('out'), from, INFO);
  };
  return { ...source, start, workspace, repository, carry, work: at('work') };
}

test('odd names, bytes, modes and links arrive as the same tree', async () => {
  const { start, workspace, repository, carry, work, url, at } = setUp();
  await workspace.open({ start });
  write(work, {
    'copy.txt': 'one\n',
    'docs/naïve "x".md': 'x',
    '.github/workflows/é.yml': 'on: push',
    'data.xyz': Buffer.from([0, 0xff, 0xfe]),
    'line\nbreak': '',
    'run.sh': 'true',
  });
  chmodSync(join(work, 'run.sh'), 0o755);
  symlinkSync('../outside', join(work, 'link'));
  rmSync(join(work, 'a.txt'));
  write(work, { 'a.txt/now-a-folder': 'x' });
  git(work, 'add', '--all');
  git(work, 'commit', '--message', 'By the agent');

  const { sha = '', tree } = (await carry()) ?? {};
  expect(tree).toBe(git(work, 'rev-parse', 'HEAD^{tree}'));
  await repository.push('agent/issue-1', sha, undefined);
  expect(git(url, 'log', '-1', '--format=%an %P %s', 'agent/issue-1')).toBe(`Bot ${start} Change`);
  expect(await gitRepository({ remote: { url }, folder: at('other') }).changes(start, sha)).toEqual([
    { path: '.github/workflows/é.yml', kind: 'added', mode: 'file' },
    { path: 'a.txt', kind: 'deleted', mode: 'file' },
    { path: 'a.txt/now-a-folder', kind: 'added', mode: 'file' },
    { path: 'copy.txt', kind: 'added', mode: 'file' },
    { path: 'data.xyz', kind: 'added', mode: 'file' },
    { path: 'docs/naïve "x".md', kind: 'added', mode: 'file' },
    { path: 'line\nbreak', kind: 'added', mode: 'file' },
    { path: 'link', kind: 'added', mode: 'link', linkTarget: '../outside' },
    { path: 'run.sh', kind: 'added', mode: 'executable' },
  ]);
  git(url, 'apply', '--index', at('out/change.patch'));
  expect(git(url, 'write-tree')).toBe(tree);
});

test('what set-up installed and what the runtime swapped in stay out of the commit', async () => {
  const { start, commit, workspace, repository, carry, work, url, root } = setUp();
  git(url, 'checkout', '-b', 'proposal');
  const head = commit({ 'CLAUDE.md': 'from the proposal\n' });
  git(root, 'clone', '--depth=1', '--branch=main', `file://${url}`, work);
  write(work, { 'vendor/tool': 'installed' });

  await workspace.open({ start: head });
  expect(existsSync(join(work, 'vendor/tool'))).toBe(true);
  write(work, { 'CLAUDE.md': (await repository.readFile(start, 'CLAUDE.md')) ?? '' });
  await workspace.settle();
  write(work, { 'a.txt': 'two\n' });

  const { sha = '' } = (await carry({ start: head })) ?? {};
  expect(await repository.changes(head, sha)).toEqual([{ path: 'a.txt', kind: 'modified', mode: 'file' }]);
});

test('work stays on its starting point when the base moves, and the conflict can then be resolved', async () => {
  const { start, commit, workspace, repository, carry, work } = setUp();
  await workspace.open({ start });
  write(work, { 'a.txt': 'ours\n' });
  const moved = commit({ 'a.txt': 'theirs\n', 'b.txt': 'new\n' });
  const { sha = '' } = (await carry()) ?? {};
  await repository.push('agent/issue-1', sha, undefined);
  expect(await repository.mergeCommit(sha, moved, INFO)).toBeUndefined();

  const from = { start: sha, merge: moved };
  expect(await workspace.open(from)).toEqual({ conflicts: ['a.txt'] });
  expect(readFileSync(join(work, 'a.txt'), 'utf8')).toMatch(/<{7}[\s\S]*ours[\s\S]*theirs/);
  await expect(carry(from)).rejects.toThrow('"a.txt" still has conflict markers');

  write(work, { 'a.txt': 'both\n' });
  const { sha: merged = '' } = (await carry(from)) ?? {};
  expect(await repository.changes(moved, merged)).toEqual([{ path: 'a.txt', kind: 'modified', mode: 'file' }]);
  expect(await repository.readFile(merged, 'b.txt')).toBe('new\n');
});

test('no edit, or no saved change, is no commit', async () => {
  const { start, workspace, repository, carry, at } = setUp();
  await workspace.open({ start });
  expect(await carry()).toBeUndefined();
  expect(await repository.importChange(at('nothing'), { start }, INFO)).toBeUndefined();
});

test('a saved change that was tampered with is refused', async () => {
  const { start, workspace, repository, work, at } = setUp();
  await workspace.open({ start });
  write(work, { 'b.txt': 'b' });
  await workspace.capture(at('out'));
  const good = JSON.parse(readFileSync(at('out/change.json'), 'utf8'));
  const withFile = (file: object) => JSON.stringify({ ...good, files: [{ ...good.files[0], ...file }] });

  for (const text of [
    '',
    'null',
    JSON.stringify({ ...good, base: 'f'.repeat(40) }),
    JSON.stringify({ ...good, files: [null] }),
    withFile({ path: '.git/hooks/post-checkout' }),
    withFile({ path: '../b.txt' }),
    withFile({ path: 'b\0c' }),
    withFile({ mode: '040000' }),
    withFile({ content: btoa('other') }),
  ]) {
    write(at('out'), { 'change.json': text });
    await expect(repository.importChange(at('out'), { start }, INFO), text).rejects.toThrow(UserError);
  }
  truncateSync(at('out/change.json'), 101 * 2 ** 20);
  await expect(repository.importChange(at('out'), { start }, INFO)).rejects.toThrow('too large');
  rmSync(at('out/change.json'));
  symlinkSync(join(work, 'b.txt'), at('out/change.json'));
  await expect(repository.importChange(at('out'), { start }, INFO)).rejects.toThrow('not a plain file');
});
