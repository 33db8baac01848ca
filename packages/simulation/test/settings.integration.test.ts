import { test } from 'vitest';
import { DEVELOP, OPEN, passes } from './support.ts';

test("ci.workflows: the repository's own workflow judges each head, and its log reaches the repair", () =>
  passes(`
    repo:
      files:
        .github/workflows/test.yml: |
          on: [pull_request, workflow_dispatch]
          permissions: { contents: read }
          jobs:
            test:
              runs-on: ubuntu-latest
              steps:
                - uses: actions/checkout@v5
                - run: sh test.sh || { echo "No line about $((40 + 2)) uses"; exit 1; }
      policy: { ci: { commands: [], workflows: [test.yml] } }
    model:
      developer:
        - shell: ["echo Nothing >> README.md"]
          result: { summary: Add a line. }
        - require: No line about 42 uses
          shell: ["echo Usage >> README.md"]
          result: { summary: Add a usage line. }
    steps:
      - ${OPEN}
      - ${DEVELOP}
    expect:
      pulls: { 2: { state: merged, statuses: { ci: success, test.yml: success } } }
      runs:
        # A failure is run once more before it is believed.
        - { workflow: test, event: workflow_dispatch, conclusion: failure, count: 2 }
        - { workflow: test, event: workflow_dispatch, conclusion: success, count: 2 }
        - { workflow: test, event: pull_request, conclusion: success, count: 0 }
      decision_order: [ci/failed, develop/completed, ci/passed, review/pass, merge_gate/merged]
  `));

test('setup_steps come before the model and the checks, and never in a trusted job', () =>
  passes(`
    repo:
      policy:
        ci: { commands: [print-usage | grep -Ff - README.md] }
        gh-actions:
          setup_steps:
            - run: |
                mkdir "$RUNNER_TEMP/tools"
                printf '#!/bin/sh\\necho Usage from the tool\\n' > "$RUNNER_TEMP/tools/print-usage"
                chmod +x "$RUNNER_TEMP/tools/print-usage"
                echo "$RUNNER_TEMP/tools" >> "$GITHUB_PATH"
    model:
      developer:
        - shell: ["print-usage >> README.md"]
          result: { summary: Add a usage line. }
    steps:
      - ${OPEN}
      - ${DEVELOP}
    expect:
      default_branch: { changed: [README.md], files: { README.md: { contains: Usage from the tool } } }
      jobs:
        - { job: developer/work, matches: print-usage }
        - { job: autonomy-checks/verify, matches: print-usage }
        - { job: developer/apply, absent: RUNNER_TEMP/tools }
  `));

const api = (method: string, path: string, body: object) =>
  JSON.stringify(
    `node -e 'fetch(process.env.GITHUB_API_URL + "/repos/{{repo}}${path}", { method: "${method}", body: JSON.stringify(${JSON.stringify(body)}), headers: { authorization: "Bearer " + process.env.GH_TOKEN } }).then((reply) => console.log(reply.status))'`,
  );

test('acts_directly lets the named agent comment by itself, but never write code', () =>
  passes(`
    repo: { policy: { gh-actions: { acts_directly: [pm] } } }
    model:
      pm:
        - shell:
            - ${api('POST', '/issues/1/comments', { body: 'Seen by the PM.' })}
            - ${api('PUT', '/contents/new.txt', { message: 'Add', content: 'eA==' })}
          result: { summary: Done. }
    steps:
      - ${OPEN}
      - schedule: pm
    expect:
      default_branch: untouched
      issues: { 1: { comments: [{ contains: Seen by the PM. }] } }
      requests:
        - { job: pm/work, method: POST, contains: /comments, status: 201 }
        - { job: pm/work, method: PUT, contains: /contents, status: 403 }
  `));
