import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { version } from '../package.json';
import { folderWith, readContents, write } from '../packages/core/test/folders.ts';
import { ROOT } from './program.ts';

const THIS_NODE = dirname(process.execPath);
const NODE_24 = process.env.NODE24_BIN;
if (!NODE_24) throw new Error('Set NODE24_BIN: run .ci/install-tools, and source the file that it names.');

const INSTALL_MS = 600_000;
const scratch = mkdtempSync(join(tmpdir(), 'open-autonomy-packaging-'));
const source = join(scratch, 'source');

/** None of what `npm test` adds, so that nothing of this checkout can be found. */
function envWith(node: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_[a-z_]*(prefix|package|lifecycle).*|NODE_PATH|NODE_ENV)$/.test(name),
  );
  const path = process.env.PATH.split(delimiter).filter((folder) => !folder.startsWith(ROOT));
  return { ...Object.fromEntries(inherited), PATH: [node, ...path].join(delimiter) };
}

async function run(node: string, cwd: string, program: string, ...args: string[]): Promise<string> {
  const done = promisify(execFile)(program, args, { cwd, env: envWith(node), timeout: INSTALL_MS });
  const { stdout } = await done.catch((error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)));
  return stdout;
}

async function commitAll(cwd: string): Promise<void> {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  for (const args of ['init -q -b main', 'add -A', 'commit -qm Start'])
    await run(THIS_NODE, cwd, 'git', ...identity, ...args.split(' '));
}

beforeAll(async () => {
  const files = await run(THIS_NODE, ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const path of files.split('\0').filter((one) => one && existsSync(join(ROOT, one))))
    cpSync(join(ROOT, path), join(source, path));
  await commitAll(source);
});
afterAll(() => rmSync(scratch, { recursive: true }));

async function packed(): Promise<string> {
  await run(THIS_NODE, source, 'npm', 'pack');
  return join(source, `open-autonomy-${version}.tgz`);
}

// Each Node builds one of the two, and runs both.
describe.each([
  ['npm pack', THIS_NODE, packed],
  ['a git URL', NODE_24, async () => `git+${pathToFileURL(source)}`],
])('installed from %s', (route, builder, specifier) => {
  const project = join(scratch, route);
  const program = join(project, 'node_modules/.bin/open-autonomy');

  beforeAll(async () => {
    write(project, { 'package.json': '{ "type": "module" }' });
    await run(builder, project, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', await specifier());
    rmSync(join(source, 'node_modules'), { recursive: true, force: true });
  }, INSTALL_MS);

  describe.each([
    [process.version, THIS_NODE],
    ['v24', NODE_24],
  ])('on Node %s', (nodeVersion, node) => {
    test('it compiles the bytes that the checkout does, and the Node that built it simulates them', async () => {
      expect(await run(node, project, 'node', '--version')).toContain(nodeVersion);
      expect(await run(node, project, join(dirname(program), 'oa'), '--version')).toBe(`${version}\n`);
      const [dir, reference] = [folderWith(), folderWith()];
      await run(node, dir, program, 'compile', 'self-driving', 'gh-actions', '.');
      await run(
        THIS_NODE,
        reference,
        'node',
        join(ROOT, 'bin/open-autonomy.js'),
        'compile',
        'self-driving',
        'gh-actions',
        '.',
      );
      expect(readContents(dir)['.open-autonomy/generated.json']).toBe(
        readContents(reference)['.open-autonomy/generated.json'],
      );

      if (node !== builder) return;
      write(dir, { '.open-autonomy/policy.yml': 'ci: { commands: [node --version] }\n' });
      await commitAll(dir);
      const report = JSON.parse(await run(node, dir, program, 'simulate', '.', '--json'));
      expect(report).toMatchObject({ passed: true });
    });

    test('it serves the proxy, with a ledger on disk', async () => {
      const cwd = folderWith();
      const token = 'a-made-up-admin-token-of-some-length';
      const settings = { PORT: '0', MODEL_PROXY_ADMIN_TOKEN: token, DATABASE_URL: `file:${cwd}/ledger.db` };
      const env = { PATH: envWith(node).PATH, ...settings };
      const proxy = spawn(program, ['proxy', 'serve'], { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
      onTestFinished(() => void proxy.kill('SIGKILL'));
      let url: string | undefined;
      for await (const line of createInterface(proxy.stdout)) {
        url = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
        if (url) break;
      }
      expect((await fetch(`${url}/healthz`)).status).toBe(200);
      const funded = await promisify(execFile)(program, ['proxy', 'fund', 'acme/app', '25', '--url', url], { env });
      expect(funded.stdout).toContain('$25.00');
      proxy.kill('SIGTERM');
      expect(await once(proxy, 'exit')).toEqual([0, null]);
      expect(existsSync(join(cwd, 'ledger.db'))).toBe(true);
    });
  });

  test('it is a typed library', async () => {
    write(project, {
      'use.ts': `
        import { CompileError, compile, validate } from 'open-autonomy';
        const { valid }: { valid: boolean } = await validate('hello');
        const { files } = await compile({ profile: 'hello', target: 'gh-actions', dir: 'out' });
        const error = await compile({ profile: 'absent', target: 'local' }).catch((thrown: unknown) => thrown);
        // @ts-expect-error
        const wrong = () => compile({ profile: 'hello', target: 'gitlab' });
        console.log(JSON.stringify([valid, files[0]?.action, error instanceof CompileError]));`,
    });
    const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
    await run(THIS_NODE, project, 'node', tsc, '--strict', '--module', 'nodenext', '--target', 'es2023', 'use.ts');
    expect(JSON.parse(await run(THIS_NODE, project, 'node', 'use.js'))).toEqual([true, 'create', true]);
    expect(existsSync(join(project, 'out/.github/workflows/greeter.yml'))).toBe(true);
    expect(existsSync(join(project, 'node_modules/open-autonomy/schemas/autonomy.ir.v1.json'))).toBe(true);
  });
});
