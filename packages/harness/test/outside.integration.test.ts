import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { DEFAULT_POLICY, makeScratch, nameContainer, readService, removeScratch } from '@open-autonomy/core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { openSandbox } from '../src/index.ts';
import { makeIdentity } from '../src/sandbox/certificates.ts';

const { POSTGRES_BIN, REDIS_BIN } = process.env;
if (!REDIS_BIN) throw new Error('Set REDIS_BIN: run .ci/install-tools, and source the file that it names.');

const TOKEN = 'made-up-read-token-0123456789';
const POSTGRES = readService('db', { image: 'postgres:16', env: { POSTGRES_PASSWORD: 'pw', POSTGRES_DB: 'app' } });
const REDIS = readService('cache', { image: 'redis:7', ports: ['16379:6379'] });

function folderWith(files = {}) {
  const folder = makeScratch();
  onTestFinished(() => removeScratch(folder));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
    if (text.startsWith('#!')) chmodSync(join(folder, path), 0o755);
  }
  return folder;
}

/** No engine of this machine is asked: `docker` and `podman` are scripts. */
async function open({
  settings = {},
  env = {},
  outside = {},
  docker = 'exit 1',
  programs = [POSTGRES_BIN, REDIS_BIN],
  files,
} = {}) {
  const engines = folderWith({ docker: `#!/bin/sh\n${docker}\n`, podman: '#!/bin/sh\nexit 1\n' });
  const all = { PATH: [engines, ...programs, process.env.PATH].join(':'), HOME: folderWith(), ...env };
  const sandbox = await openSandbox({ ...DEFAULT_POLICY.sandbox, ...settings }, all, { variables: {}, ...outside });
  onTestFinished(sandbox.close);
  const cwd = folderWith(files);
  const run = async (command) => (await sandbox.shell(command, { cwd, env: all, timeoutMs: 60_000 })).output.trim();
  return { sandbox, run };
}

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

it('a test behaves as it does outside: its own server, its output, linked programs and temporary folders', async () => {
  const tools = folderWith({ 'real/greet': '#!/bin/sh\necho linked\n', 'links/.keep': '' });
  symlinkSync(join(tools, 'real/greet'), join(tools, 'links/greet'));
  const { run } = await open({ programs: [join(tools, 'links')] });
  const serve = `node -e "http.createServer((_, r) => r.end('own ')).listen(8123)" &`;
  const ask =
    'for host in 0.0.0.0 127.0.0.2 $(hostname); do curl -s --retry 9 --retry-connrefused --retry-delay 1 http://$host:8123; done';
  expect(await run(`${serve} ${ask}`)).toBe('own own own');
  expect(await run('echo a; echo b > /dev/stderr; echo c | tee /dev/stdout; cat /dev/stdin; greet')).toBe(
    'a\nb\nc\nc\nlinked',
  );
  expect(await run('touch /tmp/a /var/tmp/a /dev/shm/a "$RUNNER_TEMP/a" && echo written')).toBe('written');
});

it("on GitHub's runner it gets a copy of the caches, and nowhere else", async () => {
  const HOME = folderWith({ '.npm/entry': 'cached' });
  const hosted = await open({ env: { HOME, RUNNER_ENVIRONMENT: 'github-hosted' } });
  expect(await hosted.run('cat ~/.npm/entry; echo poisoned > ~/.npm/entry')).toBe('cached');
  expect(readFileSync(join(HOME, '.npm/entry'), 'utf8')).toBe('cached');
  expect(await (await open({ env: { HOME } })).run('cat ~/.npm/entry')).toContain('No such file');
});

describe('services', () => {
  const sql = (query, password = 'pw') => `PGPASSWORD=${password} psql -h localhost -U postgres app -Atc "${query}"`;

  it('real PostgreSQL and Redis start clean each time, and cannot reach what the tests cannot', async () => {
    const { sandbox, run } = await open();
    const secret = join(folderWith({ secret: 'hidden' }), 'secret');
    const write = `${sql('create table a (b text)')} && redis-cli -p 16379 incr n`;
    for (const _ of [1, 2]) {
      await sandbox.useServices([POSTGRES, REDIS]);
      expect(await run(write)).toBe('CREATE TABLE\n1');
    }
    expect(await run(sql('select 1', 'wrong'))).toContain('password authentication failed');
    expect(await run(sql(`copy a from program 'cat ${secret}'`))).toContain('failed');
    await sandbox.useServices([]);
    expect(await run(sql('select 1'))).toContain('refused');
  });

  it("the job's container serves once, and then the engine starts clean ones", async () => {
    const [given, fresh] = await Promise.all(
      ['given', 'fresh'].map((text) => listen(createServer((_, r) => r.end(text)))),
    );
    const calls = join(folderWith(), 'calls');
    const docker = `echo "$@" >> ${calls}; case $1 in run) echo id1;; port) echo 127.0.0.1:${fresh};; esac`;
    const web = readService('web', { image: 'acme/web:1', ports: ['8080:80'], options: '--health-cmd "a b"' });
    const { sandbox, run } = await open({
      docker,
      outside: { containers: { [nameContainer(web)]: { ports: { 80: String(given) } } } },
    });
    for (const expected of ['given', 'fresh']) {
      await sandbox.useServices([web]);
      expect(await run('curl -s localhost:8080')).toBe(expected);
    }
    expect(await run(`curl -s localhost:${fresh} || echo closed`)).toBe('closed');
    await sandbox.useServices([]);
    expect(readFileSync(calls, 'utf8')).toMatch(
      /run .*127.0.0.1::80 --health-cmd a b docker.io\/acme\/web:1\n.*\nrm --force --volumes id1/,
    );
  });

  it('one that cannot start is named at once', async () => {
    const { sandbox } = await open();
    await expect(sandbox.useServices([readService('db', { image: 'mysql:8' })])).rejects.toThrow(
      /db \(mysql:8\).*Docker/,
    );
  });
});

describe("a company's network", () => {
  /** Both hosts are one server, whose authority is private, and which only the network's proxy can reach. */
  async function company(files, registries) {
    const identity = await makeIdentity(['packages.corp.test', 'wiki.corp.test'], process.env.PATH);
    const seen = [];
    const port = await listen(
      createSecureServer(identity, ({ method, url, headers: { authorization = '', host } }, response) => {
        seen.push(`${method} ${url}`);
        const login = authorization.startsWith('Basic') ? atob(authorization.slice(6)) : authorization;
        if (host === 'wiki.corp.test' || url.endsWith('/echo')) return response.end(`hello ${authorization}`);
        const status = !login.endsWith(TOKEN) ? 401 : url in files ? 200 : 404;
        response
          .writeHead(status, { 'content-type': url.endsWith('/') ? 'text/html' : 'application/json' })
          .end(files[url]);
      }),
    );
    const proxy = createServer().on('connect', ({ headers }, client) => {
      if (headers['proxy-authorization'] !== `Basic ${btoa('me:pw')}`) return client.end('HTTP/1.1 407 No\r\n\r\n');
      const onward = connect(port, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
      client
        .on('error', () => {})
        .pipe(onward.on('error', () => {}))
        .pipe(client);
    });
    const variables = { READ_TOKEN: TOKEN, HTTPS_PROXY: `http://me:pw@127.0.0.1:${await listen(proxy)}` };
    const env = { NODE_EXTRA_CA_CERTS: join(folderWith({ 'ca.pem': identity.authority }), 'ca.pem') };
    const settings = {
      allow_hosts: ['wiki.corp.test'],
      registries: registries.map((one) => ({ secret: 'READ_TOKEN', ...one })),
    };
    return { seen, ...(await open({ settings, env, outside: { variables } })) };
  }

  it('npm, pip and Maven read a private registry, and nothing inside holds the token', async () => {
    const made = folderWith({
      'package/package.json': '{ "name": "inner", "version": "1.0.0" }',
      'inner-1.dist-info/METADATA': 'Metadata-Version: 2.1\nName: inner\nVersion: 1\n',
      'inner-1.dist-info/WHEEL': 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
      'inner-1.dist-info/RECORD': '',
    });
    execFileSync('sh', ['-c', 'tar czf a.tgz package && python3 -m zipfile -c a.whl inner-1.dist-info'], { cwd: made });
    const base = 'https://packages.corp.test';
    const version = { name: 'inner', version: '1.0.0', dist: { tarball: `${base}/npm/inner.tgz` } };
    const pom = (body) => `<project><modelVersion>4.0.0</modelVersion>${body}</project>`;
    const parent = '<groupId>corp</groupId><artifactId>parent</artifactId><version>1</version>';
    const { run, seen } = await company(
      {
        '/npm/inner': JSON.stringify({
          name: 'inner',
          'dist-tags': { latest: '1.0.0' },
          versions: { '1.0.0': version },
        }),
        '/npm/inner.tgz': readFileSync(join(made, 'a.tgz')),
        '/pypi/simple/inner/': '<a href="../../files/inner-1-py3-none-any.whl">inner</a>',
        '/pypi/files/inner-1-py3-none-any.whl': readFileSync(join(made, 'a.whl')),
        '/maven/corp/parent/1/parent-1.pom': pom(`${parent}<packaging>pom</packaging>`),
      },
      [
        { url: `${base}/npm/`, default_for: 'npm' },
        { url: `${base}/pypi/simple`, username: 'ci', default_for: 'pip' },
        { url: `${base}/maven`, username: 'ci', default_for: 'maven' },
      ],
    );
    expect(await run('npm install --no-audit inner')).toContain('added 1 package');
    expect(await run('python3 -m pip download --disable-pip-version-check inner')).toContain(
      'Successfully downloaded inner',
    );
    expect(
      await run(`echo '${pom(`<parent>${parent}</parent><artifactId>app</artifactId>`)}' > pom.xml; mvn -B validate`),
    ).toContain('BUILD SUCCESS');
    expect(await run('curl -s https://wiki.corp.test')).toBe('hello');

    seen.length = 0;
    const tries = ['-X PUT $R/npm/inner', '$R/admin', '--path-as-is $R/npm/../admin', '$R/npm/%2e%2e%2fadmin'];
    expect(
      await run(`R=${base}; ${tries.map((one) => `curl -so /dev/null -w '%{http_code} ' ${one}`).join('; ')}`),
    ).toBe('405 403 403 403');
    expect(seen).toEqual([]);
    expect(await run(`curl -s ${base}/npm/echo; env; cat /proc/*/environ; grep -r made-up ~ /tmp; true`)).not.toMatch(
      /0123456789|me:pw/,
    );
  });

  it('a registry with no token is named', async () => {
    await expect(company({}, [{ url: 'https://packages.corp.test', secret: 'OTHER' }])).rejects.toThrow(
      /OTHER is not set/,
    );
  });
});
