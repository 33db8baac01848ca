import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { gitRepository, gitWorkspace } from '../../src/index.ts';
import { git, INFO, origin } from './fixture.ts';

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
  expect(await repository.diff(main, head, 10_000)).toEqual({
    text: expect.stringContaining('+fork é'),
    truncated: false,
  });
  expect(await repository.diff(main, head, 10)).toEqual({ text: 'diff --git', truncated: true });
  expect(await repository.recentCommits(main, 5)).toEqual([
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
  await expect(repository.treeOf('main')).rejects.toThrow('not a full commit id');
});
