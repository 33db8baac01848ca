import { describe, expect, it } from 'vitest';
import { codeOwners, filesReachedFrom, filesRunBy, showDiff } from '../src/index.ts';
import { file, PROVEN, thread } from './thread.ts';

/** What the maintainer is told, or `merge`. */
function verdict(paths, { evidence = {}, omitted = undefined, ...options } = {}) {
  const issue = thread(options);
  issue.develop(
    paths.map((path) => file(path)),
    omitted,
  );
  issue.check();
  issue.judge();
  Object.assign(issue.evidence, evidence);
  return issue.settle().do === 'merge' ? 'merge' : issue.stop().reason;
}

const steering = (more) => ({ evidence: { steering: { links: {}, reached: [], owned: [], ...more } } });
const diff = (path, lines, more = {}) => ({
  path,
  lines,
  patch: `${path}\n${'+a line of thirty characters\n'.repeat(lines)}`,
  ...more,
});

describe('a change waits for a maintainer', () => {
  it.each(
    `conftest.py tests/conftest.py vitest.config.ts .husky/pre-commit .devcontainer/devcontainer.json .gitlab-ci.yml
    Dockerfile requirements/prod.txt build.rs .gitattributes .clinerules .npmrc web/package.json makefile .vscode/tasks.json
    .cursor/rules/a.mdc Jenkinsfile lib/BUILD Dockerfile-dev .git-hooks/pre-commit .pre-commit-config.yaml`.split(
      /\s+/,
    ),
  )('if it edits %s', (path) => {
    expect(verdict([path])).toContain(`protected \`${path}\``);
  });

  it.each([
    ['src/AuthService.java', 'auth'],
    ['authMiddleware.ts', 'auth'],
    ['db/migrations/2.sql', 'data migration'],
    ['deploy/prod.sh', 'deployment'],
  ])('if the words of %s concern %s', (path, topic) => {
    expect(verdict([path])).toContain(`concerns \`${topic}\``);
  });

  it('if the checks run the file, or a protected name links to it', () => {
    expect(verdict(['test.mjs'], steering({ reached: ['test.mjs'] }))).toContain('protected');
    expect(verdict(['docs/rules.md'], steering({ links: { 'AGENTS.md': 'docs/rules.md' } }))).toContain('protected');
    expect(verdict(['tools/a.md'], steering({ links: { '.claude': 'tools' } }))).toContain('protected');
  });

  it("under the profile's protections and the repository's own, less those that it exempts", () => {
    const policy = { risk: { human_required_paths: ['db'], exempt_paths: ['Dockerfile', 'AGENTS.md'] } };
    const merges = ['package.json', 'db/a.sql', 'AGENTS.md', 'Dockerfile'].map(
      (path) => verdict([path], { policy }) === 'merge',
    );
    expect(merges).toEqual([false, false, false, true]);
  });

  it('past 800 lines or 30 files', () => {
    const files = (count) => Array.from({ length: count }, (_, at) => `src/${at}.js`);
    const lines = (count) => ({ evidence: { diff: [diff('a.js', count)] } });
    expect([verdict(files(30)), verdict(['a.js'], lines(800))]).toEqual(['merge', 'merge']);
    expect([verdict(files(31)), verdict(['a.js'], lines(801))]).toEqual([
      expect.stringContaining('31 files'),
      expect.stringContaining('801 lines'),
    ]);
  });

  it('who is told what the reviewer did not see', () => {
    const files = [diff('package-lock.json', 6000), diff('src/a.js', 1), diff('tool', 0, { unreadable: 'binary' })];
    const told = verdict(['src/a.js'], { evidence: { diff: files } });
    expect(told).toContain('did not see all of `tool` (binary), `package-lock.json` (too large).');
    expect(told).not.toContain('passed its checks and review');
    expect(showDiff(files, 150_000).text).toMatch(/^src\/a\.js\n/);
  });

  it('if a part of it is missing', () => {
    expect(verdict(['README.md'], { omitted: ['lib/a.c'] })).toContain('also changed `lib/a.c`');
  });

  it('and for the code owner, whom another maintainer cannot stand in for', () => {
    const issue = thread();
    issue.propose([file('src/pay.js')]);
    issue.evidence.steering.owned = [{ path: 'src/pay.js', owners: ['@Colleague'], logins: ['Colleague'] }];
    issue.settle();
    expect(issue.sent('comment')).toContainEqual(expect.objectContaining({ item: 2, mention: ['Colleague'] }));
    issue.command('owner', '/agent approve 1111111');
    expect(issue.settle().do).toBe('wait');
    issue.review('colleague', 'approved');
    expect(issue.settle().do).toBe('merge');
  });
});

it.each(['README.md', 'src/author.js', 'test/a.test.js', 'src/config.js', 'src/configure/a.ts', 'build/a.md'])(
  '%s merges unattended',
  (path) => {
    expect(verdict([path])).toBe('merge');
  },
);

it('a topic is judged by the change', () => {
  const lines = (text) => ({ evidence: { diff: [{ path: 'src/a.js', lines: 1, patch: `src/a.js\n@@\n${text}\n` }] } });
  expect(verdict(['src/a.js'], { item: { body: 'I saw it in our auth client.' } })).toBe('merge');
  expect(verdict(['src/a.js'], lines(' const authToken = 1;\n+const size = 2;'))).toBe('merge');
  expect(verdict(['src/a.js'], lines('-if (!authToken) return;'))).toContain('concerns `auth`');
  expect(verdict(['src/a.js'], { item: { title: 'Round the billing total' } })).toContain('concerns `billing`');
  expect(verdict(['README.md'], { item: { labels: ['billing'] } })).toContain('concerns `billing`');
});

it('a title with a topic asks nobody about a change to comments', () => {
  const issue = thread({ item: { title: 'A typo in the docstring of our auth client' } });
  issue.develop([file('src/client.py')]);
  issue.check(undefined, { proof: { ...PROVEN, newTests: 'pass', touchesCode: false } });
  issue.judge();
  expect(issue.settle().do).toBe('merge');
});

it('CODEOWNERS singles out a path by its last matching line, and never by the catch-all', () => {
  const ownersOf = codeOwners(
    '\ufeff* @all\r\n/src/pay/ @ann @acme/pay # money\r\n*.sql @bob\r\n/src/pay/free.js\r\ndocs/* @cy',
  );
  const paths = ['README.md', 'src/pay/a/b.js', 'src/pay/a.sql', 'src/pay/free.js', 'docs/a.md', 'docs/a/b.md'];
  expect(paths.map(ownersOf)).toEqual([[], ['@ann', '@acme/pay'], ['@bob'], [], ['@cy'], []]);
});

it('a CODEOWNERS that cannot be read as text gives every path an owner', () => {
  const wide = Buffer.from('/src/ @ann\n', 'utf16le').toString('latin1');
  expect(codeOwners(wide, '.github/CODEOWNERS')('README.md')).toEqual([expect.stringContaining('.github/CODEOWNERS')]);
});

describe('the files that steer the checks', () => {
  it.each([
    ['node test.mjs', 'test.mjs'],
    ['CI=1 sh -e ./test.sh', 'test.sh'],
    ['cd web && ./run-tests', 'web/run-tests'],
    ['uv run python -m tools.check', 'tools/check.py'],
    ['pytest -c ci/fast.cfg', 'ci/fast.cfg'],
    ['node --env-file=ci.vars check.mjs', 'check.mjs'],
    ['uv run --python 3.12 python tools/check.py', 'tools/check.py'],
    ['npm exec tsx check.ts', 'check.ts'],
    ['go run tools/check.go', 'tools/check.go'],
    ['docker compose run app ./tools/test.sh', 'tools/test.sh'],
  ])('of `%s` include %s', (command, path) => {
    expect(filesRunBy(command)).toContain(path);
  });

  it.each([
    [
      'package.json',
      '{"scripts": {"test": "npm run unit", "unit": "node tools/unit.js", "start": "node app.js"}}',
      'tools/unit.js',
      'app.js',
    ],
    ['Makefile', 'test:\n\t@bash tools/t.sh src/a.c\n', 'tools/t.sh', 'src/a.c'],
    [
      '.github/workflows/ci.yml',
      'on: { push: { paths: [src/a.js] } }\njobs: { a: { steps: [{ run: bin/check }] } }',
      'bin/check',
      'src/a.js',
    ],
    ['.gitlab-ci.yml', 'include: [{ local: /ci/test.yml }]\nx: { changes: [a.yml] }', 'ci/test.yml', 'a.yml'],
    ['Dockerfile', 'COPY src/a.js .\nRUN sh tools/install.sh', 'tools/install.sh', 'src/a.js'],
    ['.devcontainer/devcontainer.json', '{"postCreateCommand": "tools/up.sh",\n"name": "a.js"}', 'tools/up.sh', 'a.js'],
    ['tox.ini', 'commands = python tools/t.py src/a.py', 'tools/t.py', 'src/a.py'],
    ['requirements.txt', '-r deps/base.txt\n# a.txt', 'deps/base.txt', 'a.txt'],
    ['jest.config.js', "module.exports = { ...require('./base'), roots: ['a.js'] }", 'base.js', 'a.js'],
    [
      'package.json',
      '{"jest": {"setupFilesAfterEnv": ["./up.js"]}, "exports": {"require": "./a.js"}}',
      'up.js',
      'a.js',
    ],
    ['CLAUDE.md', 'Follow @docs/rules.md, and see docs/more.md.', 'docs/rules.md', 'docs/more.md'],
  ])('lead on from %s', (path, text, reached, mentioned) => {
    const paths = filesReachedFrom(path, text, ['npm test']);
    expect([paths.includes(reached), paths.includes(mentioned)]).toEqual([true, false]);
  });
});

it('a workflow that was skipped has not passed, and the developer is not blamed', () => {
  const issue = thread({ policy: { ci: { workflows: ['test.yml'] } } });
  issue.develop();
  issue.evidence.workflows = [{ name: 'test.yml', state: 'skipped', detail: 'It skipped `test`.' }];
  issue.check();
  expect([issue.stop().reason, issue.facts.index.launches]).toEqual([
    expect.stringContaining('It skipped `test`.'),
    [],
  ]);
});
