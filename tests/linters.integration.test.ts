import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, IR, profileWith } from '../packages/core/test/folders.ts';
import { openAutonomy } from './program.ts';

const CATALOGUE = join(import.meta.dirname, '../profiles/catalogue');

const TRIGGERS = `
      - { cron: "*/20 1-3,20-22 * JAN-JUN MON" }
      - { event: issues, config: { types: [labeled], labels: [ready] }, params: { TEXT: subject.text } }
      - { event: push, config: { branches: [main], paths: ["docs/**"] } }
      - { event: repository_dispatch, config: { types: [nightly] } }
      - { event: pull_request_target }`;

const POLICY = `human: { surfaces: [slack] }
gh-actions:
  runs_on: { trusted: ubuntu-24.04, work: ubuntu-24.04-arm }
  acts_directly: [developer]
  secrets_environment: agents
  setup_steps:
    - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020
      with: { node-version: "24", package-manager-cache: false }
    - run: |
        npm ci
        npm run build
`;

test.each([
  ['hello', () => 'hello'],
  ...['self-driving', 'review-only', 'docs', 'catalogue'].map((name) => [name, () => name]),
  ...readdirSync(CATALOGUE)
    .filter((name) => name !== 'ir.yml')
    .map((name) => [name, () => join(CATALOGUE, name)]),
  ['a key as a secret', () => profileWith({ 'policy.yml': 'gh-actions: { model_access: key }' })],
  ["the job's identity", () => profileWith({ 'policy.yml': 'gh-actions: { model_access: identity }' })],
  [
    'every setting',
    () => profileWith({ 'ir.yml': IR.replace(' [{ dispatch: true }]', TRIGGERS), 'policy.yml': POLICY }),
  ],
])('actionlint and zizmor find nothing in %s', (_, profile) => {
  const cwd = folderWith();
  execFileSync('git', ['init', '-q'], { cwd });
  expect(openAutonomy(['compile', profile(), 'gh-actions', cwd]).status).toBe(0);
  const lint = (program, ...args) => spawnSync(program, args, { cwd, encoding: 'utf8' });
  // actionlint is older than this key.
  expect(lint('actionlint', '-ignore', 'unexpected key "cache-mode"')).toMatchObject({ status: 0, stdout: '' });
  const { stdout } = lint('zizmor', '--offline', '--no-config', '--strict-collection', '--format', 'json', '.');
  expect(JSON.parse(stdout).map(({ ident }) => ident)).toEqual([]);
});
