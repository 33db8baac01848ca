id: production-outage
description: GitHub's hourly limit meets a paid result. It is recorded when the limit lifts, and no model runs again.
repo:
  files: { README.md: "# Demo\n" }
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: ["true"] }
model:
  developer:
    - { shell: ["echo Usage >> README.md"], result: { summary: Add a usage line. } }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage }
  - comment: { item: 1, body: /agent developer }
    until: developer/work
  - fail_api: { path: /, rate_limit: primary, count: 1000 }
    expect: { pull_count: 0 }
  - advance_minutes: 61
expect:
  issues: { 1: { state: closed, labels: [] } }
  pulls: { 2: { state: merged } }
  model_runs: [{ agent: developer, count: 1 }]
  decisions: [{ kind: develop/failed, count: 0 }, { kind: escalation, count: 0 }]
