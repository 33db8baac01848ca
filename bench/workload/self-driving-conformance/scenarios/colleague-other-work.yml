id: colleague-other-work
description: A person's pull request on top of ours outlives our merge, and a closed issue takes its proposal with it.
repo:
  files: { README.md: "# Demo\n" }
  policy:
    autonomy: { level: develop-only }
    ci: { commands: ["true"] }
model:
  developer:
    - { item: 1, shell: ["echo Usage >> README.md"], result: { summary: Add a usage line. } }
    - { item: 4, shell: ["echo Usage > USAGE.md"], result: { summary: Add a usage file. } }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage }
  - comment: { item: 1, body: /agent developer }
  - open_pull: { branch: more, base: agent/issue-1, title: Say more, files: { MORE.md: "More\n" } }
  - open_issue: { title: Add usage again }
  - comment: { item: 4, body: /agent developer }
  - close: { item: 4, reason: duplicate }
  - comment: { item: 2, body: "/agent approve {{head:2}}" }
expect:
  pulls:
    2: { state: merged }
    3: { state: open, base: main, comments: [{ contains: agent/issue-1, count: 1 }] }
    5: { state: closed, comments: [{ contains: duplicate, count: 1 }] }
  branches: { agent/issue-1: null }
