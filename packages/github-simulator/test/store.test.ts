import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { isValidRef } from '../src/git/formats.ts';
import { GitStore } from '../src/git/store.ts';
import { writeCommit } from '../src/git/write-files.ts';
import { git, scratch, setUp } from './setup.ts';

const author = { name: 'Zoë', email: 'zoe@example.com', date: '2027-01-04T09:00:00Z' };

test("ref names are judged as by git's own check", async () => {
  const parts = fc.array(fc.constantFrom('a', 'é', '/', '.', '.lock', '@', '{', ' ', '~', '+', '#', '\\'), {
    maxLength: 4,
  });
  const property = fc.asyncProperty(parts, async (chosen) => {
    const ref = `refs/heads/x${chosen.join('')}`;
    expect(isValidRef(ref)).toBe((await git('/', 'check-ref-format', ref)).ok);
  });
  await fc.assert(property, { seed: 4, numRuns: 80 });
});

test('objects of any size that are read at once, with missing ones between, each get their own answer', async () => {
  const store = new GitStore(join(scratch(), 'store.git'));
  onTestFinished(() => store.objects.close());
  expect(await store.commit('1'.repeat(40))).toBeUndefined();
  const files = Object.fromEntries([0, 1, 65_535, 65_536, 700_000].map((size) => [`in/a ${size}`, randomBytes(size)]));
  const sha = await writeCommit(store, { parent: undefined, files, message: 'One\n\nparent of two', author });
  const names = Object.keys(files).flatMap((path) => [path, 'missing', 'in']);
  const blobs = await Promise.all(names.map((name) => store.blob(`${sha}:${name}`)));
  expect(blobs.map((blob) => blob?.toString('hex'))).toEqual(names.map((name) => files[name]?.toString('hex')));
  expect(await store.commit(sha.slice(0, 8))).toMatchObject({
    sha,
    parents: [],
    author,
    message: 'One\n\nparent of two',
  });
  expect(await store.filesIn(sha, 'in')).toEqual(
    new Map((await store.entries(sha, 'in')).map((one) => [one.path, one.sha])),
  );
});

test('git sees over HTTP the refs that it finds on disk, as they come and go', async () => {
  const { repo, owner } = await setUp();
  await owner.push({ branch: 'a/b', files: { a: 'a' } });
  await expect(owner.push({ branch: 'a', files: { a: 'a' } })).rejects.toThrow("'refs/heads/a/b' exists");
  await expect(owner.push({ branch: '../../config', files: { a: 'a' } })).rejects.toThrow('not a valid ref name');
  await owner.deleteBranch('a/b');
  await owner.push({ branch: 'a', files: { a: 'b' } });
  for (const options of [[], ['--symref'], ['--heads']]) {
    const listed = await git('/', 'ls-remote', ...options, repo.cloneUrl);
    expect(listed).toEqual(await git('/', 'ls-remote', ...options, repo.gitDir));
    expect(listed.text).toMatch(/refs\/heads\/a$/m);
  }
  expect(await git(repo.gitDir, 'fsck', '--no-dangling')).toEqual({ ok: true, text: '' });
});
