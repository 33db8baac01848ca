id: decision-memory-pm-only
description: A question from the PM is on record, though nothing is developed.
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
  - expire_artifacts: true
  - cli: { args: [why, "1"], output: { contains: ["pm_triage: needs_info", Which page is unclear?] } }
expect:
  pull_count: 0
  issues:
    1:
      labels: [needs-info]
      comments: [{ contains: Which page is unclear?, count: 1 }]
  decisions:
    - { kind: pm_triage/needs_info, issue: 1, agent: pm, contains: Which page is unclear?, count: 1 }
    - { kind: escalation/needs-info, issue: 1, count: 1 }
  model_runs: [{ agent: developer, count: 0 }]
