/** The repositories' own tools are the real ones, from `.ci/install-tools`. */
import { execSync, spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '@open-autonomy/install/package-files';
import { expect, test } from 'vitest';
import { cli, folderWith, git, listFilesIn } from './adoption.ts';

const env = { ...process.env, PATH: `${process.env.PATH}:${join(PACKAGE_ROOT, 'node_modules/.bin')}`, NO_COLOR: '1' };
const json = (value, indent: string | number = 2) => `${JSON.stringify(value, null, indent)}\n`;
const manifest = (more, indent?) => json({ name: 'demo', version: '1.0.0', ...more }, indent);
const NPM_LIST = `npm pack --dry-run --json | grep '"path"'`;
const SDIST_LIST =
  'out=$(mktemp -d) && python -m build --sdist --no-isolation -o $out > /dev/null && tar tzf $out/* | sort; rm -rf $out *.egg-info';
const python = (backend, more = '') =>
  `[build-system]\nrequires = []\nbuild-backend = "${backend}"\n\n[project]\nname = "demo"\nversion = "1.0"\n${more}`;

test.each([
  [
    'ESLint, Prettier and markdownlint, in a package with no list of files',
    'eslint --max-warnings 0 . && prettier --check . && markdownlint-cli2 "**/*.md"',
    NPM_LIST,
    {
      'package.json': manifest({ type: 'module', scripts: { test: 'prettier --check .' } }, 4),
      '.prettierrc': json({ tabWidth: 4, singleQuote: true, proseWrap: 'always' }, 4),
      'eslint.config.js': "export default [{ rules: { 'no-undef': 'error', 'id-length': 'error' } }];\n",
      'README.md': '# Demo\n',
    },
  ],
  [
    'ESLint with no warning allowed, whose parser would refuse our files',
    'eslint --max-warnings 0 . && prettier --check .',
    NPM_LIST,
    {
      'package.json': manifest({ type: 'module', files: ['src'] }),
      'eslint.config.js':
        'const settings = [\n  { languageOptions: { ecmaVersion: 2015 } },\n  { rules: { "no-undef": "error", "no-unused-vars": "error" } },\n];\n\nexport default settings;\n',
    },
  ],
  [
    'Prettier, actionlint and yamllint, in a package with an .npmignore',
    'prettier --check . && actionlint && yamllint --strict -d "{extends: default, rules: {document-start: disable}}" .',
    NPM_LIST,
    {
      'package.json': manifest({}),
      '.npmignore': 'secret\r\n.github',
      '.github/workflows/ci.yml':
        '"on": push\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n      - run: prettier --check .\n',
    },
  ],
  ['Biome with no files', 'biome ci .', '', { 'biome.json': json({ linter: { enabled: true } }, '\t') }],
  [
    'Biome with a list of files',
    'biome ci .',
    '',
    {
      'biome.json':
        '{\n    "files": {\n        "includes": ["**", "!**/some-generated-folder", "!**/another-one"]\n    },\n    "formatter": { "indentStyle": "space", "indentWidth": 4 }\n}\n',
    },
  ],
  [
    'Biome with no settings',
    'biome ci .',
    '',
    { 'package.json': manifest({ private: true }, '\t'), 'a.js': 'export const a = 1;\n' },
  ],
  ['Hatch', 'true', SDIST_LIST, { 'pyproject.toml': python('hatchling.build'), 'demo.py': '' }],
  [
    'setuptools-scm',
    'true',
    SDIST_LIST,
    { 'pyproject.toml': python('setuptools.build_meta', '\n[tool.setuptools_scm]\n'), 'demo.py': '' },
  ],
  [
    'Cargo',
    'true',
    'cargo package --list --allow-dirty --offline; rm -rf target',
    {
      'Cargo.toml': '[package]\nname = "demo"\nversion = "1.0.0"\nexclude = ["notes/*"]\n\n[dependencies]\n',
      'src/lib.rs': '',
    },
  ],
])(
  '%s: the checks and the package stay as they were, and uninstall gives the tree back',
  async (_, check, list, files) => {
    const cwd = folderWith(files);
    const passes = () => {
      const { status, stdout, stderr } = spawnSync('bash', ['-c', check], { cwd, env, encoding: 'utf8' });
      expect(status, stdout + stderr).toBe(0);
    };
    const packed = () => execSync(list || 'true', { cwd, env, encoding: 'utf8', shell: 'bash', stdio: 'pipe' });
    const commit = () => git(cwd, 'add', '--all') + git(cwd, 'commit', '-qm', 'Commit');
    git(cwd, 'init', '-q');
    commit();
    passes();
    const before = { packed: packed(), files: listFilesIn(cwd) };
    expect(before.packed === '').toBe(list === '');

    const { code, stdout } = await cli(cwd, ['init', '--test', check, '--json'], { PATH: env.PATH });
    expect(code).toBe(0);
    commit();
    passes();
    expect(packed()).toBe(before.packed);
    const written = JSON.parse(stdout).files.map(({ path }) => path);
    expect(written.filter((path) => statSync(join(cwd, path)).size > 500_000)).toEqual([]);
    expect((await cli(cwd, ['upgrade'], { PATH: env.PATH })).stdout).toContain('up to date');

    expect((await cli(cwd, ['uninstall', '--yes'])).code).toBe(0);
    expect(listFilesIn(cwd)).toEqual(before.files);
  },
);

test('a pass of Prettier is no edit', async () => {
  const cwd = folderWith();
  await cli(cwd, ['compile', 'self-driving', 'gh-actions', '.']);
  const before = listFilesIn(cwd);
  execSync(`prettier --write --single-quote --tab-width 4 --prose-wrap always .`, { cwd, env });
  expect(Object.entries(listFilesIn(cwd)).filter(([path, text]) => text !== before[path]).length).toBeGreaterThan(10);
  expect(await cli(cwd, ['compile', 'self-driving', 'gh-actions', '.', '--check'])).toMatchObject({ code: 0 });
  await cli(cwd, ['uninstall', '--yes']);
  expect(listFilesIn(cwd)).toEqual({});
});
