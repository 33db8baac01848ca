id: head-changed-before-merge
description: A commit that arrives after a passing review is not merged on the strength of that review.
repo:
  files: { README.md: "# Demo\n", test.sh: "grep -q Usage README.md\n" }
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
users: { owner: admin, colleague: write }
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
      decisions: [{ kind: review/pass, head: "{{head:2}}" }]
  - push: { by: colleague, branch: agent/issue-1, files: { unreviewed.txt: "Nobody has read this.\n" } }
expect:
  default_branch: untouched
  issues:
    1:
      state: open
      labels: { contains: human-required }
      comments:
        - { contains: ["open-autonomy:status", "to {{short_head:2}}"], count: 1 }
        - { contains: ["open-autonomy:effect", "to {{short_head:2}}"], count: 1 }
  pulls:
    2:
      state: open
      statuses: { ci: none, agent-review: none }
  decisions:
    - { kind: merge_gate/refused, head: "{{head:2}}", contains: "{{first_head:2}}", count: 1 }
    - { kind: merge_gate/approved, count: 0 }
  requests:
    - { method: PUT, contains: /merge, count: 0 }
