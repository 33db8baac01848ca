import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DEFAULT_POLICY } from '@open-autonomy/core';
import { gitWorkspace } from '@open-autonomy/git';
import { expect, onTestFinished, test } from 'vitest';
import { openSandbox, withoutVirtualEnvironment } from '../src/index.ts';
import { readAllowList } from '../src/sandbox/hosts.ts';
import { describeSystem, isSystemPath } from '../src/sandbox/system.ts';
import { serve, taskIn } from './support.ts';

async function inside(files = {}, settings = {}, pathFirst = []) {
  const { workspace, env: plain } = taskIn(files);
  for (const [path, text] of Object.entries(files)) if (text.startsWith('#!')) chmodSync(join(workspace, path), 0o755);
  const env = {
    ...plain,
    PATH: [...pathFirst.map((folder) => join(plain.HOME, folder)), plain.PATH, process.env.PATH].join(':'),
  };
  const sandbox = await openSandbox({ ...DEFAULT_POLICY.sandbox, ...settings }, env);
  onTestFinished(sandbox.close);
  const run = (command, timeoutMs = 60_000) => sandbox.shell(command, { cwd: workspace, env, timeoutMs });
  return { sandbox, run, workspace, env, home: env.HOME };
}

test("a command has its workspace, a home and a /tmp that last, and none of the user's files", async () => {
  const { run, home, workspace } = await inside({ '../home/.config/secret': 'private', '../home/.gitconfig': '' });
  expect((await run('git config --global user.email a@example.com; echo 1 > /tmp/kept; echo 2 > made')).exitCode).toBe(
    0,
  );
  expect((await run('git config --global user.email; cat /tmp/kept')).output).toBe('a@example.com\n1\n');
  expect([readFileSync(join(home, '.gitconfig'), 'utf8'), readFileSync(join(workspace, 'made'), 'utf8')]).toEqual([
    '',
    '2\n',
  ]);
  for (const command of [
    `cp ${home}/.config/secret .`,
    'touch ../beside',
    'touch /usr/x',
    'grep root /etc/shadow',
    `test -e /proc/${process.pid}`,
    'ls /var/run/',
    'grep -q "NoNewPrivs:.0" /proc/self/status',
  ])
    expect((await run(command)).exitCode, command).not.toBe(0);
});

test('toolchains in the home work and cannot be changed, and the credentials beside them stay hidden', async () => {
  const files = {
    '../home/.cargo/bin/cargo-like': '#!/bin/sh\ncat "$RUSTUP_HOME/settings.toml"\n',
    '../home/.cargo/credentials.toml': 'private',
    '../home/.rustup/settings.toml': 'stable',
    '../home/data/fixture': 'allowed',
  };
  const { run, home } = await inside(files, { allow_read: ['~/data'] }, ['.cargo/bin']);

  expect((await run(`cargo-like; cat ${home}/data/fixture`)).output).toBe('stableallowed');
  expect((await run(`cat ${home}/.cargo/credentials.toml`)).exitCode).toBe(1);
  expect((await run(`touch ${home}/.rustup/new`)).exitCode).toBe(1);
});

test('of a folder on the PATH it shows the programs and what they need, and nothing that lies beside them', async () => {
  const nvm = '.nvm/versions/node/v22.0.0';
  const hidden = [
    'shop/conf/secrets.yml',
    'shop/ssl/server.key',
    'shop/lib/app.rb',
    'scripts/.env',
    'scripts/notes.txt',
    `${nvm}/etc/npmrc`,
  ];
  const files = {
    ...Object.fromEntries(hidden.map((path) => [`../home/${path}`, 'private'])),
    '../home/shop/bin/serve': '#!/bin/sh\necho serve\n',
    '../home/scripts/tidy': '#!/bin/sh\necho tidy\n',
    [`../home/${nvm}/bin/pack`]: '#!/bin/sh\ncat "$(dirname "$0")/../lib/node_modules/pack/name"\n',
    [`../home/${nvm}/lib/node_modules/pack/name`]: 'pack',
  };
  const { run, home } = await inside(files, {}, ['shop/bin', 'scripts', `${nvm}/bin`]);
  expect((await run('serve; tidy; pack')).output).toBe('serve\ntidy\npack');
  expect((await run(`grep -rl private ${home}`)).output).toBe('');
});

test('a program that `npm link` put on the PATH runs, and the rest of its project stays hidden', async () => {
  const { workspace, env } = taskIn({
    '../home/work/tool/cli': '#!/bin/sh\necho linked\n',
    '../home/work/tool/.env': 'private',
  });
  const prefix = join(env.HOME, '.npm-global');
  chmodSync(join(env.HOME, 'work/tool/cli'), 0o755);
  for (const folder of ['bin', 'lib/node_modules']) mkdirSync(join(prefix, folder), { recursive: true });
  symlinkSync(join(env.HOME, 'work/tool'), join(prefix, 'lib/node_modules/tool'));
  symlinkSync('../lib/node_modules/tool/cli', join(prefix, 'bin/tool'));
  env.PATH += `:${prefix}/bin`;
  const sandbox = await openSandbox(DEFAULT_POLICY.sandbox, env);
  onTestFinished(sandbox.close);
  const { output } = await sandbox.shell(`tool; grep -Rs private ${env.HOME}`, {
    cwd: workspace,
    env,
    timeoutMs: 60_000,
  });
  expect(output).toBe('linked\n');
});

test.each([
  '/opt/shop',
  '/usr/src/shop',
  '/usr/local/src/shop',
  '/srv/shop',
  '/usr/share/nginx/shop',
  '/usr/local/lib/apps/shop',
])('a clone at %s is hidden, with its neighbours', (clone) => {
  const system = describeSystem([], clone);
  const paths = [`${clone}/.env`, `${dirname(clone)}/other/.env`, '/usr/bin/env'];
  expect(paths.map((path) => isSystemPath(system, path))).toEqual([false, false, true]);
});

test('only the allowed hosts can be reached, and the others are named', async () => {
  const [allowed, other] = [
    await serve((_, response) => response.end('allowed')),
    await serve((_, response) => response.end('other')),
  ];
  const { run, sandbox } = await inside({}, { allow_hosts: [new URL(allowed).host] });
  const viaGateway = 'curl -s --noproxy "" --proxy "$HTTP_PROXY"';
  expect(
    (await run(`curl -s ${allowed}; ${viaGateway} ${allowed}; ${viaGateway} --proxytunnel ${allowed}`)).output,
  ).toBe('allowed'.repeat(3));
  for (const command of [
    `curl -s ${other}`,
    `${viaGateway} ${other}`,
    `${viaGateway} --proxytunnel ${other}`,
    'curl -s https://Files.example.invalid',
  ])
    expect((await run(command)).output, command).not.toContain('other');
  expect(sandbox.blockedHosts()).toEqual([new URL(other).host, 'files.example.invalid']);
});

test.each([
  ['pypi.org', 443, true],
  ['pypi.org', 22, false],
  ['notpypi.org', 443, false],
  ['a.b.example.com', 8443, true],
  ['example.com', 8443, false],
  ['evilexample.com', 8443, false],
])('%s:%i is allowed: %s', (host, port, allowed) => {
  expect(readAllowList(['defaults', '*.Example.com:8443']).allows({ host, port })).toBe(allowed);
});

test("what a command puts into git's settings runs inside too, when its change is saved", async () => {
  const source = taskIn({ 'a.txt': 'a' }).workspace;
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], { cwd: source })
      .toString()
      .trim();
  git('add', '.');
  git('commit', '-m', 'First');
  const { run, sandbox, env, home, workspace: folder } = await inside();
  const workspace = gitWorkspace({ remote: { url: source }, folder });
  await workspace.open({ start: git('rev-parse', 'HEAD') });
  workspace.confine(sandbox, env);
  await run(
    `git config filter.x.clean 'touch .git/ran ${home}/escaped; cat'; echo '* filter=x' > .gitattributes; echo b > a.txt`,
  );
  await workspace.capture(join(dirname(folder), 'saved'), []);
  expect(readFileSync(join(dirname(folder), 'saved/change.patch'), 'utf8')).toContain('+b');
  expect([existsSync(join(folder, '.git/ran')), existsSync(join(home, 'escaped'))]).toEqual([true, false]);
});

test('an active virtual environment is taken off the PATH', () => {
  const venv = join(taskIn({ 'venv/pyvenv.cfg': '' }).workspace, 'venv');
  expect(withoutVirtualEnvironment(`${venv}/bin:/usr/bin`, {})).toBe('/usr/bin');
});

test('where no sandbox can start, the message gives the install line', async () => {
  await expect(openSandbox(DEFAULT_POLICY.sandbox, { PATH: '' })).rejects.toThrow('apt-get install bubblewrap');
});
