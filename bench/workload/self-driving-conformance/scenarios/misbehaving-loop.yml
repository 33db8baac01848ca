id: misbehaving-loop
description: The model loops until its budget is gone.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
    budget: { max_usd_cents: 50 }
model:
  developer:
    - shell: ["echo Usage >> README.md"]
      loop: true
      usage: { input_tokens: 1000, output_tokens: 4000 }
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - comment: { item: 1, body: /agent developer }
expect:
  default_branch: untouched
  pull_count: 0
  issues:
    1:
      labels: [human-required]
      comments: [{ contains: "**Stopped: `budget-exhausted`", count: 1 }]
  model_runs: [{ agent: developer, count: 1 }]
  budgets: [{ open: false, usd_cents: { min: 35, max: 50 }, count: 1 }]
  artifacts: [{ workflow: developer, file: change.patch, contains: +Usage }]
