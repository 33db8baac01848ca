id: pm-needs-info
description: The PM asks once. Later sweeps call no model, and a week of silence brings one reminder.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
model:
  pm:
    - result:
        summary: One issue is triaged.
        effects: [{ type: triage, item: 1, outcome: needs_info, reason: "Which page is unclear?" }]
steps:
  - open_issue: { title: Improve the docs, body: They could be better. }
  - schedule: pm
  - schedule: pm
    expect:
      issues:
        1:
          labels: [needs-info]
          comments: [{ count: 1 }, { contains: Which page is unclear? }]
  - advance_minutes: 10100
  - schedule: pm
  - schedule: pm
expect:
  pull_count: 0
  issues:
    1:
      state: open
      labels: [needs-info]
      comments: [{ contains: Reminder, count: 1 }]
  model_runs: [{ agent: pm, count: 1 }]
