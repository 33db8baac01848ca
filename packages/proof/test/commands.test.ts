import { expect, test } from 'vitest';
import { findRole, splitCommand } from '../src/suite/commands.ts';
import { narrowCommand } from '../src/suite/narrow.ts';

test.each([
  [
    'test',
    [
      'npm test',
      'pytest -q',
      'python -m pytest tests/test_lint.py',
      'go test ./...',
      'make lint test',
      'sh test.sh',
      'mvn -B verify',
    ],
  ],
  [
    'lint',
    [
      'npm run lint',
      'eslint tests',
      'ruff check .',
      'tsc --noEmit',
      'cargo clippy --tests',
      'go vet ./...',
      'sh lint.sh',
    ],
  ],
  ['build', ['npm run build', 'cargo build', 'tsc -p .', 'node --check a.js']],
])('these %s', (role, commands) => {
  expect(commands.filter((command) => findRole(command) !== role)).toEqual([]);
});

test("a chain is taken apart with npm's scripts, unless its parts share a shell", () => {
  const scripts = {
    pretest: 'tsc',
    test: 'npm run lint && npm run unit',
    lint: 'sh own.sh',
    unit: 'tape "a/*.js"',
    loop: 'npm run loop',
  };
  expect(splitCommand('npm test', scripts)).toEqual(['tsc', 'npm run lint', 'tape "a/*.js"']);
  expect(splitCommand('npm run loop', scripts)).toEqual(['npm run loop']);
  for (const command of ['cd a && npm test', "echo 'a && b'", 'a && b || c'])
    expect(splitCommand(command, scripts)).toEqual([command]);
});

test.each([
  ['pytest -q --cov=a tests', 'tests/test_a.py', "pytest -q './tests/test_a.py'"],
  [
    'python3 -m unittest discover -s tests -t .',
    'tests/test_a.py',
    "python3 -m unittest discover -s tests -t . -p 'test_a.py'",
  ],
  ["npx tape -r ./setup.js 'test/**/*.js'", "test/it's $(x).js", "npx tape -r ./setup.js './test/it'\\''s $(x).js'"],
  ['go test -race ./...', 'a/b_test.go', "go test -race './a'"],
  ['cargo test --locked', 'tests/a.rs', "cargo test --test 'a' --locked"],
  ['./gradlew test', 'src/test/ATest.java', "./gradlew test --tests '*ATest'"],
  ['make test', 'tests/test_a.py', undefined],
])('%s for %s alone', (command, file, narrowed) => {
  expect(narrowCommand(command, [file])).toBe(narrowed);
});
