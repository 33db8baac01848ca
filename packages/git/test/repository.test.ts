import { chmodSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { showDiff } from '@open-autonomy/gates';
import { expect, test, vi } from 'vitest';
import { gitRepository } from '../src/repository.ts';
import { gitWorkspace } from '../src/workspace.ts';
import { git, INFO, origin, write } from './fixture.ts';

test('a branch moves and is deleted only from where it was expected', async () => {
  const { remote, commit, at } = origin();
  const [first, second, third] = [commit({ a: '1' }), commit({ a: '2' }), commit({ a: '3' })] as const;
  const repository = gitRepository({ remote, folder: at('cache') });
  const branch = '_fix/a+b,c@d#2';

  await repository.push(branch, first, undefined);
  await repository.push(branch, first, undefined);
  await expect(repository.push(branch, second, undefined)).rejects.toMatchObject({ kind: 'refused' });
  await expect(repository.push(branch, third, second)).rejects.toThrow('someone else has changed it');
  await repository.push(branch, second, first);
  await repository.deleteBranch(branch, first);
  expect(await repository.branches('_fix/')).toEqual([{ name: branch, sha: second }]);
  await repository.deleteBranch(branch, second);
  await repository.deleteBranch(branch, second);
  expect(await repository.tip(branch)).toBeUndefined();
});

test("a fork's head is read by its id, and only its own changes count", async () => {
  const { remote, url, commit, at } = origin();
  const base = commit({ 'a.txt': 'one\n' }, 'First\n\nDecision-Log: abc');
  const head = commit({ 'a.txt': 'fork é\n', '.gitattributes': '* -diff\n' });
  git(url, 'update-ref', 'refs/pull/1/head', head);
  git(url, 'reset', '--hard', base);
  const main = commit({ 'b.txt': 'later\n' }, 'Second');
  const repository = gitRepository({ remote, folder: at('cache') });

  expect((await repository.changes(main, head)).map(({ path }) => path)).toEqual(['.gitattributes', 'a.txt']);
  expect((await repository.diff(main, head))[1]).toEqual({
    path: 'a.txt',
    lines: 2,
    patch: expect.stringContaining('+fork é'),
  });
  expect(await repository.recentCommits(main, 5)).toMatchObject([
    { sha: main, message: 'Second' },
    { sha: base, message: 'First\n\nDecision-Log: abc' },
  ]);
  const merged = (await repository.mergeCommit(head, main, INFO)) ?? '';
  await repository.push('merged', merged, undefined);
  expect(git(url, 'show', 'merged:a.txt', 'merged:b.txt')).toBe('fork é\nlater');
  expect(await repository.readFile(main, 'missing')).toBeUndefined();

  await gitWorkspace({ remote, folder: at('work') }).open({ start: head });
  expect(readFileSync(at('work/a.txt'), 'utf8')).toBe('fork é\n');
});

test('a commit that cannot be read is an error, and a name is never taken for one', async () => {
  const { remote, commit, at } = origin();
  commit({ a: '1' });
  const repository = gitRepository({ remote, folder: at('cache') });
  await expect(repository.readFile('f'.repeat(40), 'a')).rejects.toMatchObject({ kind: 'refused' });
  await expect(repository.readTree('main')).rejects.toThrow('not a full commit id');
});

test('a diff shows as text whatever is text, and marks the rest', async () => {
  const { remote, url, commit, at } = origin();
  const base = commit({ 'kind.txt': 'one\n', 'old.bin': Buffer.from([0, 255, 1]), 'gone.bin': Buffer.from([0, 254]) });
  git(url, 'mv', 'old.bin', 'moved.bin');
  git(url, 'rm', '--quiet', 'gone.bin', 'kind.txt');
  symlinkSync('nul.js', join(url, 'kind.txt'));
  const head = commit({
    'big.txt': 'a line\n'.repeat(3_000_000),
    'forged.txt': 'a\rdiff --git a/b b/b\n',
    'image.png': Buffer.from([0x89, 0, 0xff, 0xfe]),
    'lfs.png': `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 1\n`,
    'nul.js': '// \0\nrun();\n',
    'wide.ps1': Buffer.from('\ufeffRemove-Item x\r\n', 'utf16le'),
  });
  const files = await gitRepository({ remote, folder: at('cache') }).diff(base, head);
  expect(Object.fromEntries(files.map(({ path, lines, unreadable }) => [path, unreadable ?? lines]))).toEqual({
    'big.txt': 'too large',
    'forged.txt': 1,
    'gone.bin': 0,
    'image.png': 'binary',
    'kind.txt': 2,
    'lfs.png': 'stored in Git LFS',
    'moved.bin': 0,
    'nul.js': 2,
    'wide.ps1': 1,
  });
  expect(showDiff(files, 10_000).text).toMatch(/\+\/\/ <U\+0000>\n\+run\(\);[\s\S]*\+Remove-Item x/);
});

test('a push that the server fails by a fault of its own is made again, and one that a rule forbids is not', async () => {
  const { remote, url, root, commit, at } = origin();
  const sha = commit({ a: '1' });
  const rejectOnce = (reason: string) => {
    const verdict = `printf '!\\t${sha}:refs/heads/b\\t[remote rejected] (${reason})\\n'`;
    write(at('bin'), {
      git: `#!/bin/sh\nPATH="$REAL_PATH"\nif [ "$1" = push ] && rm ${root}/once; then ${verdict}; exit 1; fi\nexec git "$@"\n`,
      '../once': '',
    });
    chmodSync(at('bin/git'), 0o755);
  };
  vi.stubEnv('REAL_PATH', process.env.PATH);
  vi.stubEnv('PATH', `${at('bin')}:${process.env.PATH}`);
  const repository = gitRepository({ remote, folder: at('cache') });
  rejectOnce('protected branch hook declined');
  await expect(repository.push('b', sha, undefined)).rejects.toMatchObject({ kind: 'refused' });
  rejectOnce(
    'Unable to determine if workflow can be created or updated due to timeout; workflows scope may be required.',
  );
  await repository.push('b', sha, undefined);
  expect(git(url, 'rev-parse', 'b')).toBe(sha);
});

test('a shallow clone is refused, with the fix', async () => {
  const { url, root, commit, at } = origin();
  commit({ a: '1' });
  const sha = commit({ a: '2' });
  git(root, 'clone', '--quiet', '--depth=1', `file://${url}`, 'shallow');
  const repository = gitRepository({ remote: { url: at('shallow/.git') }, folder: at('cache') });
  await expect(repository.readFile(sha, 'a')).rejects.toThrow('git fetch --unshallow');
});
