import { DEFAULT_POLICY } from '@open-autonomy/core';
import { describe, expect, test } from 'vitest';
import {
  checkWorkflowFaults,
  failureHandlers,
  runsOnPersonsPush,
  runsOnProposals,
  workflowEvents,
  workflowExposure,
} from '../src/index.ts';

const READ = 'permissions: { contents: read }';
const workflow = (top, job = '') =>
  `on: pull_request\n${top}\njobs:\n  test:\n    runs-on: ubuntu-latest\n    ${job}\n`;
const using = (expression) => workflow(READ, `steps: [{ run: ${JSON.stringify(`echo $\{{ ${expression} }}`)} }]`);

describe('a workflow is safe', () => {
  test.each([
    ['with read scopes', workflow(READ)],
    ['with no scopes', workflow('permissions: {}')],
    ['with read-all', workflow('permissions: read-all')],
    ["when the job narrows the workflow's scopes", workflow('permissions: write-all', READ)],
    ["with the job's own token", using('secrets.github_token')],
    ['with an output that is named secrets', using('steps.scan.outputs.secrets')],
    ['with the word outside an expression', workflow(READ, 'steps: [{ run: cat secrets.txt }]')],
    ['with a secret in a comment', workflow(`${READ} # $\{{ secrets.KEY }}`)],
    ['as Windows saves it', `\ufeff${workflow(READ).replaceAll('\n', '\r\n')}`],
  ])('%s', (_name, yaml) => {
    expect(workflowExposure(yaml)).toEqual([]);
  });
});

describe('a workflow is exposed', () => {
  test.each([
    ['by default permissions', workflow(''), 'sets no `permissions`'],
    ['by write-all', workflow('permissions: write-all'), 'write-all'],
    ["by a job's own write scope", workflow(READ, 'permissions: { statuses: write }'), '`statuses: write`'],
    ['by OIDC', workflow('permissions: { id-token: write }'), 'OIDC'],
    ['by a secret', using('secrets.NPM_TOKEN'), 'the secret NPM_TOKEN'],
    ['in capitals', using('SECRETS.NPM_TOKEN'), 'the secret NPM_TOKEN'],
    ['by an index', using("secrets['NPM_TOKEN']"), 'the secret NPM_TOKEN'],
    ['by a computed index', using('secrets[matrix.name]'), 'any of the secrets'],
    ['by all secrets', using('toJSON(secrets)'), 'any of the secrets'],
    ['after braces in a literal', using("format('{0}}}', secrets.KEY)"), 'the secret KEY'],
    ["by the workflow's env", workflow(`${READ}\nenv: { A: "$\{{ secrets.KEY }}" }`), 'the secret KEY'],
    ['by inherited secrets', workflow(READ, 'secrets: inherit'), 'secrets: inherit'],
    ['through an anchor', workflow(`${READ}\nx: &wide { contents: write }`, 'permissions: *wide'), '`contents: write`'],
    ['in a job that has a condition', workflow('permissions: write-all', 'if: false'), 'write-all'],
    ['when it is not YAML', 'jobs: [', 'cannot be read'],
    ['when it is empty', '', 'no `jobs`'],
    ['when an anchor contains itself', 'jobs: &a { test: *a }', 'cannot be read'],
    ['when it is huge', '#'.repeat(1_000_001), 'larger than'],
  ])('%s', (_name, yaml, fault) => {
    expect(workflowExposure(yaml)).toEqual([expect.stringContaining(fault)]);
  });
});

test.each([
  ['push', ['push'], false],
  ['[push, pull_request]', ['push', 'pull_request'], true],
  ['{ pull_request_review: { types: [submitted] } }', ['pull_request_review'], true],
  ['{ workflow_dispatch: , schedule: [{ cron: "1 1 * * *" }] }', ['workflow_dispatch', 'schedule'], false],
])('reads the events of `on: %s`', (on, events, onProposals) => {
  const yaml = `on: ${on}\njobs: { test: {} }`;
  expect([workflowEvents(yaml), runsOnProposals(yaml)]).toEqual([events, onProposals]);
});

const ON_HOSTED = 'runs-on: ubuntu-latest';

test.each([
  [`{ ${ON_HOSTED}, if: "github.event_name == 'pull_request'" }`, 'is skipped'],
  [`{ ${ON_HOSTED}, steps: [{ if: "github.event_name == 'push'", run: npm test }] }`, 'skips `npm test`'],
  [`{ ${ON_HOSTED}, if: "github.event_name == 'push' || github.event_name == 'pull_request'" }`, 'is skipped'],
  ['{ runs-on: [self-hosted, linux] }', '`self-hosted`'],
  ['{ runs-on: { group: big } }', '`big`'],
  [
    '{ runs-on: "$' + '{{ matrix.os }}", strategy: { matrix: { os: [macos-14], include: [{ os: ours }] } } }',
    'runs on `ours`,',
  ],
  ['{ uses: acme/ci/.github/workflows/test.yml@v1 }', 'calls another workflow'],
  ['{ runs-on: "$' + '{{ matrix.os }}", strategy: { matrix: { os: [macos-14, ubuntu-24.04-arm] } } }', undefined],
  [`{ ${ON_HOSTED}, if: "github.event_name == 'push' || github.event_name == 'workflow_dispatch'" }`, undefined],
])('as a check, the job %s has the fault %s', (job, fault) => {
  const faults = checkWorkflowFaults(`on: workflow_dispatch\n${READ}\njobs: { test: ${job} }`, DEFAULT_POLICY);
  expect(faults).toEqual(fault ? [expect.stringContaining(fault)] : []);
});

test.each([
  ['pull_request', '', true],
  ['push', '', true],
  ['{ push: { branches: ["**", "!main"] } }', '', true],
  ['{ push: { branches: [main] } }', '', false],
  ['{ push: { tags: [v*] } }', '', false],
  ['pull_request_target', '', false],
  ['pull_request_target', 'gh pr checkout 1', true],
])("a person's push starts `on: %s` (%s) on an agent's code: %s", (on, run, starts) => {
  expect(runsOnPersonsPush(`on: ${on}\njobs: { a: { steps: [{ run: "${run}" }] } }`, 'agent/issue-1')).toBe(starts);
});

test('only a job that waits for a failure may be skipped by a run that passes', () => {
  const jobs = `{ a: { if: failure(), name: Notify }, b: { if: '!cancelled()' }, c: { if: failure() || success() }, d: {} }`;
  expect(failureHandlers(`on: push\njobs: ${jobs}`)).toEqual(['Notify']);
});
