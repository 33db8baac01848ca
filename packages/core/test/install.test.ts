import { mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyInstall, diffInstall, GENERATED_PATH, isDrift, type PlannedFile } from '../src/index.ts';
import { folderWith, readContents, write } from './folders.ts';

const file = (ownership, content, path = 'a/file'): PlannedFile => ({ path, content, ownership });
const diff = (dir, files, force = false) => diffInstall({ files, version: '1', substrate: 'local' }, dir, { force });
const install = (dir, files, force = false) => applyInstall(diff(dir, files, force), dir);

describe('ownership', () => {
  // The profile had v1, the file on disk is `present`, and the profile now has `next`.
  test.each([
    ['generated', 'v1\n', 'v2\n', 'update', 'update'],
    ['generated', 'v1\r\n', 'v1\n', 'unchanged', 'unchanged'],
    ['generated', 'v1\r\n', 'v2\n', 'update', 'update'],
    ['generated', 'edited', 'v1\n', 'conflict', 'update'],
    ['generated', 'v1\n', undefined, 'remove', 'remove'],
    ['generated', 'edited', undefined, 'conflict', 'remove'],
    ['managed', 'v1\n', 'v2\n', 'update', 'update'],
    ['managed', 'edited', 'v2\n', 'keep', 'keep'],
    ['managed', 'v1\n', undefined, 'remove', 'remove'],
    ['managed', 'edited', undefined, 'keep', 'keep'],
    ['seeded', 'v1\n', 'v2\n', 'keep', 'keep'],
    ['seeded', 'v1\n', undefined, undefined, undefined],
  ])('%s, %j on disk, %j in the profile: %s, or %s by force', (ownership, present, next, action, forced) => {
    const dir = folderWith();
    install(dir, [file(ownership, 'v1\n')]);
    write(dir, { 'a/file': present });
    const files = next ? [file(ownership, next)] : [];
    const actionOf = (force) => diff(dir, files, force).find(({ path }) => path === 'a/file')?.action;
    expect([actionOf(false), actionOf(true)]).toEqual([action, forced]);
    install(dir, files, true);
    expect(readContents(dir)['a/file']).toBe(
      { update: next, remove: undefined, other: present }[/update|remove/.test(forced) ? forced : 'other'],
    );
  });

  test("someone else's file at a generated path stops everything", () => {
    const dir = folderWith({ 'z.yml': 'theirs' });
    const files = [file('generated', 'ours'), file('generated', 'ours', 'z.yml')];
    expect(() => install(dir, files)).toThrow(/z.yml exists, and open-autonomy did not write it\n.*--force/);
    expect(readContents(dir)).toEqual({ 'z.yml': 'theirs' });
  });

  test('a resource that was there first is never removed, even if it equals ours', () => {
    const dir = folderWith({ 'a/file': 'same' });
    install(dir, [file('managed', 'same')]);
    install(dir, []);
    expect(readContents(dir)['a/file']).toBe('same');
  });

  test('a name in another letter case counts as taken, unless it was ours', () => {
    const dir = folderWith({ 'Agents.md': 'theirs' });
    install(dir, [file('seeded', 'ours', 'AGENTS.md'), file('generated', '', 'PM.yml')]);
    install(dir, [file('generated', '', 'pm.yml')]);
    expect(Object.keys(readContents(dir)).sort()).toEqual(['.open-autonomy', GENERATED_PATH, 'Agents.md', 'pm.yml']);
  });

  test('bytes and modes are kept', () => {
    const dir = folderWith();
    const bytes = Buffer.from([0, 0xff, 0xfe, 13, 10]);
    install(dir, [{ ...file('managed', bytes), executable: true }]);
    expect(readFileSync(join(dir, 'a/file'))).toEqual(bytes);
    expect(statSync(join(dir, 'a/file')).mode & 0o100).toBe(0o100);
  });

  test('a broken list of files stops the compile, and force starts a new one', () => {
    const dir = folderWith({ [GENERATED_PATH]: '<<<<<<< HEAD\n{}\n' });
    expect(() => install(dir, [])).toThrow('Restore it from git');
    install(dir, [], true);
    expect(diff(dir, []).filter(isDrift)).toEqual([]);
  });
});

describe('nothing outside the repository is touched', () => {
  test.each(['a', 'a/file'])('through the link %s, even by force', (link) => {
    const [dir, outside] = [folderWith(), folderWith({ file: 'private' })];
    if (link !== 'a') mkdirSync(join(dir, 'a'));
    symlinkSync(join(outside, link.slice(1)), join(dir, link));
    expect(() => install(dir, [file('generated', 'ours')], true)).toThrow(/Nothing was written.*\n.*link/);
    expect(readContents(outside)).toEqual({ file: 'private' });
  });

  test('through the list of files', () => {
    const dir = folderWith();
    install(dir, [file('generated', 'ours')]);
    write(dir, { [GENERATED_PATH]: readContents(dir)[GENERATED_PATH].replace('a/file', '../file') });
    expect(() => install(dir, [])).toThrow('[unsafe-path]');
  });
});

test('a write that fails puts back what was updated, removed and created', () => {
  const dir = folderWith();
  install(dir, [file('generated', 'v1'), file('generated', 'v1', 'gone/file')]);
  const next = [file('generated', 'v2'), file('generated', 'v2', 'new/deep/file'), file('generated', 'v2', 'z/file')];
  const changes = diff(dir, next);
  const before = readContents(write(dir, { z: 'appears after the plan was made' }));
  expect(() => applyInstall(changes, dir)).toThrow(/Cannot write z\/file, so .* was left as it was/);
  expect(readContents(dir)).toEqual(before);
});

test('after any compiles and edits, no edit is lost, a refusal writes nothing, and a repeat changes nothing', () => {
  const OWNERS = { 'g/1': 'generated', 'g/2': 'generated', 'm/1': 'managed', 'm/2': 'managed', s: 'seeded' };
  const path = fc.constantFrom(...Object.keys(OWNERS));
  const step = fc.oneof(path, fc.dictionary(path, fc.constantFrom('v1', 'v2')));
  const property = fc.property(fc.array(step, { minLength: 3, maxLength: 8 }), (steps) => {
    const dir = folderWith();
    const edits = {};
    for (const one of steps) {
      if (typeof one === 'string') {
        write(dir, Object.assign(edits, { [one]: 'mine' }));
        continue;
      }
      const files = Object.entries(one).map(([name, content]) => file(OWNERS[name], content, name));
      const before = readContents(dir);
      if (diff(dir, files).some(({ action }) => action === 'conflict')) {
        expect(() => install(dir, files)).toThrow('Nothing was written');
        expect(readContents(dir)).toEqual(before);
      } else {
        install(dir, files);
        expect(diff(dir, files).filter(isDrift)).toEqual([]);
      }
      expect(readContents(dir)).toMatchObject(edits);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 150 });
});
