import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { PACKAGE_ROOT } from '@open-autonomy/install/package-files';
import { expect, test, vi } from 'vitest';
import { cli, folderWith, git, listFilesIn } from './adoption.ts';

const killedAt = (rename) => ({ NODE_OPTIONS: `--require ${import.meta.dirname}/kill-at.cjs`, KILL_AT: `${rename}` });

async function installed(files = {}) {
  const dir = folderWith(files);
  git(dir, 'init', '-q');
  expect(await cli(dir, ['init', '--target', 'local', '--test', 'true'])).toMatchObject({ code: 0 });
  return dir;
}

test('`add`, killed at any of its renames, is finished by running it again', async () => {
  const start = await installed();
  const copy = () => {
    const dir = folderWith();
    cpSync(start, dir, { recursive: true });
    return dir;
  };
  const whole = copy();
  await cli(whole, ['add', 'digest']);
  let rename = 1;
  for (let dir = copy(); (await cli(dir, ['add', 'digest'], killedAt(rename))).code !== 0; dir = copy()) {
    expect(await cli(dir, ['add', 'digest']), `rename ${rename}`).toMatchObject({ code: 0 });
    expect(listFilesIn(dir)).toEqual(listFilesIn(whole));
    rename += 1;
  }
  expect(rename).toBeGreaterThan(4);
}, 120_000);

test('`remove` and `upgrade` plan the same files in a repository with a formatter', async () => {
  const dir = await installed({ '.prettierrc': '{}', 'package.json': '{"devDependencies":{"prettier":"3"}}' });
  const ignoreFiles = () => Object.keys(listFilesIn(dir)).filter((path) => /ignore/.test(path));
  const before = ignoreFiles();
  expect(await cli(dir, ['remove', 'mentor'])).toMatchObject({ code: 0 });
  expect(ignoreFiles()).toEqual(before);
  expect((await cli(dir, ['upgrade'])).stdout).toContain('up to date');
});

test('commands in a subfolder find the root, as git does', async () => {
  const dir = await installed();
  const deep = join(dir, 'src/deep');
  mkdirSync(deep, { recursive: true });
  git(dir, 'add', '.');
  git(dir, 'commit', '-qm', 'Install');
  for (const args of [['skills'], ['tools'], ['add', 'digest'], ['remove', 'digest'], ['upgrade'], ['uninstall']])
    expect(await cli(deep, args), args[0]).toMatchObject({ code: 0, stderr: '' });
  await cli(deep, ['init', '--target', 'local', '--test', 'true']);
  expect(listFilesIn(deep)).toEqual({});
});

test('a first `init` in a subfolder installs at the root', async () => {
  const dir = folderWith({ 'docs/index.md': '' });
  git(dir, 'init', '-q');
  git(dir, 'add', '.');
  await cli(join(dir, 'docs'), ['init', '--target', 'local', '--test', 'true']);
  expect(Object.keys(listFilesIn(join(dir, 'docs')))).toEqual(['index.md']);
  expect(Object.keys(listFilesIn(dir))).toContain('.open-autonomy/policy.yml');
});

test('Ctrl-C in `init --verify` leaves no copy behind, and says how to go on', async () => {
  const [dir, TMPDIR] = [folderWith(), folderWith()];
  git(dir, 'init', '-q');
  const args = [join(PACKAGE_ROOT, 'bin/open-autonomy.js'), 'init', '--verify', '--test', 'touch began; sleep 60'];
  const child = spawn(process.execPath, args, {
    cwd: dir,
    env: { PATH: process.env.PATH, HOME: folderWith(), TMPDIR },
  });
  const [errors, ended] = [text(child.stderr), once(child, 'exit')];
  await vi.waitFor(() => expect(readdirSync(TMPDIR, { recursive: true }).join()).toContain('began'), 30_000);
  child.kill('SIGINT');
  expect([(await ended)[0], readdirSync(TMPDIR)]).toEqual([1, []]);
  expect(await errors).toContain('init --verify');
});
