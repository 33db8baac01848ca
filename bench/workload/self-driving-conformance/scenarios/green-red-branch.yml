id: green-red-branch
description: While a person's push has the default branch failing, no attempt is spent and one issue reports it.
repo:
  files: { README.md: "# Demo\n" }
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: ["test ! -e broken"] }
model:
  developer:
    - { shell: ["echo Usage >> README.md"], result: { summary: Add a usage line. } }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage }
  - push: { files: { broken: "yes\n" } }
  - dispatch: { workflow: developer, inputs: { issue_number: 1 } }
    expect:
      issues:
        1: { labels: [], comments: [{ contains: "so no attempt is spent" }] }
        3: { state: open, title: The checks fail on main }
  - push: { files: { broken: null } }
expect:
  issue_count: 2
  issues: { 3: { state: closed } }
  pulls: { 2: { state: merged } }
  model_runs: [{ agent: developer, count: 1 }]
