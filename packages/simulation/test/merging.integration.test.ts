import { test } from 'vitest';
import { DEVELOP, OPEN, passes } from './support.ts';

test('native: auto-merge is armed, a hold disarms it, and GitHub merges once protection is met', () =>
  passes(`
    repo:
      policy: { merge: { mode: native } }
      settings: { allow_auto_merge: true }
      protection: { required_checks: [ci, agent-review, deploy-preview] }
    steps:
      - ${OPEN}
      - ${DEVELOP}
        expect: { pulls: { 2: { state: open, auto_merge: true } } }
      - comment: { item: 2, body: do not merge }
        expect: { pulls: { 2: { state: open, auto_merge: false } } }
      - comment: { item: 2, body: ok to merge }
        expect: { pulls: { 2: { state: open, auto_merge: true } } }
      - status: { item: 2, context: deploy-preview, state: success }
        expect: { pulls: { 2: { state: merged } } }
    expect:
      issues: { 1: { state: closed } }
      requests: [{ method: PUT, contains: /merge, count: 0 }]
      model_runs: [{ agent: developer, count: 1 }]
  `));

test('native: where GitHub answers "clean status", the reviewed commit is merged directly', () =>
  passes(`
    repo:
      policy: { merge: { mode: native } }
      settings: { allow_auto_merge: true }
      protection: { required_checks: [ci, agent-review] }
    steps:
      - ${OPEN}
      - ${DEVELOP}
    expect:
      pulls: { 2: { state: merged } }
      issues: { 1: { state: closed } }
      requests: [{ method: PUT, contains: /merge, status: 200, count: 1 }]
  `));

test('manual: the loop stops at a ready pull request, and a person merges it', () =>
  passes(`
    repo: { policy: { merge: { mode: manual } } }
    steps:
      - ${OPEN}
      - ${DEVELOP}
        expect:
          default_branch: untouched
          pulls: { 2: { state: open, auto_merge: false, statuses: { ci: success, agent-review: success } } }
          decisions: [{ kind: merge_gate/approved }]
      - merge: { item: 2 }
    expect:
      pulls: { 2: { state: merged, merged_by: owner } }
      issues: { 1: { state: closed } }
      decisions: [{ kind: close/closed, count: 1 }]
  `));

test('gate: labels that cannot be read hold the merge, and a lost answer to the merge does no harm', () =>
  passes(`
    repo:
      default_branch: trunk
      files:
        .github/workflows/deploy.yml: "{ on: workflow_dispatch, jobs: { ship: { runs-on: ubuntu-latest, steps: [{ run: echo shipped }] } } }"
      policy: { merge: { after_merge: [deploy.yml] } }
    steps:
      - ${OPEN}
      - ${DEVELOP}
        until: reviewer/apply
      - together:
          - fail_api: { path: /graphql, status: 403, count: 1000, job: autonomy-control/control }
          - fail_api: { path: /issues/, method: GET, status: 403, count: 1000, job: autonomy-control/control }
        expect:
          default_branch: untouched
          jobs: [{ job: autonomy-control/control, conclusion: failure }]
      - restore_api: true
      - fail_api: { path: /merge, method: PUT, status: 502, when: after }
      - schedule: autonomy-control
      - advance_minutes: 60
      - schedule: autonomy-control
    expect:
      pulls: { 2: { state: merged, base: trunk } }
      issues: { 1: { state: closed } }
      default_branch: { commits: 1 }
      runs: [{ workflow: deploy, conclusion: success, count: 1 }]
      model_runs: [{ count: 2 }]
  `));

test('a review that ends after a new commit was pushed does not approve that commit', () =>
  passes(`
    steps:
      - ${OPEN}
      - ${DEVELOP}
        during: reviewer
      - push: { branch: agent/issue-1, files: { late.txt: late } }
    expect:
      default_branch: untouched
      pulls: { 2: { state: open, statuses: { agent-review: none } } }
      decisions: [{ kind: review, head: "{{head:2}}", count: 0 }]
  `));

test('a reviewer that exits well with a rejection, and then with no valid result, merges nothing', () =>
  passes(`
    model:
      reviewer:
        - result:
            summary: Not yet.
            verdict: develop_retry
            risk: low
            findings:
              - { rule: docs, message: Say more here., path: README.md, line: 2 }
              - { rule: tests, message: Check the example too., path: test.sh, line: 1 }
        - result: "{ verdict: pass"
    steps:
      - ${OPEN}
      - ${DEVELOP}
    expect:
      default_branch: untouched
      pull_count: 1
      pulls:
        2:
          state: open
          files: { README.md: "# Demo\\nUsage\\nUsage\\n" }
          reviews: [{ count: 1 }, { contains: Check the example too. }]
      issues: { 1: { labels: { contains: human-required } } }
      decisions: [{ kind: review/pass, count: 0 }]
  `));

test('a proposal that comes to conflict while it waits for approval says so once, and what it says leads on', async () => {
  await passes(`
repo:
  policy: { autonomy: { level: develop-only } }
model:
  developer:
    - { shell: ["echo Usage >> README.md"], result: { summary: Add a usage line. } }
    - { shell: ["printf '# Demo\\\\nUsage\\\\n' > README.md"], result: { summary: Keep ours. } }
steps:
  - ${OPEN}
  - ${DEVELOP}
  - push: { files: { README.md: "# Demo\\nMine\\n" } }
  - push: { files: { README.md: "# Demo\\nMine, again\\n" } }
    expect:
      model_runs: [{ agent: developer, count: 1 }]
      pulls: { 2: { comments: [{ contains: [now conflicts with, /agent developer], count: 1 }] } }
  - comment: { item: 2, body: /agent developer }
  - review: { item: 2, state: approve }
expect:
  pulls: { 2: { state: merged } }
`);
});

test('a first in line whose outside check stays silent is stopped at the next event, and the second goes on', async () => {
  await passes(`
repo:
  policy: { ci: { commands: ["true"], required_checks: [ci, coverage] } }
model:
  developer:
    - { item: 1, shell: ["echo One > one.md"], result: { summary: One. } }
    - { item: 2, shell: ["echo Two > two.md"], result: { summary: Two. } }
steps:
  - ${OPEN}
  - ${OPEN}
  - ${DEVELOP}
  - dispatch: { workflow: developer, inputs: { issue_number: 2 } }
  - push: { files: { other.md: Other } }
  - status: { item: 3, context: coverage, state: success }
  - status: { item: 4, context: coverage, state: success }
  - advance_minutes: 70
  - comment: { item: 2, body: /agent status }
  - status: { item: 4, context: coverage, state: success }
expect:
  pulls: { 3: { state: open }, 4: { state: merged } }
  issues: { 1: { comments: [{ contains: [Stopped, gave no result] }] } }
`);
});
