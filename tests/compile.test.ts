import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, IR, profileWith, readContents, write } from '../packages/core/test/folders.ts';
import { openAutonomy, ROOT } from './program.ts';

const PYTHON = {
  'README.md': '# ledger\r\n',
  'AGENTS.md': 'Use black.\n',
  '.gitignore': '__pycache__/\n',
  'pyproject.toml': '[project]\nname = "ledger"\n',
  'ledger/__init__.py': '',
  '.github/workflows/ci.yml': 'on: push\n',
};

const compile = (profile, dir, ...flags) => openAutonomy(['compile', profile, 'gh-actions', dir, ...flags]);

test('a Python repository keeps every file of its own, and a second compile changes nothing', () => {
  const dir = folderWith(PYTHON);
  const first = compile('self-driving', dir);
  expect(first).toMatchObject({ status: 0, stderr: '' });
  expect(first.stdout).toMatch(/Enforced by code:[\s\S]*Not enforced:[\s\S]*Next:/);
  const installed = readContents(dir);
  expect(installed).toMatchObject(PYTHON);
  const added = Object.keys(installed).filter((path) => !path.includes('/') && !(path in PYTHON));
  expect(added.sort()).toEqual(['.codex', '.github', '.open-autonomy', 'ledger']);

  expect(compile('self-driving', dir).stdout).toContain('is up to date');
  expect(compile('self-driving', dir, '--check').status).toBe(0);
  expect(readContents(dir)).toEqual(installed);
});

test('a README that is also a resource is kept and listed', () => {
  const files = { 'ir.yml': `${IR}resources: [README.md, .gitignore]\n`, 'README.md': 'ours', gitignore: '*.log\n' };
  const dir = folderWith({ 'README.md': 'theirs' });
  expect(compile(profileWith(files), dir, '--force').stdout).toMatch(/keep +README.md \(is yours\)/);
  expect(readContents(dir)).toMatchObject({ 'README.md': 'theirs', '.gitignore': '*.log\n' });
});

test('the bytes do not depend on the remote, the place, the locale or the clock', () => {
  const settings = [
    [undefined, {}],
    ['https://github.com/acme/app.git', { LC_ALL: 'tr_TR.UTF-8', TZ: 'Asia/Tokyo' }],
    ['git@git.example.com:other/thing.git', { LC_ALL: 'C', GITHUB_SERVER_URL: 'https://git.example.com' }],
  ] as const;
  const [first, ...others] = settings.map(([remote, env], index) => {
    const [dir, profile] = [folderWith({}, `repository${index}`), folderWith({}, 'mine')];
    cpSync(join(ROOT, 'profiles/self-driving'), profile, { recursive: true });
    if (remote)
      for (const args of [
        ['init', '-q'],
        ['remote', 'add', 'origin', remote],
      ])
        execFileSync('git', args, { cwd: dir });
    expect(openAutonomy(['compile', profile, 'github', '.'], dir, env).status).toBe(0);
    return readContents(dir);
  });
  expect(others).toEqual([first, first]);
});

test('an edited workflow fails --check, which names the file and a fix that works', () => {
  const dir = folderWith();
  const path = '.github/workflows/greeter.yml';
  compile('hello', dir);
  const installed = readContents(dir);
  write(dir, { [path]: installed[path].replace('actions/checkout@', 'other/checkout@') });

  const { status, stderr } = compile('hello', dir, '--check');
  expect(status).toBe(1);
  expect(stderr).toContain(`${path} (was edited since the last compile)`);
  expect(compile('hello', dir)).toMatchObject({ status: 1, stderr: expect.stringContaining('Nothing was written') });
  expect(openAutonomy(/`open-autonomy (.*)`/.exec(stderr)[1].split(' ')).status).toBe(0);
  expect(readContents(dir)).toEqual(installed);
});

test("the profile's policy seeds the repository's, which then shapes the workflows", () => {
  const profile = profileWith({ 'policy.yml': 'gh-actions: { runs_on: first }\n' });
  const dir = folderWith();
  compile(profile, dir);
  expect(readContents(dir)['.open-autonomy/policy.yml']).toBe('gh-actions: { runs_on: first }\n');
  write(dir, { '.open-autonomy/policy.yml': 'gh-actions: { runs_on: second }\n' });
  expect(compile(profile, dir, '--check').status).toBe(1);
  compile(profile, dir);
  expect(readContents(dir)['.github/workflows/developer.yml']).toContain('runs-on: second');
});

test('a dry run, a listing and a faulty profile write nothing', () => {
  const dir = folderWith();
  const { written, files } = JSON.parse(compile('hello', dir, '--dry-run', '--json').stdout);
  expect(written).toBe(false);
  expect(files).toContainEqual({ path: '.github/workflows/greeter.yml', ownership: 'generated', action: 'create' });
  expect(openAutonomy(['compile', 'hello', 'local'], dir).stdout).toContain('would change');
  const faulty = compile(profileWith({ 'ir.yml': IR.replace('gh-actions, ', '') }), dir, '--json');
  expect(faulty.status).toBe(1);
  expect(JSON.parse(faulty.stdout).diagnostics).toMatchObject([{ rule: 'target', line: 2 }]);
  expect(readContents(dir)).toEqual({});
});

test('compile warns of files that git would leave out', () => {
  const dir = folderWith({ '.gitignore': 'runtime/\n' });
  execFileSync('git', ['init', '-q', dir]);
  expect(compile('hello', dir).stderr).toMatch(/git ignores .*open-autonomy\/runtime\//);
});

test('validate gives one list as text, JSON and annotations', () => {
  const profile = profileWith({ 'ir.yml': IR.replace('review: reviewer', 'review: reveiwer') });
  const as = (format) => openAutonomy(['validate', '.', '--format', format], profile);
  expect(as('text')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^ir.yml:7:13: error: .*\[unknown-agent]/),
  });
  expect(JSON.parse(as('json').stdout)).toMatchObject({ valid: false, diagnostics: [{ line: 7, column: 13 }] });
  expect(as('github').stdout).toMatch(/^::error file=ir.yml,line=7,col=13,title=unknown-agent::/);
  expect(openAutonomy(['validate', 'self-driving']).status).toBe(0);
});

test.each([
  ['compile self-drivng gh-actions', 1, 'Did you mean `self-driving`?'],
  ['compile hello gh-actions package.json', 1, 'is a file'],
  ['compile hello gitlab', 2, 'gh-actions, github, local'],
  ['compile hello local --check', 2, "name the repository's folder"],
  ['compil', 2, 'Did you mean compile?'],
])('%s exits with %i and no stack', (command, code, message) => {
  const { status, stderr } = openAutonomy(command.split(' '));
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(status).toBe(code);
});
