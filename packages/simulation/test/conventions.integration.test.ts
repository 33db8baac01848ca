import { test } from 'vitest';
import { DEVELOP, OPEN, passes } from './support.ts';

const WORKFLOW = `
    .github/workflows/test.yml: |
      on: [workflow_dispatch, merge_group]
      permissions: { contents: read }
      jobs:
        unit:
          runs-on: \${{ matrix.os }}
          strategy: { matrix: { os: [ubuntu-latest, windows-latest] } }
          steps: [{ run: "true" }]`;
const REQUIRED = `{ type: required_status_checks, parameters: { strict_required_status_checks_policy: false, required_status_checks: [{ context: unit (ubuntu-latest) }] } }`;

test("a change merges under a repository's rules and in its conventions, with its tags and LFS", () =>
  passes(`
repo:
  private: true
  files:
    .gitattributes: "*.png filter=lfs -text\\n"
    .github/pull_request_template.md: "## What changed\\n"
    test.sh: "git describe --tags && grep -q pixels logo.png\\n"
  policy: { merge: { sign_off: true, labels: [agent] } }
  settings: { allow_squash_merge: false }
  rulesets:
    - rules:
        - { type: required_signatures }
        - { type: commit_message_pattern, parameters: { operator: starts_with, pattern: "docs: " } }
        - type: pull_request
          parameters:
            { required_review_thread_resolution: true, required_approving_review_count: 0, dismiss_stale_reviews_on_push: false,
              require_code_owner_review: false, require_last_push_approval: false }
model:
  developer:
    - require: ["## What changed", "Initial commit", 'start with \`"docs: "\`']
      shell: ["echo Usage >> README.md && echo pixels > logo.png && mkdir __pycache__ && touch __pycache__/a.pyc"]
      result: { title: "docs: say how to run @acme/cli", summary: "## What changed\\n\\nA line." }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low, findings: [{ rule: style, path: README.md, line: 2, message: A nit. }] }
steps:
  - shell: { run: git tag v1.0.0 && git push -q origin v1.0.0 }
  - open_issue: { title: "[Bug]: how to run @acme/cli ??" }
  - ${DEVELOP}
  - comment: { item: 2, body: "/agent approve {{head:2}}" }
expect:
  pulls: { 2: { state: merged, title: "docs: say how to run @acme/cli", labels: [agent] } }
  default_branch:
    changed: [README.md, logo.png]
    files: { logo.png: { contains: "oid sha256:" } }
    message: { contains: ["docs: say how to run @acme/cli (#2)", "Signed-off-by: github-actions[bot]"] }
`));

test('an App puts it into the merge queue, under the same required check that people have', () =>
  passes(`
repo:
  files:${WORKFLOW}
  policy:
    ci: { workflows: [test.yml] }
    gh-actions: { app_client_id: merger, secrets_environment: agents }
  rulesets:
    - rules:
        - ${REQUIRED}
        - type: merge_queue
          parameters:
            { merge_method: SQUASH, grouping_strategy: ALLGREEN, check_response_timeout_minutes: 60, max_entries_to_build: 5,
              max_entries_to_merge: 5, min_entries_to_merge: 1, min_entries_to_merge_wait_minutes: 0 }
steps:
  - ${OPEN}
  - ${DEVELOP}
expect:
  pulls: { 2: { state: merged, merged_by: "merger[bot]", statuses: { unit (ubuntu-latest): success } } }
  issues: { 1: { state: closed } }
  runs: [{ workflow: test, event: merge_group, count: 1 }]
  jobs: [{ job: test/unit, contains: "it needs windows-latest" }]
`));
