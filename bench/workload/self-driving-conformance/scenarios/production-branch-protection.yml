id: production-branch-protection
description: Branch protection and the merge gate agree. Neither lets a head through before its checks and its review.
repo:
  files: { README.md: "# Demo\n", test.sh: "grep -q Usage README.md\n" }
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
  protection: { required_checks: [ci, agent-review], strict: true, enforce_admins: true }
model:
  developer:
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line. }
  reviewer:
    - require: +Usage
      result: { summary: The line is what the issue asks for., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - comment: { item: 1, body: /agent developer }
    until: autonomy-checks/report
    expect:
      pulls:
        2: { state: open, statuses: { ci: success } }
  - merge: { item: 2 }
    refused: true
expect:
  issues:
    1: { state: closed }
  pulls:
    2: { state: merged, merged_by: "github-actions[bot]", statuses: { ci: success, agent-review: success } }
  decision_order: [ci/passed, review/pass, merge_gate/approved, merge_gate/merged]
  requests:
    - { job: autonomy-control/control, method: PUT, contains: /merge, count: 1 }
    - { job: autonomy-control/control, method: PUT, contains: /merge, status: 200 }
