import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { connectGitHub } from '@open-autonomy/host-github';
import { expect, onTestFinished, test } from 'vitest';

/** A clone with these settings, and stand-ins for `gh` and `ssh`. Connecting makes no request. */
function clone(settings: Record<string, string>) {
  const dir = mkdtempSync(join(tmpdir(), 'oa-connect-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  execFileSync('git', ['init', '--quiet', dir]);
  for (const [key, value] of Object.entries(settings)) execFileSync('git', ['config', key, value], { cwd: dir });
  writeFileSync(
    join(dir, 'gh'),
    '#!/bin/sh\n[ "$4" = known.example ] && echo stored || echo "$GH_ENTERPRISE_TOKEN"\n',
    { mode: 0o755 },
  );
  writeFileSync(join(dir, 'ssh'), '#!/bin/sh\n[ "$2" = work ] && echo hostname github.com\n', { mode: 0o755 });
  return async (env: Record<string, string>, repo?: string) => {
    const { fullName, apiUrl, token } = await connectGitHub({
      dir,
      repo,
      env: { PATH: dir + delimiter + process.env.PATH, ...env },
    });
    return `${fullName} ${apiUrl} ${token}`;
  };
}

test.each([
  'https://github.com/acme/my.app',
  'https://me:secret@github.com/acme/my.app.git/',
  'git@github.com:acme/my.app.git',
  'ssh://git@ssh.github.com:443/acme/my.app.git',
  'git@work:acme/my.app.git',
])('the remote %s names the repository', async (url) => {
  const connect = clone({ 'remote.origin.url': url, 'remote.upstream.url': 'https://github.com/other/app' });
  expect(await connect({ GH_TOKEN: 'first', GITHUB_TOKEN: 'second' })).toBe('acme/my.app https://api.github.com first');
});

test("--repo comes before GH_REPO, and that before gh's default remote", async () => {
  const connect = clone({
    'remote.origin.url': 'https://github.com/me/app',
    'remote.upstream.url': 'https://github.com/acme/app',
    'remote.upstream.gh-resolved': 'base',
  });
  expect(await connect({ GH_TOKEN: 't' })).toMatch(/^acme\/app /);
  expect(await connect({ GH_TOKEN: 't', GH_REPO: 'b/b' })).toMatch(/^b\/b /);
  expect(await connect({ GH_TOKEN: 't', GH_REPO: 'b/b' }, 'c/c')).toMatch(/^c\/c /);
});

test('each kind of server has its own address and token', async () => {
  const connect = clone({});
  const tokens = { GH_TOKEN: 'cloud', GH_ENTERPRISE_TOKEN: 'server' };
  expect(await connect({ ...tokens, GH_HOST: 'git.example' }, 'a/b')).toBe('a/b https://git.example/api/v3 server');
  expect(await connect(tokens, 'acme.ghe.com/a/b')).toBe('a/b https://api.acme.ghe.com cloud');
  expect(await connect({}, 'known.example/a/b')).toBe('a/b https://known.example/api/v3 stored');
  expect(await connect({ GITHUB_TOKEN: 'job', GITHUB_API_URL: 'http://127.0.0.1:9' }, 'a/b')).toBe(
    'a/b http://127.0.0.1:9 job',
  );
});

test('a server that only a remote names gets no token from the environment', async () => {
  const connect = clone({ 'remote.origin.url': 'https://elsewhere.example/a/b.git' });
  await expect(connect({ GH_TOKEN: 'cloud', GH_ENTERPRISE_TOKEN: 'server' })).rejects.toThrow(
    'not logged in to elsewhere.example',
  );
});

test('what names no repository says how to name one', async () => {
  await expect(clone({})({})).rejects.toThrow('--repo OWNER/REPO');
  await expect(clone({ 'remote.origin.url': '/srv/git/app.git' })({})).rejects.toThrow('not a repository on GitHub');
  await expect(clone({})({}, 'app')).rejects.toThrow('Write it as OWNER/REPO');
});
