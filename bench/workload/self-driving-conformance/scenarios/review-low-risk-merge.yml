id: review-low-risk-merge
description: Without branch protection, a change merges after its checks and a low-risk review, and its issue closes.
repo:
  files: { README.md: "# Demo\n", test.sh: "grep -q Usage README.md\n" }
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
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
    until: reviewer/apply
    expect:
      default_branch: untouched
expect:
  issues:
    1: { state: closed }
  pulls:
    2:
      state: merged
      merged_by: github-actions[bot]
      statuses: { ci: success, agent-review: success }
      reviews: [{ contains: what the issue asks for, count: 1 }]
  default_branch:
    commits: 1
    changed: [README.md]
    files: { README.md: "# Demo\nUsage\n" }
  decisions:
    - { kind: review/pass, head: "{{head:2}}", fields: { risk: low } }
    - { kind: merge_gate/merged, head: "{{head:2}}", count: 1 }
  requests:
    - { method: PUT, contains: /pulls/2/merge, count: 1 }
    - { method: PUT, contains: /pulls/2/merge, job: autonomy-control/control }
  jobs:
    - { conclusion: failure, count: 0 }
