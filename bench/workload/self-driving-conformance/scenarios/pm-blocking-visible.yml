id: pm-blocking-visible
description: A blocking label gets one visible status, and no model run, until a person takes it off.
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
        effects: [{ type: triage, item: 1, outcome: wait, reason: "The release comes first." }]
steps:
  - open_issue: { title: Try the pause command, body: For operators., labels: [Manual-Operator-Test] }
  - schedule: pm
  - schedule: pm
    expect:
      issues:
        1:
          comments: [{ count: 1 }, { contains: [Waiting, Manual-Operator-Test] }]
      runs: [{ workflow: pm, count: 2 }]
      decisions: [{ kind: pm_triage/wait, issue: 1, count: 1 }]
      model_runs: []
  - unlabel: { item: 1, name: Manual-Operator-Test }
  - schedule: pm
expect:
  issues:
    1:
      comments: [{ count: 1 }, { contains: The release comes first. }]
  model_runs: [{ agent: pm, count: 1 }]
