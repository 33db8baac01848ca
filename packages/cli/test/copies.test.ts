import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { copyKeeper } from '@open-autonomy/operator/copies';
import { expect, onTestFinished, test } from 'vitest';

test('messages share one copy until the branch moves, and a copy in use is not removed', async () => {
  const [clone, cache] = [mkdtempSync(join(tmpdir(), 'clone-')), mkdtempSync(join(tmpdir(), 'cache-'))];
  onTestFinished(() => [clone, cache].forEach((folder) => void rmSync(folder, { recursive: true })));
  const git = (...args) =>
    String(execFileSync('git', ['-C', clone, '-c', 'user.name=A', '-c', 'user.email=a@b.c', ...args]));
  const commit = (text) => {
    writeFileSync(join(clone, 'a.txt'), text);
    git('add', '.');
    git('commit', '-qm', text);
    return git('rev-parse', 'HEAD').trim();
  };
  git('init', '-q');
  const withCopy = copyKeeper({ url: join(clone, '.git') }, cache);
  const folderAt = (tip) => withCopy(tip, async ({ folder }) => folder);
  const [first, second] = [commit('one'), commit('two')];
  const old = await folderAt(first);
  await withCopy(first, async ({ folder }) => {
    expect(folder).toBe(old);
    expect(readFileSync(join(await folderAt(second), 'a.txt'), 'utf8')).toBe('two');
    expect(readFileSync(join(folder, 'a.txt'), 'utf8')).toBe('one');
  });
  await folderAt(second);
  expect(existsSync(old)).toBe(false);
});
