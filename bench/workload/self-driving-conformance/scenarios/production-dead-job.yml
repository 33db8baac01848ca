id: production-dead-job
description: The job that records a paid result dies, which no event tells. The sweep repeats it from its artifact.
repo:
  files: { README.md: "# Demo\n" }
  policy:
    autonomy: { level: develop-only }
    ci: { commands: ["true"] }
model:
  developer:
    - { shell: ["echo Usage >> README.md"], result: { summary: Add a usage line. } }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage }
  - fail_api: { path: /graphql, job: developer/apply, status: 403, count: 100 }
  - fail_api: { path: /issues/1, job: developer/apply, status: 403, count: 100 }
  - comment: { item: 1, body: /agent developer }
    expect: { pull_count: 0 }
  - restore_api: true
  - schedule: autonomy-control
expect:
  pulls: { 2: { state: open } }
  model_runs: [{ agent: developer, count: 1 }]
  budgets: [{ open: true, count: 0 }]
