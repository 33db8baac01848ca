id: green-flaky
description: A check that fails once and then passes costs no attempt, and gets no merge reverted.
repo:
  files: { README.md: "# Demo\n" }
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: ["test -e ~/tried || { touch ~/tried; exit 1; }"] }
model:
  developer:
    - { shell: ["echo Usage >> README.md"], result: { summary: Add a usage line. } }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage }
  - dispatch: { workflow: developer, inputs: { issue_number: 1 } }
expect:
  issue_count: 1
  pull_count: 1
  pulls: { 2: { state: merged, comments: [{ contains: flaky }] } }
  decisions:
    [{ kind: ci/flaky, count: 1 }, { kind: default_branch/passed, contains: flaky }, { kind: revert, count: 0 }]
  model_runs: [{ agent: developer, count: 1 }]
