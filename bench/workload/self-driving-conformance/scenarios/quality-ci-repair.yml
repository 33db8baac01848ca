id: quality-ci-repair
description: A retry repairs the failure only because its evidence arrives, and says what it does differently.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "grep -q Licence README.md || { echo FAIL: the README has no Licence line; exit 1; }\n"
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
model:
  developer:
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line. }
    - require: the README has no Licence line
      shell: ["echo Licence >> README.md"]
      result: { summary: Add the licence line., plan: It adds the line that the check looks for. }
  reviewer:
    - result: { summary: The line is what the issue asks for., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - comment: { item: 1, body: /agent developer }
expect:
  issues:
    1: { state: closed }
  pulls:
    2:
      state: merged
      comments: [{ contains: [Different this time, the line that the check looks for], count: 1 }]
  runs: [{ conclusion: action_required, count: 0 }]
  jobs:
    - { job: autonomy-checks/verify, conclusion: failure, count: 1 }
    - { job: autonomy-checks/verify, conclusion: success, count: 2 }
  model_runs: [{ agent: reviewer, count: 1 }]
  decisions:
    - { kind: ci/failed, head: "{{first_head:2}}" }
    - { kind: ci/passed, head: "{{head:2}}" }
