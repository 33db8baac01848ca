id: governance-develop-only
description: At develop-only a reviewed change waits until a maintainer approves that very commit.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
  policy:
    autonomy: { level: develop-only }
    ci: { commands: [sh test.sh] }
users: { owner: admin, visitor: read }
model:
  developer:
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line. }
  reviewer:
    - result: { summary: The line is what the issue asks for., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - comment: { item: 1, body: /agent developer }
  - comment: { by: visitor, item: 2, body: "/agent approve {{head:2}}" }
  - comment: { item: 2, body: /agent approve 0000000 }
  - advance_minutes: 30
    expect:
      default_branch: untouched
      issues:
        1:
          labels: [human-required]
          comments: [{ contains: ["**Stopped:", "/agent approve {{short_head:2}}"], count: 1 }]
      pulls:
        2:
          comments: [{ contains: ["needs a maintainer's approval", "/agent approve {{short_head:2}}"], count: 1 }]
      decisions:
        - { kind: review/pass, count: 1 }
        - { kind: merge_gate/human_required, contains: develop-only, count: 1 }
  - comment: { item: 2, body: "/agent approve {{short_head:2}}" }
expect:
  issues:
    1: { state: closed, labels: [] }
  pulls:
    2: { state: merged }
  decisions: [{ kind: merge_gate/approved, contains: "approval:owner", count: 1 }]
