id: green-own-ci
description: A check of the repository's own turns red at our merge. Merges stop, and a revert waits for a maintainer.
repo:
  files: { README.md: "# Demo\n" }
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: ["true"] }
model:
  developer:
    - { item: 1, shell: ["touch slow"], result: { summary: Add a file. } }
    - { item: 2, shell: ["echo Usage >> README.md"], result: { summary: Add a usage line. } }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add a file }
  - open_issue: { title: Add usage }
  - status: { context: end-to-end, state: success }
  - dispatch: { workflow: developer, inputs: { issue_number: 1 } }
    expect: { pulls: { 3: { state: merged } } }
  - status: { context: end-to-end, state: failure }
    expect:
      issues: { 1: { state: open, comments: [{ contains: ["#3 broke `main`", end-to-end, resume merges] }] } }
      pulls: { 4: { state: open, title: 'Revert "Add a file"', comments: [{ contains: not reproduced }] } }
  - dispatch: { workflow: developer, inputs: { issue_number: 2 } }
    expect: { pulls: { 5: { state: open, comments: [{ contains: suspended }] } } }
  - comment: { item: 4, body: "/agent approve {{head:4}}" }
expect:
  pulls: { 4: { state: merged }, 5: { state: open } }
  default_branch: { changed: [] }
