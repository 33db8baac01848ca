id: review-consent
description: An objection outlasts a mend and an approval of an earlier version. A note for the memory is no objection.
repo:
  files: { README.md: "# Demo\n" }
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: ["true"] }
model:
  developer:
    - { shell: ["echo Usge >> README.md"], result: { summary: Add a usage line. } }
    - { shell: ["echo Usage >> README.md"], result: { summary: Fix the typo. } }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage }
  - comment: { item: 1, body: /agent developer }
    until: reviewer/work
  - comment: { item: 2, body: This must not be merged before 2.0. }
  - comment: { item: 2, body: "/agent developer Fix the typo, but wait for me." }
    expect: { default_branch: untouched, model_runs: [{ agent: developer, count: 2 }, { agent: reviewer, count: 2 }] }
  - review: { item: 2, state: approve, commit: "{{first_head:2}}" }
    expect: { default_branch: untouched }
  - together:
      - comment: { item: 2, body: "/agent approve {{head:2}}" }
      - comment: { item: 2, body: /agent remember Use tabs. }
expect:
  pulls: { 2: { state: merged } }
