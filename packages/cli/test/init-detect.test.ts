import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { editPolicy } from '@open-autonomy/install/compile/policy-edits';
import { detectToolchains } from '@open-autonomy/install/init/detect';
import { openProject } from '@open-autonomy/install/init/project';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { parse } from 'yaml';

function detect(files, save = (text) => text) {
  const root = mkdtempSync(join(tmpdir(), 'detect-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), save(text));
  }
  return detectToolchains(openProject(root));
}

const pkg = (more = {}) => JSON.stringify({ scripts: { test: 'vitest' }, ...more }, null, 2);
const deps = { devDependencies: { vitest: '4' } };
const UNITTEST = 'import unittest\nclass T(unittest.TestCase):\n    def test_a(self): pass\n';
const VENV = expect.stringContaining('-m venv');
const PYTEST = '.venv/bin/python -B -m pytest';

describe('the commands that init finds', () => {
  it.each([
    ['npm with a lockfile', { 'package.json': pkg(deps), 'package-lock.json': '' }, ['npm ci', 'npm test']],
    ['npm without one', { 'package.json': pkg(deps) }, ['npm install --no-package-lock', 'npm test']],
    [
      'npm with nothing to install',
      { 'package.json': pkg({ scripts: { test: 'a', lint: 'b' } }) },
      ['npm run lint', 'npm test'],
    ],
    [
      'the placeholder of npm init',
      { 'package.json': pkg({ scripts: { test: 'echo "Error: no test specified" && exit 1' } }) },
      [],
    ],
    [
      'a declared pnpm',
      { 'package.json': pkg({ packageManager: 'pnpm@9.1.0+sha512.ab' }), 'pnpm-lock.yaml': '', 'yarn.lock': '' },
      ['npx --yes pnpm@9.1.0 install --frozen-lockfile', 'npx --yes pnpm@9.1.0 run test'],
    ],
    ['a packageManager that holds shell', { 'package.json': pkg({ packageManager: 'pnpm@1; rm x' }) }, ['npm test']],
    [
      'classic yarn',
      { 'package.json': pkg(), 'yarn.lock': '' },
      ['npx --yes yarn@1 install --frozen-lockfile', 'npx --yes yarn@1 run test'],
    ],
    ['unittest alone', { 'app.py': '', 'tests/test_app.py': UNITTEST }, ['python3 -B -m unittest discover -s tests']],
    [
      'test functions, which unittest would skip',
      { 'test_app.py': `${UNITTEST}def test_b(): pass\n` },
      [VENV, '.venv/bin/pip install pytest', PYTEST],
    ],
    [
      'requirements',
      { 'requirements.txt': 'flask\n', 'requirements-dev.txt': 'pytest\n' },
      [VENV, '.venv/bin/pip install -r requirements-dev.txt -r requirements.txt pytest', PYTEST],
    ],
    [
      'a package with a test extra',
      { 'pyproject.toml': '[build-system]\n[project.optional-dependencies]\ntest = ["pytest"]\n' },
      [VENV, ".venv/bin/pip install -e '.[test]' pytest", PYTEST],
    ],
    [
      'an application that lists dependencies',
      { 'pyproject.toml': '[project]\ndependencies = ["a>=1"]\n', 'tests/unit/test_a.py': '' },
      [VENV, ".venv/bin/pip install 'a>=1' pytest", PYTEST],
    ],
    [
      'uv',
      { 'pyproject.toml': '[dependency-groups]\ndev = ["pytest"]\n', 'uv.lock': '' },
      ['uv sync --locked', 'uv run python -B -m pytest'],
    ],
    [
      'poetry',
      { 'pyproject.toml': '[tool.poetry]\n[tool.pytest.ini_options]\n' },
      ['poetry install', 'poetry run python -B -m pytest'],
    ],
    ['Python without tests', { 'requirements.txt': 'mkdocs\n', 'tests/a.js': '' }, []],
    ['Go, before its makefile', { 'go.mod': '', Makefile: 'test:\n' }, ['go vet ./...', 'go test ./...']],
    [
      'Rust and Node together',
      { 'Cargo.toml': '', 'Cargo.lock': '', 'package.json': pkg() },
      ['npm test', 'cargo test --workspace --locked'],
    ],
    ['Make', { Makefile: 'all: a\n\tcc a.c\ncheck test: all\n\t./a\n' }, ['make test']],
    ['a make variable named test', { Makefile: 'test := 1\ntest ::= 2\n.PHONY: test\ncheck:\n' }, ['make check']],
    ['a script', { 'test.sh': '' }, ['bash test.sh']],
    ['nothing', { 'README.md': '' }, []],
  ])('%s', (_, files, commands) => {
    const found = detect(files);
    expect(found.flatMap((toolchain) => [...toolchain.setup, ...toolchain.commands])).toEqual(commands);
    expect(detect(files, (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(found);
  });

  it('sets up a pinned version', () => {
    const [node] = detect({ 'package.json': pkg(), '.nvmrc': '22' });
    expect(node.setupSteps).toMatchObject([{ with: { 'node-version-file': '.nvmrc' } }]);
  });

  it('names a manifest that it cannot read', () => {
    expect(() => detect({ 'package.json': '{,}' })).toThrow(/package\.json is not valid JSON.*--test/s);
    expect(() => detect({ 'pyproject.toml': '[pytest' })).toThrow(/pyproject\.toml cannot be read.*--test/s);
  });
});

describe('the policy that init writes', () => {
  const seed = readFileSync(new URL('../../../profiles/self-driving/policy.yml', import.meta.url), 'utf8');
  const comments = (text) => text.match(/^ *#.*|#.*/gm) ?? [];

  it.each([seed, '', '# Mine\n', 'ci:\n', 'ci: { commands: [old] } # mine\n'])('keeps comments: %#', (policy) => {
    const text = editPolicy(policy, {
      'autonomy.level': 'auto-merge',
      'ci.commands': ['a'],
      'gh-actions.setup_steps': [{ run: 'b' }],
    });
    expect(parse(text)).toMatchObject({
      autonomy: { level: 'auto-merge' },
      ci: { commands: ['a'] },
      'gh-actions': { setup_steps: [{ run: 'b' }] },
    });
    expect(comments(text)).toEqual(comments(policy));
  });

  it('keeps any command as text', () => {
    fc.assert(
      fc.property(fc.array(fc.string(), { minLength: 1 }), (commands) => {
        expect(parse(editPolicy(seed, { 'ci.commands': commands })).ci.commands).toEqual(commands);
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});

const CMAKE = { 'CMakeLists.txt': 'enable_testing()\n', Makefile: 'test:\n\t./demo\n' };

describe('what init takes from more manifests', () => {
  it.each([
    [
      'CMake',
      CMAKE,
      [expect.any(String)],
      ['cmake -S . -B build', 'cmake --build build', expect.stringContaining('ctest')],
    ],
    ['Ruby', { Gemfile: '', 'spec/a_spec.rb': '' }, [expect.stringContaining('bundle install')], ['bundle exec rspec']],
    [
      'PHP',
      { 'composer.json': '{}', 'phpunit.xml.dist': '' },
      ['composer install --no-interaction'],
      ['vendor/bin/phpunit'],
    ],
    [
      'projects in folders',
      { 'apps/web/package.json': pkg(), 'api/Cargo.toml': '', 'examples/a/package.json': pkg() },
      [],
      ['cd api && cargo test --workspace', 'cd apps/web && npm test'],
    ],
  ])('%s', (_, files, setup, commands) => {
    const found = detect(files, (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`);
    expect({ setup: found.flatMap((one) => one.setup), commands: found.flatMap((one) => one.commands) }).toEqual({
      setup,
      commands,
    });
  });
});
