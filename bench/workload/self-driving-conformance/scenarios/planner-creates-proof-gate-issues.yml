id: planner-creates-proof-gate-issues
description: Roadmap items become issues with the roadmap's facts, and an edited priority changes the PM's order.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
    .open-autonomy/roadmap.yml: |
      schema: open-autonomy.roadmap.v2
      direction: A README that explains itself.
      items:
        - { id: usage, title: Explain the usage, phase: 1, priority: low, proof_gate: usage-shown, acceptance: [It shows a command.] }
        - { id: faq, title: Answer common questions, phase: 2, priority: medium, depends_on: [usage], proof_gate: faq-shown }
        - { id: licence, title: Name the licence, phase: 1, priority: high, proof_gate: licence-shown }
  policy:
    autonomy: { level: auto-merge, pm_limit: 1 }
    ci: { commands: [sh test.sh] }
model:
  planner:
    - require: usage-shown
      result:
        summary: Three items need an issue.
        effects:
          - { type: create_issue, roadmap_item: usage, title: Explain the usage, body: Add a section. }
          - { type: create_issue, roadmap_item: faq, title: Answer common questions, body: Add a section. }
          - { type: create_issue, roadmap_item: licence, title: Name the licence, body: Add a line. }
  pm:
    - require: "To triage: #1"
      result:
        summary: It can wait.
        effects: [{ type: triage, item: 1, outcome: wait, reason: The release comes first. }]
steps:
  - schedule: planner
    expect:
      issue_count: 3
      issues:
        1:
          labels: ["origin:roadmap-planner", "priority:low", "phase:1"]
          body: { contains: ["Roadmap item: `usage`", "Proof gate: `usage-shown`", It shows a command.] }
        2:
          body: { contains: "Depends on: `usage`" }
      decisions: [{ kind: plan/created, count: 3 }]
  - push:
      files:
        .open-autonomy/roadmap.yml: |
          schema: open-autonomy.roadmap.v2
          direction: A README that explains itself.
          items:
            - { id: usage, title: Explain the usage, phase: 1, priority: high, proof_gate: usage-shown, acceptance: [It shows a command.] }
            - { id: faq, title: Answer common questions, phase: 2, priority: medium, depends_on: [usage], proof_gate: faq-shown }
            - { id: licence, title: Name the licence, phase: 1, priority: low, proof_gate: licence-shown }
  - schedule: pm
  - schedule: planner
  - cli: { args: [report, --proof], output: { matches: "usage +usage-shown +open +#1" } }
expect:
  issue_count: 3
  issues:
    1:
      labels: ["origin:roadmap-planner", "priority:high", "phase:1"]
  model_runs: [{ agent: pm, count: 1, absent: "To triage: #3" }]
  decisions: [{ kind: plan/updated, count: 2 }]
