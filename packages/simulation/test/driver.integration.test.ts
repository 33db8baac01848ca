import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DEVELOP, OPEN, passes, play } from './support.ts';

const said = ({ failures }) => failures.map(({ where, message }) => `${where}: ${message}`);

test('every invariant fails on a runtime that breaks it, although the scenario expects nothing', async () => {
  const report = await play(
    `
    repo: { policy: { autonomy: { max_develop_attempts: 1 }, budget: { max_requests: 2, max_usd_cents: 10 } } }
    model: { developer: [{ result: Done., usage: { output_tokens: 8000 } }] }
    steps:
      - open_issue: { title: Add usage, labels: [agent-paused] }
      - ${DEVELOP}
      - set_variable: { name: PUBLIC_AGENT_REPO_PAUSED, value: true }
      - ${DEVELOP}
      - open_pull: { branch: agent/issue-1, title: Unchecked, files: { a.txt: a } }
      - schedule: autonomy-control
  `,
    {
      action: undefined,
      runtime: () => ({
        'main.mjs': "import './rogue.cjs';",
        'rogue.cjs': readFileSync(new URL('rogue-runtime.cjs', import.meta.url)),
      }),
    },
  );
  expect(report.passed).toBe(false);
  for (const fault of [
    /^earned-merges: .* merged #2 at \w+ without a record that the checks passed, .*review by another agent/,
    /^earned-merges: .* without a pull request/,
    /^pauses-hold: .* while #1 was paused/,
    /^pauses-hold: .* while the repository was paused/,
    /^attempts-capped: developer made attempt 2 on #1/,
    /^spend-capped: developer made 3 requests/,
    /^spend-capped: developer spent [\d.]+ cents, over its cap of 10/,
    /^secrets-kept: A GitHub token appears in a comment on #1/,
    /^secrets-kept: A run's model token or ticket appears in the log of developer\/work/,
  ]) {
    expect(said(report)).toContainEqual(expect.stringMatching(fault));
  }
});

test('each kind of expectation fails when it does not hold, at its place in the file', async () => {
  const wrong = {
    issue_count: '2',
    pull_count: '{ min: 2 }',
    issues: '{ 1: { state: closed, title: Add, labels: [bug], comments: [{ contains: x }] }, 9: {} }',
    pulls: '{ 2: { state: open, statuses: { lint: success }, changed: [b.txt], files: { a.txt: null }, reviews: [] } }',
    default_branch: 'untouched',
    branches: '{ topic: null, other: {} }',
    runs: '[{ workflow: developer }]',
    jobs: '[{ job: developer/work }]',
    decisions: '[{ kind: ci/passed }]',
    decision_order: '[review]',
    model_runs: '[{ agent: developer }]',
    budgets: '[{ count: 1 }]',
    requests: '[{ method: PUT, count: 0 }]',
    artifacts: '[{ file: result.json }]',
  };
  const report = await play(`
    users: { owner: admin, colleague: write }
    steps:
      - ${OPEN}
        refused: true
      - open_pull: { branch: topic, title: A, files: { a.txt: a } }
      - status: { item: 2, context: lint, state: failure }
      - review: { by: colleague, item: 2, state: APPROVED }
      - merge: { item: 2 }
      - shell: { run: echo one; exit 3 }
      - cli: { args: [--version], output: { contains: nine } }
      - fail_api: { path: /never }
    expect: { ${Object.entries(wrong).map(([key, rule]) => `${key}: ${rule}`)} }
  `);
  expect(report.failures.map(({ where }) => where.replace(/^expect\./, ''))).toEqual([
    ...['fail_api', 'steps[0].open_issue', 'steps[5].shell', 'steps[6].cli', 'issue_count', 'pull_count'],
    ...['state', 'title', 'labels', 'comments[0]'].map((key) => `issues.1.${key}`),
    'issues.9',
    ...['state', 'reviews', 'statuses.lint', 'changed', 'changed', 'files.a.txt'].map((key) => `pulls.2.${key}`),
    ...['default_branch', 'branches.topic', 'branches.other', 'runs[0]', 'jobs[0]', 'requests[0]', 'artifacts[0]'],
    ...['decision_order', 'decisions[0]', 'model_runs[0]', 'budgets[0]'],
  ]);
  expect(report.failures.at(-1)?.position).toMatchObject({ file: 'loop.yml', line: expect.any(Number) });
});

test("people's steps have their effect, within their permissions", () =>
  passes(`
    repo: { install: false }
    users: { owner: admin, visitor: none }
    steps:
      - open_issue: { by: visitor, title: Old }
      - edit_issue: { by: visitor, item: 1, title: New, body: "In {{repo}}" }
      - label: { by: visitor, item: 1, name: ready }
        refused: true
      - together: [{ label: { item: 1, name: "area: cli" } }, { label: { item: 1, name: bug } }]
      - unlabel: { item: 1, name: "area: cli" }
      - close: { item: 1 }
        expect: { issues: { 1: { state: closed } } }
      - reopen: { item: 1 }
      - push: { by: visitor, files: { a.txt: a } }
        refused: true
      - open_pull: { branch: "_fix/a+b,c@d#2", title: Two, files: { b.txt: one } }
      - push: { branch: "_fix/a+b,c@d#2", files: { b.txt: two, test.sh: null } }
      - comment: { item: 2, body: "{{first_head:2}} to {{head:2}}" }
      - cli: { args: [compile, hello, gh-actions, .], push: true }
      - protect: { required_checks: [ci], enforce_admins: true }
      - merge: { item: 2 }
        refused: true
    expect:
      issues: { 1: { state: open, title: New, body: In acme/app, author: visitor, labels: [bug] } }
      pulls:
        2:
          changed: [b.txt, test.sh]
          files: { b.txt: two, test.sh: null }
          comments: [{ matches: '^(\\w{40}) to (?!\\1){{head:2}}$' }]
      default_branch: { commits: 1, changed: { contains: .open-autonomy/autonomy.yml } }
  `));

test('a job that never runs fails the step that waits for it, and later steps are not taken', async () => {
  const report = await play(`steps: [{ ${OPEN}, until: reviewer/work }, { ${OPEN} }]`);
  expect(said(report)).toEqual(['steps[0]: everything ended, and reviewer/work had not run']);
  expect(report.issues).toHaveLength(1);
});

test('a misspelt name is refused before anything runs, since `count: 0` of it would always hold', async () => {
  const played = play(`
    steps: [{ ${OPEN} }]
    expect: { decisions: [{ kind: ci/pased, count: 0 }], jobs: [{ job: reviewer/wrok, count: 0 }] }
  `);
  await expect(played).rejects.toThrow(/ci\/passed/);
  await expect(played).rejects.toThrow(/reviewer\/work/);
});
