id: production-busy-hour
description: With few requests left in the hour, the change under way is finished first. The other starts when the limit lifts.
repo:
  files: { README.md: "# Demo\n" }
  settings: { requests_per_hour: 60 }
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: ["true"] }
model:
  developer:
    - { item: 1, shell: ["echo One > one.md"], result: { summary: Add a page. } }
    - { item: 2, shell: ["echo Two > two.md"], result: { summary: Add another page. } }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add a page }
  - open_issue: { title: Add another page }
  - comment: { item: 1, body: /agent developer }
    until: reviewer/apply
  - comment: { item: 2, body: /agent developer }
    until: autonomy-control/resume
    expect: { issues: { 1: { state: closed }, 2: { state: open } } }
  - advance_minutes: 1
expect:
  issues: { 1: { state: closed }, 2: { state: closed } }
  model_runs: [{ agent: developer, count: 2 }]
  decisions: [{ kind: notice/limited }, { kind: escalation, count: 0 }]
  jobs: [{ job: autonomy-control/resume, conclusion: success }, { conclusion: failure, count: 0 }]
