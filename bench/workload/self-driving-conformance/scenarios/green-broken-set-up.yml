id: green-broken-set-up
description: While the set-up fails on the default branch, one issue gives its output and no model is paid.
repo:
  files: { README.md: "# Demo\n", setup.sh: "echo no such package: left-pad; exit 1\n" }
  policy:
    autonomy: { level: auto-merge }
    ci: { setup: [sh setup.sh], commands: ["true"] }
model:
  developer:
    - { shell: ["echo Usage >> README.md"], result: { summary: Add a usage line. } }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage }
  - comment: { item: 1, body: /agent developer }
  - comment: { item: 1, body: /agent developer }
    expect:
      issue_count: 2
      issues:
        1: { labels: { absent: human-required }, comments: [{ contains: "`ci.setup` fails on `main`" }] }
        2: { state: open, title: The set-up fails on main, body: { contains: "no such package: left-pad" } }
      model_runs: []
      decisions: [{ kind: default_branch/requested, count: 1 }]
  - push: { files: { setup.sh: "true\n" } }
expect:
  issues: { 1: { state: closed }, 2: { state: closed } }
  pulls: { 3: { state: merged } }
  model_runs: [{ agent: developer, count: 1 }]
